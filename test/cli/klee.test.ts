import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findClang } from '../../engine/compile/find-clang';
import { forklight } from '../support/cli';
import { ROOT } from '../support/engine';
import { scratch } from '../support/scratch';

const BENCH = join(ROOT, 'test', 'programs', 'bench');
const PATHS = JSON.parse(readFileSync(join(BENCH, 'paths.json'), 'utf8'));

const HARNESS = `#include <klee/klee.h>
#include <stdio.h>
int main(void) {
  unsigned char keys[2], table[4] = {0};
  klee_make_symbolic(keys, sizeof keys, "keys");
  switch (keys[0]) {
  case 'a': case 'b': puts("letter"); break;
  case '0': break;
  default: return keys[1] ? 1 : 2;
  }
  return table[keys[1]];
}`;

function totals(stderr) {
  return Object.fromEntries(
    [...stderr.matchAll(/^KLEE: done: (.*) = (\d+)$/gm)].map(([, name, count]) => [name, Number(count)]),
  );
}

test.each(Object.entries(PATHS))("%s has KLEE's %i paths", (name, paths) => {
  const { stderr } = forklight(scratch(), [
    'klee',
    '--search=dfs',
    '--only-output-states-covering-new',
    '--output-dir=out',
    join(BENCH, name),
  ]);
  expect(totals(stderr)).toMatchObject({ 'completed paths': paths, 'partially completed paths': 0 });
});

test('bitcode forks once for each target of a switch and never at a select, and its errors are reported once', () => {
  const folder = scratch({ 'a.c': HARNESS });
  execFileSync(findClang(), ['-c', '-emit-llvm', '-g', '-I', join(ROOT, 'include'), 'a.c'], { cwd: folder });
  const { status, stdout, stderr } = forklight(folder, ['klee', 'a.bc']);
  expect([status, stdout]).toEqual([0, 'letter\n']);
  expect(stderr.match(/^KLEE: ERROR.*/gm)).toEqual(['KLEE: ERROR: a.c:11: memory error: out of bound pointer']);
  expect(totals(stderr)).toMatchObject({ 'completed paths': 3, 'partially completed paths': 2, 'generated tests': 4 });

  const output = join(folder, 'klee-last');
  const report = readdirSync(output).find((name) => name.endsWith('.ptr.err'));
  const ktest = readFileSync(join(output, report.replace('ptr.err', 'ktest')));
  expect(ktest.subarray(0, -2).toString('latin1')).toBe(
    'KTEST\0\0\0\x03\0\0\0\x01\0\0\0\x04a.bc\0\0\0\0\0\0\0\0\0\0\0\x01\0\0\0\x04keys\0\0\0\x02',
  );
  expect(ktest.at(-1)).toBeGreaterThanOrEqual(4);
  expect(totals(forklight(folder, ['klee', '-emit-all-errors', 'a.bc']).stderr)['generated tests']).toBe(5);
  expect(readdirSync(folder)).toContain('klee-out-1');
});

test('an overflow, which KLEE does not look for, is a warning that leaves the path alone', () => {
  const folder = scratch({
    'a.c':
      '#include <klee/klee.h>\nint main(void) { return klee_int("x") + 1 == -2147483647 - 1 ? klee_int("y") / 0 : 0; }',
  });
  const { stderr } = forklight(folder, ['klee', 'a.c']);
  expect(stderr).toMatch(/WARNING ONCE: a\.c:2: .* overflows int/);
  expect(stderr).toContain('KLEE: ERROR: a.c:2: divide by zero');
});

test('printing a string with no end, which KLEE does not check, is a warning too', () => {
  const text =
    '#include <klee/klee.h>\nint main(void) { char s[2]; klee_make_symbolic(s, 2, "s"); puts(s); klee_assert(!s[0] || !s[1]); }';
  const { stderr } = forklight(scratch({ 'a.c': text }), ['klee', 'a.c']);
  expect(stderr).toContain('WARNING ONCE: a.c:2: puts reads s[2], but s has 2 elements');
  expect(totals(stderr)).toMatchObject({ 'completed paths': 2, 'partially completed paths': 1 });
});

test('a run that reaches its time limit still closes with its totals', () => {
  const { stderr } = forklight(scratch({ 'a.c': 'int main(void) { for (;;) {} }' }), [
    'klee',
    '--max-time',
    '200ms',
    'a.c',
  ]);
  expect(totals(stderr)).toMatchObject({ 'completed paths': 0, 'partially completed paths': 1 });
});

test.each([
  [['--unheard-of', 'a.c'], /no option --unheard-of/],
  [['--max-time=1m', 'a.c'], /--max-time takes a time/],
  [['--output-dir=.', 'a.c'], /Cannot create/],
  [['damaged.bc'], /damaged\.bc/],
])('klee %j is refused with the cause', (args, message) => {
  const folder = scratch({ 'a.c': HARNESS, 'damaged.bc': 'BC\xc0\xde' });
  expect(forklight(folder, ['klee', ...args])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
