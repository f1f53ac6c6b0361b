// The functions of <stdio.h> that open, close and position streams.
import { resize, subtract } from '../../expr/build';
import type { Int } from '../../expr/term';
import type { Call, Model } from '../../exec/call';
import type { Value } from '../../memory/value';
import { toArray } from '../../support/list';
import { EBADF, EINVAL, ENOENT, failWith, setErrno } from '../errno';
import { descriptorOf, markClosed, newStream, streamOf } from '../streams';
import { knownText } from '../text';
import {
  addFile,
  addInputFile,
  changeOpening,
  closeDescriptor,
  emptyFile,
  OFFSET,
  openDescriptor,
  openingOf,
  READ_ONLY,
  READ_WRITE,
  WRITE_ONLY,
} from './files';
import { lookUp, type OpenFlags, openPath, pathArgument, setName } from './paths';
import { descriptorArgument, offsetArgument, removePath, seek, SEEK_CUR, SEEK_SET } from './unistd';

function modeArgument(call: Call, argument: number): OpenFlags | undefined {
  const text = knownText(call, argument);
  if (!/^[rwa]/.test(text)) return void setErrno(call, EINVAL);
  const [isRead, isUpdate] = [text[0] === 'r', text.includes('+')];
  return {
    reads: isRead || isUpdate,
    writes: !isRead || isUpdate,
    appends: text[0] === 'a',
    creates: !isRead,
    truncates: text[0] === 'w',
    isExclusive: text.includes('x'),
  };
}

/** Opens the path at an argument in the mode that follows it. */
function openNamed(call: Call, argument: number, descriptor?: number): number {
  const path = pathArgument(call, argument);
  const flags = modeArgument(call, argument + 1);
  return flags ? openPath(call, path, flags, descriptor) : -1;
}

const streamFor = (call: Call, descriptor: number): Value => (descriptor < 0 ? 0 : newStream(call, descriptor));

export const closeStream: Model = (call) => {
  const stream = streamOf(call, 0, 'Closes');
  markClosed(call, stream);
  if (!openingOf(call, stream.descriptor)) return failWith(call, EBADF);
  closeDescriptor(call, stream.descriptor);
  return 0;
};

const freopen: Model = (call) => {
  const descriptor = descriptorOf(call, 2);
  // With no path it only changes between text and binary, which are the same here.
  if (call.isNull(0)) return modeArgument(call, 1) ? call.args[2] : 0;
  closeDescriptor(call, descriptor);
  return openNamed(call, 0, descriptor) < 0 ? 0 : call.args[2];
};

const fdopen: Model = (call) => {
  const flags = modeArgument(call, 1);
  const descriptor = descriptorArgument(call, 0);
  if (!flags || descriptor < 0) return 0;
  const { mode } = openingOf(call, descriptor)!;
  if ((flags.reads && !mode.reads) || (flags.writes && !mode.writes)) return (setErrno(call, EINVAL), 0);
  if (flags.appends) changeOpening(call, descriptor, { mode: { ...mode, appends: true } });
  return newStream(call, descriptor);
};

function tell(call: Call, descriptor: number): Int {
  const unread = toArray(openingOf(call, descriptor)?.unread).length;
  const position = seek(call, descriptor, 0, SEEK_CUR);
  return position === undefined ? -1 : subtract(OFFSET, position, unread);
}

function seekStream(call: Call, offset: Int, whence: number): number {
  const descriptor = descriptorOf(call, 0);
  const unread = whence === SEEK_CUR ? toArray(openingOf(call, descriptor)?.unread).length : 0;
  if (seek(call, descriptor, subtract(OFFSET, offset, unread), whence) === undefined) return -1;
  changeOpening(call, descriptor, { unread: undefined, isAtEnd: false });
  return 0;
}

const fseek: Model = (call) => seekStream(call, offsetArgument(call, 1), Number(call.concretize(call.int(2))));
const ftell: Model = (call) => tell(call, descriptorOf(call, 0));

export const fileModels: Record<string, Model> = {
  fopen: (call) => streamFor(call, openNamed(call, 0)),
  fopen_s: (call) => {
    const descriptor = openNamed(call, 1);
    call.store(call.scalar(0), call.state.machine.image.layout.pointer, streamFor(call, descriptor), 0);
    return descriptor < 0 ? ENOENT : 0;
  },
  freopen,
  fdopen,
  tmpfile: (call) => newStream(call, openDescriptor(call, addFile(call, emptyFile('regular')), READ_WRITE)),
  fclose: closeStream,
  popen: (call) => {
    pathArgument(call, 0);
    const flags = modeArgument(call, 1);
    if (!flags) return 0;
    call.state.machine.limit(call.site, 'the command given to popen was not run');
    const file = addInputFile(call, 'socket', 'popen()');
    return newStream(call, openDescriptor(call, file, flags.reads ? READ_ONLY : WRITE_ONLY));
  },
  pclose: closeStream,
  fseek,
  fseeko: fseek,
  _fseeki64: fseek,
  ftell,
  ftello: ftell,
  _ftelli64: ftell,
  rewind: (call) => {
    seekStream(call, 0, SEEK_SET);
    changeOpening(call, descriptorOf(call, 0), { hasFailed: false });
    return 0;
  },
  // Every platform's `fpos_t` has room for a `long` at its start.
  fgetpos: (call) => {
    const type = call.state.machine.image.layout.long;
    const position = tell(call, descriptorOf(call, 0));
    call.store(call.scalar(1), type, resize(position, OFFSET, type.bits, true), 1);
    return position === -1 ? -1 : 0;
  },
  fsetpos: (call) => {
    const type = call.state.machine.image.layout.long;
    const position = call.defined(call.load(call.scalar(1), type, 1) as Int, 'argument', 1);
    return seekStream(call, resize(position, type.bits, OFFSET, true), SEEK_SET);
  },
  remove: (call) => removePath(call),
  rename: (call) => {
    const [from, to] = [pathArgument(call, 0), pathArgument(call, 1)];
    const file = lookUp(call, from);
    if (file === undefined) return failWith(call, ENOENT);
    setName(call, from, undefined);
    setName(call, to, file);
    return 0;
  },
};
