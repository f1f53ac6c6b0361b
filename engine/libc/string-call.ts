// The string functions, for characters of any size. Lengths, comparisons and searches are terms, not forks.
import { add, and, extract, ite, multiply, not, or, subtract } from '../expr/build';
import { all, any, atMost, equal, less } from '../expr/compare';
import { maxSigned } from '../expr/concrete';
import type { Int } from '../expr/term';
import { at, resolve } from '../exec/access';
import { fillMemory } from '../exec/bulk';
import type { Call } from '../exec/call';
import { rangeArgument } from '../exec/ops/intrinsic-models';
import { checkApart } from '../exec/overlap';
import { advance, choose, type Pointer, type Scalar, type Value } from '../memory/value';
import { toLower } from './ctype';
import { allocate } from './heap';
import { ByteReader, exactBytes, firstIndex, readText, type Text, writeBytes } from './text';

/** A place that a search may find. It counts only while no `stop` before it has held. */
interface Place {
  found: Int;
  stop: Int;
}

/** A call to a string function. Counts and indexes are in characters, which have `unit` bytes each. */
export class StringCall {
  readonly bits: number;
  private readonly width: number;

  constructor(
    readonly call: Call,
    readonly unit = 1,
    /** Whether characters compare as signed numbers. */
    private readonly isSigned = false,
  ) {
    this.bits = unit * 8;
    this.width = call.width;
  }

  read(argument: number, limit?: Int): Text {
    return readText(this.call, argument, limit, undefined, this.unit);
  }

  /** Stores the first `count` characters through the first argument, or at `target`. */
  write(characters: readonly Int[], count: Int = characters.length, target?: Value): void {
    writeBytes(this.call, 0, characters, this.bytes(count), target, this.unit);
  }

  /** The size of so many characters. One that would wrap is larger than any object. */
  bytes(count: Int): Int {
    const { width, unit } = this;
    if (unit === 1) return count;
    const fits = this.call.simplify(atMost(width, count, maxSigned(width - 2), false));
    return ite(width, fits, multiply(width, count, unit), -1);
  }

  after(start: Value, count: Int): Scalar {
    return advance(this.width, start, multiply(this.width, count, this.unit));
  }

  character(argument = 1): Int {
    return extract(this.call.int(argument), 0, this.bits);
  }

  private lesser(a: Int, b: Int): Int {
    return ite(this.width, less(this.width, a, b, false), a, b);
  }

  private reader(argument: number, isString: boolean, from?: Value): ByteReader {
    return new ByteReader(this.call, argument, isString, from, this.unit);
  }

  /** The string's characters and a zero, with zeros wherever it may already have ended. */
  private terminated({ bytes, ends }: Text, mayBeCut: boolean): Int[] {
    return [...(mayBeCut ? bytes.map((each, i) => ite(this.bits, ends[i], 0, each)) : bytes), 0];
  }

  /** Checks a copy of `count` characters. Reading a string touches its zero too, unless the limit comes first. */
  private checkApart(target: Value, count: Int, { start, length }: Text, limit?: Int): void {
    const written = resolve(this.call, target, 0);
    if (written.object !== start.object) return;
    const whole = add(this.width, length, 1);
    const size = this.bytes(limit === undefined ? whole : this.lesser(whole, limit));
    checkApart(this.call, { start: written, size: this.bytes(count) }, { start, size });
  }

  /** Copies the second argument and a zero, and returns the length. */
  copy(target: Value, limit?: Int): Int {
    const text = this.read(1, limit);
    const count = add(this.width, text.length, 1);
    this.write(this.terminated(text, limit !== undefined), count, target);
    this.checkApart(target, count, text, limit);
    return text.length;
  }

  /** Copies as much as fits in `room` with a zero after it, and returns the whole length. */
  copyWithin(target: Value, room: Int): Int {
    if (!this.call.decide(equal(this.width, room, 0))) this.copy(target, subtract(this.width, room, 1));
    return this.read(1).length;
  }

  /** Copies exactly as many characters as the third argument says, padded with zeros, and returns the length. */
  copyPadded(): Int {
    const { call, bits } = this;
    const count = call.size(2);
    const target = rangeArgument(call, 0, this.bytes(count), true);
    if (!target) return 0;
    const text = this.read(1, count);
    this.checkApart(target, count, text, count);
    let hasEnded: Int = 0;
    const padded = text.bytes.map((each, i) => ite(bits, (hasEnded = or(hasEnded, text.ends[i])), 0, each));
    call.later(() => fillMemory(call, target, 0, this.bytes(count)));
    this.write(padded, this.lesser(count, padded.length), target);
    return text.length;
  }

  /** The length of the first argument, with a fork for each that it can have, and where it ends. */
  end(limit?: Int): { length: number; end: Pointer } {
    const text = this.read(0, limit);
    const { length } = exactBytes(this.call, text);
    return { length, end: at(this.call, text.start, length * this.unit) };
  }

  duplicate(limit?: Int): Value {
    const text = this.read(0, limit);
    // Writing a long string forks on its length, and doing that first gives the block a known size.
    const length = text.bytes.length >= 16 ? this.call.concretize(text.length) : text.length;
    const count = add(this.width, length, 1);
    const block = allocate(this.call, this.bytes(count));
    if (block) this.write(this.terminated(text, limit !== undefined), count, block);
    return block;
  }

