// Reading and writing C strings without a fork for each byte.
import { and, extract, ite, not } from '../expr/build';
import { equal, less } from '../expr/compare';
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

/** Reads bytes in order. Each is checked only for the inputs on which the reading gets that far. */
export class ByteReader {
  readonly start: Pointer;
  private previous: Int = 0;

  constructor(
    private readonly call: Call,
    private readonly argument: number,
    /** Whether the reading never goes past a zero. */
    private readonly stopsAtZero: boolean,
    pointer: Value = call.scalar(argument),
  ) {
    this.start = call.pin(pointer, argument);
  }

  /** The byte at an index, or nothing if no input is left on which `guard` holds. */
  at(index: number, guard: Int = 1): Int | undefined {
    const { call, argument } = this;
    const pointer = at(call, this.start, index);
    let byte = call.state.memory.load(pointer, 1);
    if (byte === undefined) {
      const { text } = pointer.object;
      const offset = Number(pointer.offset);
      // An input string has a byte after each one that is not zero.
      if (this.stopsAtZero && index > 0 && text?.[offset - 1] === this.previous && offset < text.length) {
        call.state.machine.isBounded ||= offset === text.length - 1;
      } else if (!check(call, { pointer, size: 1, isWrite: false, argument }, guard)) return undefined;
      byte = call.view.read(pointer, 1);
    }
    this.previous = toInt(8, byte);
    if (!hasUnset(this.previous)) return this.previous;
    call.defined(ite(8, guard, this.previous, 0), 'argument', argument);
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

/** Reads up to a zero, or up to `limit` bytes. */
export function readText(call: Call, argument: number, limit?: Int, pointer?: Value): Text {
  const reader = new ByteReader(call, argument, true, pointer);
  const bytes: Int[] = [];
  const ends: Int[] = [];
  for (let goesOn: Int = 1; ;) {
    const isAllowed = limit === undefined ? 1 : call.simplify(less(call.width, bytes.length, limit, false));
    const byte = isAllowed === 0 ? undefined : reader.at(bytes.length, and(goesOn, isAllowed));
    if (byte === undefined) break;
    const continues = and(isAllowed, not(call.simplify(equal(8, byte, 0))));
    if (continues === 0) break;
    bytes.push(byte);
    ends.push(not(continues));
    goesOn = and(goesOn, continues);
  }
  return { start: reader.start, bytes, ends, length: firstIndex(call.width, ends) };
}

/** A wide string as the bytes that it stands for in the C locale, with a fork for each length. */
export function readWideText(call: Call, argument: number, limit?: Int, pointer?: Value): Pick<Text, 'bytes' | 'ends'> {
  const { layout } = call.state.machine.image;
  const type = layout.int(layout.isWindows ? 16 : 32);
  const start = call.pin(pointer ?? call.scalar(argument), argument);
  const bytes: Int[] = [];
  while (limit === undefined || call.decide(less(call.width, bytes.length, limit, false))) {
    const held = call.load(at(call, start, bytes.length * type.size), type, argument);
    const character = call.defined(toInt(type.bits, held), 'argument', argument);
    if (call.decide(equal(type.bits, character, 0))) break;
    bytes.push(extract(character, 0, 8));
  }
  return { bytes, ends: [] };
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

/** Checks now, and stores the first `count` of the bytes when the model returns. */
export function writeBytes(
  call: Call,
  argument: number,
  bytes: readonly Int[],
  count: Int = bytes.length,
  pointer?: Value,
): void {
  if (count === 0) return;
  const checked = reach(call, pointer ?? call.scalar(argument), count, true, argument);
  // A long run of stores at symbolic offsets costs far more than a path for each place that it can start.
  const target = bytes.length > 8 ? call.pin(checked, argument) : checked;
  call.later(() =>
    deposit(
      call,
      target,
      bytes.map((value, offset) => ({ offset, tag: 1, value })),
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
