import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compile } from '../../engine/compile/compile';
import { evaluateAll } from '../../engine/expr/evaluate';
import { FAMILIES, generateProgram } from '../support/generated-programs';
import { CLANGS, describeEnding, explore, PROGRAMS, runInEngine, runNatively } from '../support/native';

describe('with values that are symbolic, but can be only one thing', () => {
  test.each(PROGRAMS)('$name runs as it does natively', async ({ sources }) => {
    const [expected, compiled] = await Promise.all([runNatively(sources), compile(sources, { flags: ['-DSYMBOLIC'] })]);
    expect(runInEngine(compiled)).toEqual(expected);
  });
});

/** Checks that each input takes exactly one path, and that the path's result for it is the native one. */
async function expectNativeResults(text, options) {
  const sources = [{ path: join(tmpdir(), 'generated.c'), text }];
  const [native, compiled] = await Promise.all([runNatively(sources, options.clang), compile(sources, options)]);
  const { states, limits } = explore(compiled);
  const failures = states.filter(({ ending }) => ending.kind !== 'exit').map(describeEnding);
  expect([...failures, ...limits], text).toEqual([]);

  const results = Array.from({ length: 256 }, (_, input) => {
    const bytes = [input & 15, input >> 4];
    const valuesOf = (terms) => evaluateAll(terms, (variable) => bytes[variable]);
    const taken = states.filter((state) => {
      const path = state.path();
      return valuesOf(path.map(({ condition }) => condition)).every((value, i) => (value !== 0) === path[i].holds);
    });
    return `${bytes.join(' ')} ${valuesOf(taken.map(({ ending }) => ending.status)).join(' and ')}\n`;
  });
  expect(results.join(''), text).toBe(native.output);
}

/** Set FORKLIGHT_SEEDS for a longer search. */
const SEEDS = Array.from({ length: Number(process.env.FORKLIGHT_SEEDS ?? 8) }, (_, seed) => seed);

describe.each(FAMILIES)('generated programs of %s', (family) => {
  test.each(SEEDS)('agree with native runs on every input, seed %i', (seed) =>
    expectNativeResults(generateProgram(family, seed), {
      clang: CLANGS[(seed >> 1) % CLANGS.length],
      isPlain: seed % 2 === 1,
    }),
  );
});

test.each([
  [
    'a pointer that a store may overlap in part',
    'pointers and structs',
    ['s[a % 3].n[b % 3] = 7;', 'p[b % 2] = s[a % 3].at;', 'MIX(p[a % 2] == x);'],
  ],
  [
    'a pointer that was rebuilt from bytes, among whole ones',
    'pointers and structs',
    ['int *q = y; ((volatile char *)&q)[0] ^= 0;', 'p[a % 2] = q;', 'MIX(p[b % 3] == y + (a & 1));'],
  ],
  [
    'a copy of words whose unused part crosses the end of its target',
    'ranges of memory',
    ['w[5] = 0x11223344;', 'memmove(m + 22 - 5 * (a & 3), w, 4 * (size_t)(a & 3));'],
  ],
  [
    'a copy whose unused part lies past its source',
    'ranges of memory',
    ['if ((a & 3) + (b & 7) <= 4) memmove(n, m + 20 + (a & 3), b & 7);'],
  ],
])('%s', (_, family, statements) => expectNativeResults(generateProgram(family, 0, statements), {}));
