// The output functions of <stdio.h>.
import { add, extract, ite, multiply, resize, subtract } from '../expr/build';
import { atMost, equal } from '../expr/compare';
import type { Int } from '../expr/term';
import { at, reach } from '../exec/access';
import { mostBytes } from '../exec/bulk';
import type { Call, Model } from '../exec/call';
import { rangeArgument } from '../exec/ops/intrinsic-models';
import { toInt } from '../memory/value';
import { errorText, getErrno } from './errno';
import { argumentsAfter, forking, type Piece, PLAIN_FIELD, readFormat, render } from './format';
import { allocate } from './heap';
import { descriptorOf, keepsOutput, output, STDERR, STDOUT } from './streams';
import { bytesOfText, readText, writeBytes } from './text';

const literal = (text: string): Piece => ({ kind: 'bytes', bytes: bytesOfText(text) });
const stringArgument = (call: Call): Piece => ({ kind: 'text', field: PLAIN_FIELD, text: readText(call, 0) });

export function print(call: Call, descriptor: number, pieces: Piece[]): Int {
  const count = call.isResultUsed ? render(pieces, forking(call)).length : 0;
  return output(call, descriptor, pieces) ? count : -1;
}

function putCharacter(call: Call, descriptor: number): Int {
  const byte = extract(call.int(0), 0, 8);
  return output(call, descriptor, [{ kind: 'bytes', bytes: [byte] }]) ? resize(byte, 8, 32, false) : -1;
}

/** Says whether the descriptor took the range. Padding may be written out unset, as a struct's is. */
export function putRange(call: Call, descriptor: number, argument: number, size: Int): boolean {
  const range = rangeArgument(call, argument, size, false);
  if (!range || !keepsOutput(call, descriptor)) return output(call, descriptor, []);
  const start = call.pin(range, argument);
  const most = mostBytes(call, size, start);
  const bytes = Array.from({ length: most }, (_, i) => toInt(8, call.view.read(at(call, start, i), 1)));
  const ends = typeof size === 'object' ? bytes.map((_, i) => equal(call.width, size, i)) : [];
  return output(call, descriptor, [{ kind: 'text', field: PLAIN_FIELD, text: { bytes, ends } }]);
}

/** Formats into the first argument, which has room for `size` bytes if that is given. */
function printTo(call: Call, pieces: Piece[], size?: Int): Int {
  const bytes = render(pieces, forking(call));
  const { width } = call;
  if (size !== undefined && call.decide(equal(width, size, 0))) return bytes.length;
  const fits = size === undefined || !call.decide(atMost(width, size, bytes.length, false));
  const kept = fits ? bytes.length : subtract(width, size, 1);
  const cut = bytes.map((byte, i) => ite(8, equal(width, kept, i), 0, byte));
  writeBytes(call, 0, [...cut, 0], add(width, kept, 1));
  return bytes.length;
}

/** Formats into a new block, whose address goes where the first argument points. */
function printToBlock(call: Call, pieces: Piece[]): Int {
  const bytes = [...render(pieces, forking(call)), 0];
  const { pointer } = call.state.machine.image.layout;
  const target = reach(call, call.scalar(0), pointer.size, true, 0);
  const block = allocate(call, bytes.length);
  if (!block) return -1;
  writeBytes(call, 0, bytes, bytes.length, block);
  call.store(target, pointer, block, 0);
  return bytes.length - 1;
}

/** A formatting function and its twin that takes a `va_list`, and their fortified forms, whose format comes later. */
function formatter(name: string, format: number, use: (call: Call, pieces: Piece[]) => Int): Record<string, Model> {
  const model =
    (place: number, isList: boolean): Model =>
    (call) =>
      use(call, readFormat(call, place, argumentsAfter(call, place, isList)));
  const fortified = format + (name.startsWith('s') ? 2 : 1);
  return {
    [name]: model(format, false),
    [`v${name}`]: model(format, true),
    [`__${name}_chk`]: model(fortified, false),
    [`__v${name}_chk`]: model(fortified, true),
  };
}

export const printfModels: Record<string, Model> = {
  ...formatter('printf', 0, (call, pieces) => print(call, STDOUT, pieces)),
  ...formatter('fprintf', 1, (call, pieces) => print(call, descriptorOf(call, 0), pieces)),
  ...formatter('dprintf', 1, (call, pieces) => print(call, Number(call.concretize(call.int(0))), pieces)),
  ...formatter('sprintf', 1, (call, pieces) => printTo(call, pieces)),
  ...formatter('snprintf', 2, (call, pieces) => printTo(call, pieces, call.size(1))),
  ...formatter('asprintf', 1, printToBlock),
  puts: (call) => print(call, STDOUT, [stringArgument(call), literal('\n')]),
  fputs: (call) => (output(call, descriptorOf(call, 1), [stringArgument(call)]) ? 1 : -1),
  putchar: (call) => putCharacter(call, STDOUT),
  putc: (call) => putCharacter(call, descriptorOf(call, 1)),
  fputc: (call) => putCharacter(call, descriptorOf(call, 1)),
  fwrite: (call) => {
    if (!putRange(call, descriptorOf(call, 3), 0, multiply(call.width, call.size(1), call.size(2)))) return 0;
    return ite(call.width, equal(call.width, call.size(1), 0), 0, call.size(2));
  },
  perror: (call) => {
    const prefix = call.isNull(0) ? [] : [stringArgument(call), literal(': ')];
    return print(call, STDERR, [...prefix, literal(`${errorText(call, getErrno(call))}\n`)]);
  },
};
