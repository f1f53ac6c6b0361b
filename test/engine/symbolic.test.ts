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

/** Set FORKLIGHT_SEEDS for a longer search. */
const SEEDS = Array.from({ length: Number(process.env.FORKLIGHT_SEEDS ?? 6) }, (_, seed) => seed);

/** In these, stores at symbolic offsets may overlap a pointer in part. */
const HARD_SEEDS = { 'pointers and structs': [20, 25] };

describe.each(FAMILIES)('generated programs of %s', (family) => {
  test.each([...new Set([...SEEDS, ...(HARD_SEEDS[family] ?? [])])])(
    'seed %i: each input has one path, which gives the native result',
    async (seed) => {
      const text = generateProgram(family, seed);
      const sources = [{ path: join(tmpdir(), 'generated.c'), text }];
      const clang = CLANGS[seed % CLANGS.length];
      const [native, compiled] = await Promise.all([
        runNatively(sources, clang),
        compile(sources, { clang, isPlain: seed % 2 === 1 }),
      ]);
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
    },
  );
});
