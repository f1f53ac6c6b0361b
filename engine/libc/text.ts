// Reading and writing C strings without a fork for each byte.
import { and, ite, not, resize } from '../expr/build';
import { atMost, equal, less } from '../expr/compare';
import { hasUnset, type Int } from '../expr/term';
import { withFiller } from '../expr/unset';
import { at, check, reach } from '../exec/access';
import { deposit } from '../exec/bulk';
import type { Call } from '../exec/call';
import { type Pointer, toInt, type Value } from '../memory/value';

export const code = (character: string): number => character.charCodeAt(0);

export function bytesOfText(text: string): Int[] {
  return [...new Int8Array(Buffer.from(text, 'latin1'))];
}

/** Reads bytes, or wide characters, in order. Each is checked only for the inputs on which the reading gets that far. */
export class ByteReader {
  readonly start: Pointer;
  private previous: Int = 0;

  constructor(
    private readonly call: Call,
    private readonly argument: number,
    /** Whether the reading never goes past a zero. */
    private readonly stopsAtZero: boolean,
    pointer: Value = call.scalar(argument),
    /** The size of a character. */
    private readonly unit = 1,
  ) {
    this.start = call.pin(pointer, argument);
  }

  /** The byte at an index, or nothing if no input is left on which `guard` holds. */
  at(index: number, guard: Int = 1): Int | undefined {
    const { call, argument, unit } = this;
    const pointer = at(call, this.start, index * unit);
    // Only the full check looks for data races.
    let byte = call.state.machine.image.threading ? undefined : call.state.memory.load(pointer, unit);
    if (byte === undefined) {
      const { text } = pointer.object;
      const offset = Number(pointer.offset);
      // An input string has a byte after each one that is not zero.
      if (this.stopsAtZero && unit === 1 && index > 0 && text?.[offset - 1] === this.previous && offset < text.length) {
        call.state.machine.isBounded ||= offset === text.length - 1;
      } else if (!check(call, { pointer, size: unit, isWrite: false, argument }, guard)) return undefined;
      byte = call.view.read(pointer, unit);
    }
    this.previous = toInt(unit * 8, byte);
    if (!hasUnset(this.previous)) return this.previous;
    call.defined(ite(unit * 8, guard, this.previous, 0), 'argument', argument);
    return call.may(guard) ? withFiller(this.previous) : undefined;
  }
}

/** A string of which only the greatest possible length is known. */
export interface Text {
  start: Pointer;
  /** The bytes before the last place where it can end. */
  bytes: Int[];
  /** For each of them, the condition under which the string ends there, if it has not yet. */
  ends: Int[];
  length: Int;
}

/** The first index whose condition holds, or the count of them. */
export function firstIndex(width: number, conditions: readonly Int[]): Int {
  return conditions.reduceRight((rest, condition, i) => ite(width, condition, i, rest), conditions.length);
}

/** Reads up to a zero, or up to `limit` characters of `unit` bytes each. */
export function readText(call: Call, argument: number, limit?: Int, pointer?: Value, unit = 1): Text {
  const reader = new ByteReader(call, argument, true, pointer, unit);
  const bytes: Int[] = [];
  const ends: Int[] = [];
  for (let goesOn: Int = 1; ;) {
    const isAllowed = limit === undefined ? 1 : call.simplify(less(call.width, bytes.length, limit, false));
    const byte = isAllowed === 0 ? undefined : reader.at(bytes.length, and(goesOn, isAllowed));
    if (byte === undefined) break;
    const continues = and(isAllowed, not(call.simplify(equal(unit * 8, byte, 0))));
    if (continues === 0) break;
    bytes.push(byte);
    ends.push(not(continues));
    goesOn = and(goesOn, continues);
  }
  return { start: reader.start, bytes, ends, length: firstIndex(call.width, ends) };
}

/** The size of a `wchar_t`. */
export function wideUnit(call: Call): number {
  return call.state.machine.image.layout.isWindows ? 2 : 4;
}

export function isAscii(width: number, character: Int): Int {
  return atMost(width, character, 127, false);
}

/** A wide character as a byte. What the C locale lacks becomes a question mark. */
export function narrowed(character: Int): Int {
  const width = typeof character === 'object' ? character.width : 32;
  return ite(8, isAscii(width, character), resize(character, width, 8, false), code('?'));
}

/** The string's bytes, with a fork for each length that it can have. */
export function exactBytes(call: Call, { bytes, ends }: Text): Int[] {
  const length = ends.findIndex((end) => call.decide(end));
  return length < 0 ? bytes : bytes.slice(0, length);
}

/** A string that must be known, such as a name. Each value that it can have is a path. */
export function knownText(call: Call, argument: number): string {
  const bytes = exactBytes(call, readText(call, argument));
  return Buffer.from(bytes.map((byte) => Number(call.concretize(byte)))).toString();
}

/** Checks now, and stores the first `count` bytes of characters of size `unit` when the model returns. */
export function writeBytes(
  call: Call,
  argument: number,
  bytes: readonly Int[],
  count: Int = bytes.length,
  pointer?: Value,
  unit = 1,
): void {
  if (count === 0) return;
  const checked = reach(call, pointer ?? call.scalar(argument), count, true, argument);
  // A long run of stores at symbolic offsets costs far more than a path for each place that it can start.
  const target = bytes.length > 8 ? call.pin(checked, argument) : checked;
  // Likewise a long run of bytes that may each be the old or the new one.
  if (bytes.length > 16) count = call.concretize(count);
  call.later(() =>
    deposit(
      call,
      target,
      bytes.map((value, i) => ({ offset: i * unit, tag: unit, value })),
      count,
    ),
  );
}

/** The bytes of a range, set or not. */
export function readBytes(call: Call, argument: number, count: number): Int[] {
  if (count === 0) return [];
  const start = reach(call, call.pin(call.scalar(argument), argument), count, false, argument);
  return Array.from({ length: count }, (_, i) => toInt(8, call.view.read(at(call, start, i), 1)));
}
