// The output functions of <stdio.h>, and write.
import { add, extract, ite, multiply, resize, subtract } from '../expr/build';
import { atMost, equal } from '../expr/compare';
import type { Int } from '../expr/term';
import type { Call, Model } from '../exec/call';
import { rangeArgument } from '../exec/ops/intrinsic-models';
import { EBADF, errorText, getErrno, setErrno } from './errno';
import { argumentsAfter, forking, type Piece, PLAIN_FIELD, readFormat, render } from './format';
import { descriptorOf, output, STDERR, STDOUT } from './streams';
import { bytesOfText, readBytes, readText, writeBytes } from './text';

const literal = (text: string): Piece => ({ kind: 'bytes', bytes: bytesOfText(text) });
const stringArgument = (call: Call): Piece => ({ kind: 'text', field: PLAIN_FIELD, text: readText(call, 0) });

function print(call: Call, descriptor: number, pieces: Piece[]): Int {
  const count = call.isResultUsed ? render(pieces, forking(call)).length : 0;
  output(call, descriptor, pieces);
  return count;
}

function putCharacter(call: Call, descriptor: number): Int {
  const byte = extract(call.int(0), 0, 8);
  output(call, descriptor, [{ kind: 'bytes', bytes: [byte] }]);
  return resize(byte, 8, 32, false);
}

/** Padding may be written out unset, as a struct's is. */
function putRange(call: Call, descriptor: number, argument: number, size: Int): void {
  if (!rangeArgument(call, argument, size, false) || !call.state.machine.driver.wrote) return;
  output(call, descriptor, [{ kind: 'bytes', bytes: readBytes(call, argument, Number(call.example(size))) }]);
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

/** A formatting function and its twin that takes a `va_list`, and their fortified forms, whose format comes later. */
function formatter(name: string, format: number, use: (call: Call, pieces: Piece[]) => Int): Record<string, Model> {
  const model =
    (at: number, isList: boolean): Model =>
    (call) =>
      use(call, readFormat(call, at, argumentsAfter(call, at, isList)));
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
  puts: (call) => print(call, STDOUT, [stringArgument(call), literal('\n')]),
  fputs: (call) => (output(call, descriptorOf(call, 1), [stringArgument(call)]), 1),
  putchar: (call) => putCharacter(call, STDOUT),
  putc: (call) => putCharacter(call, descriptorOf(call, 1)),
  fputc: (call) => putCharacter(call, descriptorOf(call, 1)),
  fwrite: (call) => {
    putRange(call, descriptorOf(call, 3), 0, multiply(call.width, call.size(1), call.size(2)));
    return ite(call.width, equal(call.width, call.size(1), 0), 0, call.size(2));
  },
  write: (call) => {
    const descriptor = call.int(0);
    const known = [STDOUT, STDERR].find((each) => call.decide(equal(32, descriptor, each)));
    if (known === undefined) return (setErrno(call, EBADF), -1);
    putRange(call, known, 1, call.size(2));
    return call.size(2);
  },
  perror: (call) => {
    const prefix = call.isNull(0) ? [] : [stringArgument(call), literal(': ')];
    return print(call, STDERR, [...prefix, literal(`${errorText(call, getErrno(call))}\n`)]);
  },
};