  /** -1, 0 or 1. */
  compare(isString: boolean, limit?: Int, ignoresCase = false): Int {
    const { call, bits, isSigned } = this;
    if (limit === 0) return 0;
    const fold = (character: Int): Int => (ignoresCase ? toLower(bits, character) : character);
    const readers = [0, 1].map((argument) => this.reader(argument, isString));
    if (!isString) for (const argument of [0, 1]) rangeArgument(call, argument, this.bytes(limit!), false);
    const outcomes: [when: Int, result: number][] = [];
    for (let i = 0, goesOn: Int = 1; goesOn !== 0; i++) {
      const settle = (when: Int, result: number): void => {
        const condition = call.simplify(when);
        outcomes.push([condition, result]);
        goesOn = and(goesOn, not(condition));
      };
      if (limit !== undefined) settle(atMost(this.width, limit, i, false), 0);
      const [a, b] = readers.map((reader) => (goesOn === 0 ? undefined : reader.at(i, goesOn)));
      if (a === undefined || b === undefined) break;
      settle(less(bits, fold(a), fold(b), isSigned), -1);
      settle(less(bits, fold(b), fold(a), isSigned), 1);
      if (isString) settle(equal(bits, typeof b === 'object' ? a : b, 0), 0);
    }
    return outcomes.reduceRight((rest: Int, [when, result]) => ite(32, when, result, rest), 0);
  }

  /** A pointer to the first place that is found, or null. */
  first(start: Pointer, places: Place[]): Scalar {
    const isFound = places.reduceRight((rest: Int, { found, stop }) => or(found, and(not(stop), rest)), 0);
    const index = firstIndex(
      this.width,
      places.slice(0, -1).map(({ found }) => found),
    );
    return choose(this.width, isFound, this.after(start, index), 0);
  }

  last(start: Pointer, places: Place[]): Scalar {
    let [isReached, isFound, index]: Int[] = [1, 0, 0];
    places.forEach(({ found, stop }, i) => {
      const isHere = and(isReached, found);
      [isReached, isFound, index] = [and(isReached, not(stop)), or(isFound, isHere), ite(this.width, isHere, i, index)];
    });
    return choose(this.width, isFound, this.after(start, index), 0);
  }

  /** Searches a string, its zero included. */
  search(which: 'first' | 'last', matches: (characters: Int[], index: number) => Int): Scalar {
    const { start, bytes, ends } = this.read(0);
    const whole = [...bytes, 0];
    return this[which](
      start,
      whole.map((_, i) => ({ found: this.call.simplify(matches(whole, i)), stop: ends[i] ?? 1 })),
    );
  }

  searchForCharacter(which: 'first' | 'last'): Scalar {
    return this.search(which, (characters, i) => equal(this.bits, characters[i], this.character()));
  }

  searchForText(ignoresCase = false): Scalar {
    const fold = (character: Int): Int => (ignoresCase ? toLower(this.bits, character) : character);
    const needle = exactBytes(this.call, this.read(1)).map(fold);
    return this.search('first', (characters, i) =>
      all(needle.map((each, j) => equal(this.bits, fold(characters[i + j] ?? 0), each))),
    );
  }

  /** Searches `count` characters of an argument. A search for the first reads no further than that. */
  searchMemory(which: 'first' | 'last', argument: number, wanted: Int, count: Int): Scalar {
    const { call } = this;
    if (count === 0) return 0;
    const reader = this.reader(argument, false);
    const places: Place[] = [];
    for (let goesOn: Int = 1; ;) {
      const isInside = call.simplify(less(this.width, places.length, count, false));
      goesOn = and(goesOn, isInside);
      const character = goesOn === 0 ? undefined : reader.at(places.length, goesOn);
      if (character === undefined) return this[which](reader.start, places);
      const found = and(isInside, call.simplify(equal(this.bits, character, wanted)));
      places.push({ found, stop: not(isInside) });
      if (which === 'first') goesOn = and(goesOn, not(found));
    }
  }

  /** Tests whether a character is in the string that the second argument points at. */
  set(): (character: Int) => Int {
    const members = exactBytes(this.call, this.read(1));
    return (character) => any(members.map((member) => equal(this.bits, character, member)));
  }

  span(inside: boolean): Int {
    const isMember = this.set();
    const { bytes, ends } = this.read(0);
    return firstIndex(
      this.width,
      bytes.map((each, i) => this.call.simplify(or(ends[i], inside ? not(isMember(each)) : isMember(each)))),
    );
  }

  /** Cuts the next token out of a string. The rest starts after its delimiter, if it has one. */
  nextToken(from: Value, skipsEmpty = true): { token: Value; rest: Value; isCut: boolean } {
    const { call } = this;
    const isDelimiter = this.set();
    const reader = this.reader(0, true, from);
    const place = (index: number): Scalar => this.after(reader.start, index);
    const isEnd = (index: number): boolean => call.decide(equal(this.bits, reader.at(index)!, 0));
    let first = 0;
    while (skipsEmpty && call.decide(isDelimiter(reader.at(first)!))) first++;
    if (skipsEmpty && isEnd(first)) return { token: 0, rest: place(first), isCut: false };
    let end = first;
    while (!isEnd(end) && !call.decide(isDelimiter(reader.at(end)!))) end++;
    const isCut = !isEnd(end);
    if (isCut) this.write([0], 1, place(end));
    return { token: place(first), rest: place(isCut ? end + 1 : end), isCut };
  }
}
