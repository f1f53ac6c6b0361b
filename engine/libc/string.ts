// <string.h> and <strings.h>.
import { add, binary, ite, subtract } from '../expr/build';
import { all, equal, notEqual } from '../expr/compare';
import { wrap } from '../expr/concrete';
import { Op } from '../expr/op';
import type { Int } from '../expr/term';
import { isNull, reach } from '../exec/access';
import { fillMemory } from '../exec/bulk';
import type { Call, Model } from '../exec/call';
import { arithmetic } from '../exec/ops/integers';
import { copyRange, memset } from '../exec/ops/intrinsic-models';
import { WorldEntry } from '../exec/state';
import { laneOf } from '../ir/types';
import { type Scalar, toInt, type Value } from '../memory/value';
import { errorText } from './errno';
import { libraryString } from './objects';
import { StringCall } from './string-call';
import { readBytes } from './text';

export type StringModel = (strings: StringCall, call: Call) => Value;

const copyCharacters = (strings: StringCall, call: Call, mayOverlap: boolean): Value =>
  copyRange(call, call.simplify(strings.bytes(call.size(2))), mayOverlap);

/** The functions that have a wide twin, under their narrow names. */
export const TWINNED: Record<string, StringModel> = {
  memcpy: (strings, call) => copyCharacters(strings, call, false),
  memmove: (strings, call) => copyCharacters(strings, call, true),
  mempcpy: (strings, call) => strings.after(copyCharacters(strings, call, false), call.size(2)),
  memcmp: (strings, call) => strings.compare(false, call.size(2)),
  memchr: (strings, call) => strings.searchMemory('first', 0, strings.character(), call.size(2)),
  strlen: (strings) => strings.read(0).length,
  strnlen: (strings, call) => strings.read(0, call.size(1)).length,
  strcpy: (strings, { args }) => (strings.copy(args[0]), args[0]),
  stpcpy: (strings, { args }) => strings.after(args[0], strings.copy(args[0])),
  strncpy: (strings, { args }) => (strings.copyPadded(), args[0]),
  stpncpy: (strings, { args }) => strings.after(args[0], strings.copyPadded()),
  strlcpy: (strings, call) => strings.copyWithin(call.args[0], call.size(2)),
  strxfrm: (strings, call) => strings.copyWithin(call.args[0], call.size(2)),
  strcat: (strings, { args }) => (strings.copy(strings.end().end), args[0]),
  strncat: (strings, call) => (strings.copy(strings.end().end, call.size(2)), call.args[0]),
  strlcat: (strings, call) => {
    const { length, end } = strings.end(call.size(2));
    return add(call.width, strings.copyWithin(end, subtract(call.width, call.size(2), length)), length);
  },
  strdup: (strings) => strings.duplicate(),
  strcmp: (strings) => strings.compare(true),
  strcoll: (strings) => strings.compare(true),
  strncmp: (strings, call) => strings.compare(true, call.size(2)),
  strcasecmp: (strings) => strings.compare(true, undefined, true),
  strncasecmp: (strings, call) => strings.compare(true, call.size(2), true),
  strchr: (strings) => strings.searchForCharacter('first'),
  strrchr: (strings) => strings.searchForCharacter('last'),
  strpbrk: (strings) => {
    const isMember = strings.set();
    return strings.search('first', (characters, i) => isMember(characters[i]));
  },
  strstr: (strings) => strings.searchForText(),
  strspn: (strings) => strings.span(true),
  strcspn: (strings) => strings.span(false),
};

/** `strtok_r`, whose twin is `wcstok`. */
export const tokenize: StringModel = (strings, call) => {
  const { pointer } = call.state.machine.image.layout;
  const { token, rest } = strings.nextToken(call.isNull(0) ? call.load(call.scalar(2), pointer, 2) : call.args[0]);
  call.store(call.scalar(2), pointer, rest, 2);
  return token;
};

const TOKEN_REST = new WorldEntry<Value>('strtok', 0);

const bzero: Model = (call) => (
  fillMemory(call, reach(call, call.scalar(0), call.size(1), true, 0), 0, call.size(1)),
  0
);

const ffs: Model = (call) => {
  const { bits } = laneOf(call.site.instruction.operands[1].type);
  const value = call.int(0, bits);
  let place: Int = 0;
  for (let bit = bits - 1; bit >= 0; bit--) {
    place = ite(32, notEqual(bits, binary(Op.And, bits, value, wrap(bits, 1n << BigInt(bit))), 0), bit + 1, place);
  }
  return place;
};

const NARROW_ONLY: Record<string, StringModel> = {
  bcmp: TWINNED.memcmp,
  memrchr: (strings, call) => strings.searchMemory('last', 0, strings.character(), call.size(2)),
  memccpy: (strings, call) => {
    const found = strings.searchMemory('first', 1, strings.character(2), call.size(3));
    if (call.decide(isNull(call.width, found))) return (copyRange(call, call.size(3), false), 0);
    const count = add(call.width, toInt(call.width, arithmetic(Op.Sub, call.width, found, call.scalar(1))), 1);
    return strings.after(copyRange(call, call.simplify(count), false), count);
  },
  memmem: (strings, call): Scalar => {
    const [haystack, needle] = [0, 2].map((argument) => {
      reach(call, call.scalar(argument), call.size(argument + 1), false, argument);
      const bytes = readBytes(call, argument, Number(call.concretize(call.size(argument + 1))));
      return bytes.map((byte) => call.defined(byte, 'argument', argument));
    });
    const places = Array.from({ length: haystack.length - needle.length + 1 }, (_, i) => ({
      found: all(needle.map((byte, j) => equal(8, haystack[i + j], byte))),
      stop: 0,
    }));
    return strings.first(call.pin(call.scalar(0), 0), places);
  },
  strndup: (strings, call) => strings.duplicate(call.size(1)),
  strcasestr: (strings) => strings.searchForText(true),
  strtok: (strings, call) => {
    const { token, rest } = strings.nextToken(call.isNull(0) ? TOKEN_REST.get(call.state) : call.args[0]);
    TOKEN_REST.set(call.state, rest);
    return token;
  },
  strtok_r: tokenize,
  strsep: (strings, call) => {
    const { pointer } = call.state.machine.image.layout;
    const from = call.load(call.scalar(0), pointer, 0);
    if (call.decide(call.defined(isNull(call.width, from), 'argument', 0))) return 0;
    const { token, rest, isCut } = strings.nextToken(from, false);
    call.store(call.scalar(0), pointer, isCut ? rest : 0, 0);
    return token;
  },
};

export const stringModels: Record<string, Model> = {
  ...Object.fromEntries(
    Object.entries({ ...TWINNED, ...NARROW_ONLY }).map(([name, model]) => [
      name,
      (call: Call) => model(new StringCall(call), call),
    ]),
  ),
  memset,
  bzero,
  explicit_bzero: bzero,
  ffs,
  ffsl: ffs,
  ffsll: ffs,
  strerror: (call) => libraryString(call, errorText(call, call.int(0))),
};
