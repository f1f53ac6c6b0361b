import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check } from '../../engine/check';
import { compile } from '../../engine/compile/compile';
import { versionedClangs } from '../../engine/compile/find-clang';
import { FOLDER, runInEngine, runNatively } from '../support/native';

// Old and new compilers address thread-local variables differently.
const clangs = [...new Set([versionedClangs().at(-1), versionedClangs().at(0)])];

describe.each(['threads-posix.c', 'threads-c11.c'])('%s', (name) => {
  const sources = [{ path: join(FOLDER, 'with-input', name) }];

  test.each(clangs.map((clang) => [basename(clang), clang]))('runs as it does natively, with %s', async (_, clang) => {
    const [expected, compiled] = await Promise.all([runNatively(sources, clang), compile(sources, { clang })]);
    expect(expected.output).not.toBe('');
    // Given input makes the run concrete, and so keeps it to the usual schedule.
    expect(runInEngine(compiled, '')).toEqual(expected);
  });

  test('is clean under every schedule within the bound, and the result names the bound', async () => {
    const { findings, limits } = check(await compile(sources), { seconds: 50 });
    expect(findings).toEqual([]);
    expect(limits.length).toBeGreaterThan(0);
    for (const limit of limits) expect(limit).toContain('more than 2 forced thread switches');
  });
});

test('a deadlock has the stack of the thread at whose line it is reported', async () => {
  const compiled = await compile([{ path: join(FOLDER, '..', 'findings', 'threads-deadlocks.c') }]);
  const { stack } = check(compiled, { seconds: 50 }).findings[0];
  expect(stack.map((frame) => frame.function)).toEqual(['transfer', 'refund']);
});
