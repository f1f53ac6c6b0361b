// <string.h> and <strings.h>. Lengths, comparisons and searches are terms, not forks.
import { add, and, extract, ite, not, or } from '../expr/build';
import { all, any, atMost, equal, less } from '../expr/compare';
import type { Int } from '../expr/term';
import { at, reach, resolve } from '../exec/access';
import { fillMemory } from '../exec/bulk';
import type { Call, Model } from '../exec/call';
import { memcpy, memmove, memset, rangeArgument } from '../exec/ops/intrinsic-models';
import { checkApart, type Range } from '../exec/overlap';
import { WorldEntry } from '../exec/state';
import { advance, choose, type Pointer, type Scalar, type Value } from '../memory/value';
import { toLower } from './ctype';
import { errorText } from './errno';
import { allocate } from './heap';
import { libraryString } from './objects';
import { ByteReader, exactBytes, firstIndex, readText, type Text, writeBytes } from './text';

/** The string's bytes and a zero, with zeros wherever it may already have ended. */
function terminated({ bytes, ends }: Text, mayBeCut: boolean): Int[] {
  return [...(mayBeCut ? bytes.map((byte, i) => ite(8, ends[i], 0, byte)) : bytes), 0];
}

/** What reading a string touches: its zero too, unless the limit comes first. */
function rangeRead({ width }: Call, { start, length }: Text, limit?: Int): Range {
  const size = add(width, length, 1);
  return { start, size: limit === undefined ? size : ite(width, less(width, length, limit, false), size, limit) };
}

function copyString(call: Call, target: Value, limit?: Int): Int {
  const text = readText(call, 1, limit);
  const size = add(call.width, text.length, 1);
  writeBytes(call, 0, terminated(text, limit !== undefined), size, target);
  checkApart(call, { start: resolve(call, target, 0), size }, rangeRead(call, text, limit));
  return text.length;
}

function append(call: Call, limit?: Int): Value {
  const old = readText(call, 0);
  copyString(call, at(call, old.start, exactBytes(call, old).length), limit);
  return call.args[0];
}

function duplicate(call: Call, limit?: Int): Value {
  const text = readText(call, 0, limit);
  const size = add(call.width, text.length, 1);
  const block = allocate(call, size);
  writeBytes(call, 0, terminated(text, limit !== undefined), size, block);
  return block;
}

const strncpy: Model = (call) => {
  const size = call.size(2);
  const target = rangeArgument(call, 0, size, true);
  if (!target) return call.args[0];
  const text = readText(call, 1, size);
  const { bytes, ends } = text;
  checkApart(call, { start: target, size }, rangeRead(call, text, size));
  let hasEnded: Int = 0;
  const padded = bytes.map((byte, i) => ite(8, (hasEnded = or(hasEnded, ends[i])), 0, byte));
  call.later(() => fillMemory(call, target, 0, size));
  writeBytes(call, 0, padded, ite(call.width, less(call.width, size, bytes.length, false), size, bytes.length), target);
  return call.args[0];
};

/** -1, 0 or 1. */
function compareBytes(call: Call, isString: boolean, limit?: Int, fold = (byte: Int): Int => byte): Int {
  if (limit === 0) return 0;
  const readers = [0, 1].map((argument) => new ByteReader(call, argument, isString));
  if (!isString) for (const argument of [0, 1]) rangeArgument(call, argument, limit!, false);
  const outcomes: [when: Int, result: number][] = [];
  for (let i = 0, goesOn: Int = 1; goesOn !== 0; i++) {
    const settle = (when: Int, result: number): void => {
      const condition = call.simplify(when);
      outcomes.push([condition, result]);
      goesOn = and(goesOn, not(condition));
    };
    if (limit !== undefined) settle(atMost(call.width, limit, i, false), 0);
    const [a, b] = readers.map((reader) => (goesOn === 0 ? undefined : reader.at(i, goesOn)));
    if (a === undefined || b === undefined) break;
    settle(less(8, fold(a), fold(b), false), -1);
    settle(less(8, fold(b), fold(a), false), 1);
    if (isString) settle(equal(8, typeof b === 'object' ? a : b, 0), 0);
  }
  return outcomes.reduceRight((rest: Int, [when, result]) => ite(32, when, result, rest), 0);
}

/** A pointer to the first place whose condition holds, or null. A place counts only while no `stop` has held. */
function firstPlace(call: Call, start: Pointer, places: { found: Int; stop: Int }[]): Scalar {
  const isFound = places.reduceRight((rest: Int, { found, stop }) => or(found, and(not(stop), rest)), 0);
  const index = firstIndex(
    call.width,
    places.slice(0, -1).map(({ found }) => found),
  );
  return choose(call.width, isFound, at(call, start, index), 0);
}

/** Searches a string, its zero included. */
function search(call: Call, matches: (bytes: Int[], index: number) => Int): Scalar {
  const { start, bytes, ends } = readText(call, 0);
  const whole = [...bytes, 0];
  return firstPlace(
    call,
    start,
    whole.map((_, i) => ({ found: call.simplify(matches(whole, i)), stop: ends[i] ?? 1 })),
  );
}

const characterOf = (call: Call): Int => extract(call.int(1), 0, 8);

