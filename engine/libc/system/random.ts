// Random numbers. Each may be anything in range, but a seed that is used again gives the same numbers again.
import { resize } from '../../expr/build';
import { equal } from '../../expr/compare';
import type { Int } from '../../expr/term';
import type { Call, Model } from '../../exec/call';
import { WorldEntry } from '../../exec/state';
import { isSymbolic, platformOf, resultWithin } from './outside';

/** A program that fills an array with random numbers would otherwise drown the solver. */
const MOST_SYMBOLIC = 256;

interface Generator {
  /** The symbolic numbers drawn under each seed. The current seed is first. */
  sequences: readonly { seed: Int; values: readonly Int[] }[];
  drawn: number;
  /** The last 31 words of glibc's generator, once it is in use. */
  words?: readonly number[];
}

const GENERATOR = new WorldEntry<Generator>('random numbers', { sequences: [{ seed: 1, values: [] }], drawn: 0 });

const advanced = (words: readonly number[]): number[] => [...words.slice(1), (words[0] + words[28]) | 0];

/** glibc's additive generator, so that a run with nothing symbolic agrees with a native one. */
function seeded(seed: number): number[] {
  let words = [seed || 1];
  while (words.length < 31) {
    const word = (words.at(-1)! * 16807) % 0x7fffffff;
    words.push(word < 0 ? word + 0x7fffffff : word);
  }
  words = [...words.slice(3), ...words.slice(0, 3)];
  for (let i = 0; i < 310; i++) words = advanced(words);
  return words;
}

function draw(call: Call, name: string, largest: number): Int {
  const { state } = call;
  const generator = GENERATOR.get(state);
  const { sequences, drawn } = generator;
  const { seed, values } = sequences[0];
  if (isSymbolic(call) && drawn < MOST_SYMBOLIC) {
    const all = drawn < values.length ? values : [...values, resultWithin(call, name, 0, largest)];
    GENERATOR.set(state, { sequences: sequences.with(0, { seed, values: all }), drawn: drawn + 1 });
    return all[drawn];
  }
  if (isSymbolic(call)) state.machine.limit(call.site, `only the first ${MOST_SYMBOLIC} random numbers were symbolic`);
  const start = (): number => (isSymbolic(call) ? 1 : Number(call.fix(seed, 'a seed was fixed at one value')));
  const words = advanced(generator.words ?? seeded(start()));
  GENERATOR.set(state, { ...generator, words });
  return (words[30] >>> 1) & largest;
}

const srand: Model = (call) => {
  const seed = call.int(0);
  const sequences = isSymbolic(call) ? GENERATOR.get(call.state).sequences : [];
  const used = sequences.filter(({ values }) => values.length > 0);
  const current = used.find((each) => call.decide(equal(32, each.seed, seed))) ?? { seed, values: [] };
  GENERATOR.set(call.state, { sequences: [current, ...used.filter((each) => each !== current)], drawn: 0 });
  return 0;
};

export const randomModels: Record<string, Model> = {
  rand: (call) => draw(call, 'rand()', platformOf(call) === 'windows' ? 0x7fff : 0x7fffffff),
  random: (call) => resize(draw(call, 'random()', 0x7fffffff), 32, call.width, false),
  srand,
  srandom: srand,
};
