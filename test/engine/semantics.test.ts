import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check } from '../../engine/check';
import { compile } from '../../engine/compile/compile';
import { checkText } from '../support/engine';
import { CLANGS, FOLDER, PROGRAMS, runInEngine, runNatively } from '../support/native';

const TARGETS = [
  'aarch64-linux-gnu',
  'arm64-apple-macos11',
  'x86_64-pc-windows-msvc',
  'i386-linux-gnu',
  'thumbv7m-none-eabi',
];
/** These differ most between targets, so they meet each target with every clang. The others take turns. */
const ABOUT_CALLS = ['aggregates', 'variadic'];

describe.each(PROGRAMS.map((program, index) => ({ ...program, index })))('$name', ({ name, sources, index }) => {
  const natives = new Map();
  const native = (clang) => natives.get(clang) ?? natives.set(clang, runNatively(sources, clang)).get(clang);

  test.each(CLANGS.map((clang) => [basename(clang), clang]))('runs as it does natively, with %s', async (_, clang) => {
    const [expected, plain, checked] = await Promise.all([
      native(clang),
      compile(sources, { clang, isPlain: true }),
      compile(sources, { clang }),
    ]);
    expect(expected.output).not.toBe('');
    expect(runInEngine(plain)).toEqual(expected);
    expect(runInEngine(checked)).toEqual(expected);
    expect(check(checked, { seconds: 50 })).toMatchObject({ findings: [], limits: [], complete: true });
  });

  if (!readFileSync(sources[0].path, 'utf8').includes('"freestanding.h"')) return;
  const crossings = TARGETS.flatMap((target, i) =>
    (ABOUT_CALLS.includes(name) ? CLANGS : [CLANGS[(index + i) % CLANGS.length]]).map((clang) => [
      target,
      basename(clang),
      clang,
    ]),
  );
  test.each(crossings)('runs the same on %s, with %s', async (target, _, clang) => {
    const compiled = await compile(sources, { clang, flags: [`--target=${target}`, '-nostdlibinc'] });
    expect(runInEngine(compiled)).toEqual(await native(clang));
  });
});

test.each(['', 'x', '\xe9ab\nlonger than the buffer\n 12 -0x1f,2.5e1 word\n0123456789', 'abc\n\n\n\n7 z', 'a\0b\0\n1'])(
  'the standard input %j is read as it is natively',
  async (stdin) => {
    const sources = [{ path: join(FOLDER, 'with-input', 'libc-stdio.c') }];
    const [expected, compiled] = await Promise.all([runNatively(sources, CLANGS[0], stdin), compile(sources)]);
    expect(runInEngine(compiled, stdin)).toEqual(expected);
  },
);

const HEADERS = '#include <stdarg.h>\n#include <stdio.h>\n#include <stdlib.h>\n';

test.each([
  [
    'out-of-bounds',
    'int first(int n, ...) { va_list l; va_start(l, n); return va_arg(l, int); } int main(void) { return first(0); }',
  ],
  ['division-by-zero', 'int main(void) { return div(1, 0).quot; }'],
])('%s is found in %s', async (kind, text) => {
  expect((await checkText(HEADERS + text)).findings).toMatchObject([{ kind }]);
});

test.each([
  ['%ms', 'char *word; sscanf("a", "%ms", &word);'],
  ['%I64d', 'printf("%I64d", 1ll);'],
])('the format %s makes a run incomplete', async (_, statement) => {
  const { findings, limits } = await checkText(`${HEADERS}int main(void) { ${statement} }`);
  expect(findings).toEqual([]);
  expect(limits).toEqual([expect.stringContaining('no model of %')]);
});

test('the word inline compiles where it cannot take an attribute', async () => {
  expect(await checkText('int main(void) { __asm__ __inline__(""); }')).toMatchObject({ findings: [], complete: true });
});