const strrchr: Model = (call) => {
  const { start, bytes, ends } = readText(call, 0);
  let [isReached, isFound, index]: Int[] = [1, 0, 0];
  [...bytes, 0].forEach((byte, i) => {
    const isHere = and(isReached, call.simplify(equal(8, byte, characterOf(call))));
    [isReached, isFound, index] = [
      and(isReached, not(ends[i] ?? 1)),
      or(isFound, isHere),
      ite(call.width, isHere, i, index),
    ];
  });
  return choose(call.width, isFound, at(call, start, index), 0);
};

const memchr: Model = (call) => {
  const size = call.size(2);
  if (size === 0) return 0;
  const reader = new ByteReader(call, 0, false);
  const places: { found: Int; stop: Int }[] = [];
  for (let goesOn: Int = 1; ;) {
    const isInside = call.simplify(less(call.width, places.length, size, false));
    goesOn = and(goesOn, isInside);
    const byte = goesOn === 0 ? undefined : reader.at(places.length, goesOn);
    if (byte === undefined) return firstPlace(call, reader.start, places);
    const found = and(isInside, call.simplify(equal(8, byte, characterOf(call))));
    places.push({ found, stop: not(isInside) });
    goesOn = and(goesOn, not(found));
  }
};

/** Tests whether a byte is in the string that an argument points at. */
function setOf(call: Call, argument: number): (byte: Int) => Int {
  const members = exactBytes(call, readText(call, argument));
  return (byte) => any(members.map((member) => equal(8, byte, member)));
}

function span(call: Call, inside: boolean): Int {
  const isMember = setOf(call, 1);
  const { bytes, ends } = readText(call, 0);
  return firstIndex(
    call.width,
    bytes.map((byte, i) => call.simplify(or(ends[i], inside ? not(isMember(byte)) : isMember(byte)))),
  );
}

/** Cuts the next token out of a string. Returns it, and where the rest starts. */
function nextToken(call: Call, from: Value): [token: Value, rest: Value] {
  const isDelimiter = setOf(call, 1);
  const reader = new ByteReader(call, 0, true, from);
  const isEnd = (index: number): boolean => call.decide(equal(8, reader.at(index)!, 0));
  let first = 0;
  while (call.decide(isDelimiter(reader.at(first)!))) first++;
  if (isEnd(first)) return [0, at(call, reader.start, first)];
  let end = first + 1;
  while (!isEnd(end) && !call.decide(isDelimiter(reader.at(end)!))) end++;
  const isCut = !isEnd(end);
  if (isCut) writeBytes(call, 0, [0], 1, at(call, reader.start, end));
  return [at(call, reader.start, first), at(call, reader.start, isCut ? end + 1 : end)];
}

const TOKEN_REST = new WorldEntry<Value>('strtok', 0);
const lowered = (byte: Int): Int => toLower(8, byte);

export const stringModels: Record<string, Model> = {
  memcpy,
  memmove,
  mempcpy: (call) => advance(call.width, memcpy(call), call.size(2)),
  memset,
  bzero: (call) => (fillMemory(call, reach(call, call.scalar(0), call.size(1), true, 0), 0, call.size(1)), 0),
  memcmp: (call) => compareBytes(call, false, call.size(2)),
  bcmp: (call) => compareBytes(call, false, call.size(2)),
  memchr,
  strlen: (call) => readText(call, 0).length,
  strnlen: (call) => readText(call, 0, call.size(1)).length,
  strcpy: (call) => (copyString(call, call.args[0]), call.args[0]),
  stpcpy: (call) => advance(call.width, call.args[0], copyString(call, call.args[0])),
  strncpy,
  strcat: (call) => append(call),
  strncat: (call) => append(call, call.size(2)),
  strdup: (call) => duplicate(call),
  strndup: (call) => duplicate(call, call.size(1)),
  strcmp: (call) => compareBytes(call, true),
  strcoll: (call) => compareBytes(call, true),
  strncmp: (call) => compareBytes(call, true, call.size(2)),
  strcasecmp: (call) => compareBytes(call, true, undefined, lowered),
  strncasecmp: (call) => compareBytes(call, true, call.size(2), lowered),
  strchr: (call) => search(call, (bytes, i) => equal(8, bytes[i], characterOf(call))),
  strrchr,
  strpbrk: (call) => {
    const isMember = setOf(call, 1);
    return search(call, (bytes, i) => isMember(bytes[i]));
  },
  strstr: (call) => {
    const needle = exactBytes(call, readText(call, 1));
    return search(call, (bytes, i) => all(needle.map((byte, j) => equal(8, bytes[i + j] ?? 0, byte))));
  },
  strspn: (call) => span(call, true),
  strcspn: (call) => span(call, false),
  strtok: (call) => {
    const [token, rest] = nextToken(call, call.isNull(0) ? TOKEN_REST.get(call.state) : call.args[0]);
    TOKEN_REST.set(call.state, rest);
    return token;
  },
  strtok_r: (call) => {
    const { pointer } = call.state.machine.image.layout;
    const [token, rest] = nextToken(call, call.isNull(0) ? call.load(call.scalar(2), pointer, 2) : call.args[0]);
    call.store(call.scalar(2), pointer, rest, 2);
    return token;
  },
  strerror: (call) => libraryString(call, errorText(call, call.int(0))),
};
