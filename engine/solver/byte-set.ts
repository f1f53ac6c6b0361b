import { valuesByByte } from '../expr/evaluate';
import type { Term } from '../expr/term';

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** An immutable set of byte values. */
export class ByteSet {
  static readonly ALL = new ByteSet([-1, -1, -1, -1, -1, -1, -1, -1]);

  readonly size: number = 0;
  private listed: number[] | undefined = undefined;

  private constructor(private readonly words: number[]) {
    for (let i = 0; i < 8; i++) this.size += countBits(words[i]);
  }

  static where(test: (byte: number) => boolean): ByteSet {
    const words = [0, 0, 0, 0, 0, 0, 0, 0];
    for (let byte = 0; byte < 256; byte++) if (test(byte)) words[byte >> 5] |= 1 << byte;
    return new ByteSet(words);
  }

  static between(first: number, last: number): ByteSet {
    const below = (end: number, word: number): number =>
      end >= word * 32 + 32 ? -1 : end <= word * 32 ? 0 : ~(-1 << end);
    return new ByteSet(ByteSet.ALL.words.map((_, word) => below(last + 1, word) & ~below(first, word)));
  }

  has(byte: number): boolean {
    return (this.words[byte >> 5] & (1 << byte)) !== 0;
  }

  /** The members that are in `other`, or with `inside` false, those that are not. */
  filter(other: ByteSet, inside: boolean): ByteSet {
    const flip = inside ? 0 : -1;
    const words = this.words.slice();
    for (let i = 0; i < 8; i++) words[i] &= other.words[i] ^ flip;
    return new ByteSet(words);
  }

  /** The least member, or -1. */
  first(): number {
    for (let i = 0; i < 8; i++) {
      const word = this.words[i];
      if (word !== 0) return i * 32 + 31 - Math.clz32(word & -word);
    }
    return -1;
  }

  /** The members as signed bytes, in rising order. */
  signedMembers(): number[] {
    if (!this.listed) {
      this.listed = [];
      for (let value = -128; value < 128; value++) if (this.has(value & 255)) this.listed.push(value);
    }
    return this.listed;
  }
}

const truthSets = new WeakMap<Term, ByteSet>();

/** The values of its one input byte that make a condition true. */
export function truthSet(condition: Term): ByteSet {
  let set = truthSets.get(condition);
  if (!set) {
    const values = valuesByByte(condition);
    set = ByteSet.where((byte) => values[byte] !== 0);
    truthSets.set(condition, set);
  }
  return set;
}
