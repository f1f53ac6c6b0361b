// The unformatted input functions of <stdio.h>.
import { extract, multiply, resize } from '../expr/build';
import { equal, less } from '../expr/compare';
import type { Int } from '../expr/term';
import type { Call, Model } from '../exec/call';
import type { Value } from '../memory/value';
import { giveAway } from './leaks';
import { libraryObject } from './objects';
import { descriptorOf, FILE_SIZE, InputStream, STDIN, Stream } from './streams';
import { changeOpening, openingOf } from './system/files';
import { code, writeBytes } from './text';

const EOF = -1;

const streamArgument = (call: Call, argument: number): InputStream =>
  new InputStream(call, descriptorOf(call, argument));

function getCharacter(stream: InputStream): Int {
  const bytes = stream.take(({ length }) => length === 0);
  return bytes.length === 0 ? EOF : resize(bytes[0], 8, 32, false);
}

const endsLine = (call: Call, bytes: readonly Int[]): boolean =>
  bytes.length > 0 && call.decide(equal(8, bytes[bytes.length - 1], code('\n')));

export function readInto(call: Call, stream: InputStream, argument: number, size: Int): number {
  const bytes = stream.take(({ length }) => call.decide(less(call.width, length, size, false)));
  writeBytes(call, argument, bytes);
  return bytes.length;
}

const fgets: Model = (call) => {
  const size = call.int(1);
  const stream = streamArgument(call, 2);
  if (call.decide(less(32, size, 1, true))) return 0;
  const line = stream.take((bytes) => call.decide(less(32, bytes.length + 1, size, true)) && !endsLine(call, bytes));
  if (line.length === 0 && !call.decide(equal(32, size, 1))) return 0;
  writeBytes(call, 0, [...line, 0]);
  return call.args[0];
};

const gets: Model = (call) => {
  const line = new InputStream(call, STDIN).take((bytes) => !endsLine(call, bytes));
  if (line.length === 0) return 0;
  writeBytes(call, 0, [...(endsLine(call, line) ? line.slice(0, -1) : line), 0]);
  return call.args[0];
};

/** For functions that only need their stream to be a valid one. */
const succeeds: Model = (call): Value => (descriptorOf(call, 0), 0);
const keepsBuffer: Model = (call) => (giveAway(call.state, [call.scalar(1)]), succeeds(call));

export const stdioModels: Record<string, Model> = {
  getchar: (call) => getCharacter(new InputStream(call, STDIN)),
  getc: (call) => getCharacter(streamArgument(call, 0)),
  fgetc: (call) => getCharacter(streamArgument(call, 0)),
  ungetc: (call) => {
    const stream = streamArgument(call, 1);
    if (!stream.isReadable || call.decide(equal(32, call.int(0), EOF))) return EOF;
    const byte = extract(call.int(0), 0, 8);
    stream.putBack(byte);
    return resize(byte, 8, 32, false);
  },
  fgets,
  gets,
  fread: (call) => {
    const size = Number(call.concretize(call.size(1)));
    const count = readInto(call, streamArgument(call, 3), 0, multiply(call.width, size, call.size(2)));
    return count === 0 ? 0 : Math.floor(count / size);
  },
  feof: (call) => (openingOf(call, descriptorOf(call, 0))?.isAtEnd ? 1 : 0),
  ferror: (call) => (openingOf(call, descriptorOf(call, 0))?.hasFailed ? 1 : 0),
  clearerr: (call) => (changeOpening(call, descriptorOf(call, 0), { isAtEnd: false, hasFailed: false }), 0),
  fileno: (call) => descriptorOf(call, 0),
  flockfile: succeeds,
  funlockfile: succeeds,
  setlinebuf: succeeds,
  setbuf: keepsBuffer,
  setvbuf: keepsBuffer,
  fflush: (call) => (call.isNull(0) ? 0 : succeeds(call)),
  __acrt_iob_func: (call) => {
    const descriptor = Number(call.concretize(call.int(0)));
    return libraryObject(call, `stream ${descriptor}`, FILE_SIZE, undefined, new Stream(descriptor));
  },
};
