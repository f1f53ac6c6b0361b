// <unistd.h> and <fcntl.h>: descriptors, and what a process knows of itself.
import { add, resize } from '../../expr/build';
import { equal, less } from '../../expr/compare';
import type { Int } from '../../expr/term';
import { at } from '../../exec/access';
import type { Call, Model } from '../../exec/call';
import { laneOf } from '../../ir/types';
import type { Value } from '../../memory/value';
import { EBADF, EINVAL, EISDIR, ENOENT, ENOTDIR, ENOTTY, ERANGE, ESPIPE, failWith, setErrno } from '../errno';
import { allocate } from '../heap';
import { putRange } from '../printf';
import { readInto } from '../stdio';
import { InputStream } from '../streams';
import { bytesOfText, exactBytes, readText, writeBytes } from '../text';
import {
  addFile,
  changeOpening,
  closeDescriptor,
  duplicate,
  emptyFile,
  fileAt,
  lengthOf,
  OFFSET,
  openDescriptor,
  openDescriptors,
  type Opening,
  openingOf,
  READ_ONLY,
  READ_WRITE,
  settle,
  truncate,
  WRITE_ONLY,
} from './files';
import { isSymbolic, platformOf, resultWithin } from './outside';
import { existingPaths, isSameText, knownName, lookUp, openPath, pathArgument, setName } from './paths';

export const SEEK_SET = 0;
export const SEEK_CUR = 1;
const SEEK_END = 2;
export const PAGE = 4096;
const [F_GETFD, F_SETFD, F_GETFL, F_SETFL] = [1, 2, 3, 4];
const MOST_DESCRIPTORS = 1024;
const WORKING_DIRECTORY = '/work';

const OPEN_FLAGS = {
  linux: { creates: 0x40, isExclusive: 0x80, truncates: 0x200, appends: 0x400 },
  apple: { creates: 0x200, isExclusive: 0x800, truncates: 0x400, appends: 0x8 },
  windows: { creates: 0x100, isExclusive: 0x400, truncates: 0x200, appends: 0x8 },
};

/** An open descriptor, or -1 with `errno` set. */
export function descriptorArgument(call: Call, argument: number): number {
  const value = call.int(argument);
  return openDescriptors(call).find((each) => call.decide(equal(32, value, each))) ?? failWith(call, EBADF);
}

/** An `off_t` or a `long`, whatever its width on the target. */
export const offsetArgument = (call: Call, argument: number): Int => call.int(argument, OFFSET);

/** A model of a function whose first argument must be an open descriptor. */
export function onDescriptor(use: (call: Call, descriptor: number, opening: Opening) => Value): Model {
  return (call) => {
    const descriptor = descriptorArgument(call, 0);
    return descriptor < 0 ? -1 : use(call, descriptor, openingOf(call, descriptor)!);
  };
}

/** The new position, or nothing with `errno` set. */
export function seek(call: Call, descriptor: number, offset: Int, whence: number): Int | undefined {
  const opening = openingOf(call, descriptor);
  if (!opening) return void setErrno(call, EBADF);
  const { kind } = fileAt(call, opening.file);
  if (kind === 'pipe' || kind === 'socket') return void setErrno(call, ESPIPE);
  if (whence < SEEK_SET || whence > SEEK_END) return void setErrno(call, EINVAL);
  const file = settle(call, opening.file);
  const base =
    whence === SEEK_END ? lengthOf(call, file) : whence === SEEK_CUR ? openingOf(call, descriptor)!.position : 0;
  const position = add(OFFSET, base, offset);
  if (call.decide(less(OFFSET, position, 0, true))) return void setErrno(call, EINVAL);
  changeOpening(call, descriptor, { position });
  return position;
}

export function removePath(call: Call, isDirectory?: boolean): number {
  const path = pathArgument(call, 0);
  const file = lookUp(call, path, isDirectory);
  if (file === undefined) return failWith(call, ENOENT);
  if (isDirectory === (fileAt(call, file).kind !== 'directory')) return failWith(call, isDirectory ? ENOTDIR : EISDIR);
  setName(call, path, undefined);
  return 0;
}

export const read = onDescriptor((call, descriptor, { file }) => {
  const stream = new InputStream(call, descriptor);
  if (!stream.isReadable) return -1;
  const isFed = (each: number): boolean => openingOf(call, each)!.file === file && openingOf(call, each)!.mode.writes;
  if (fileAt(call, file).kind === 'pipe' && stream.peek(0) === undefined && openDescriptors(call).some(isFed))
    call.cut('a read waits on an empty pipe');
  return readInto(call, stream, 1, call.size(2));
});

export const write = onDescriptor((call, descriptor) =>
  putRange(call, descriptor, 1, call.size(2)) ? call.size(2) : -1,
);

/** Reads or writes at the offset in the fourth argument, and leaves the position as it was. */
const atOffset = (transfer: Model): Model =>
  onDescriptor((call, descriptor) => {
    const position = seek(call, descriptor, 0, SEEK_CUR);
    if (position === undefined || seek(call, descriptor, offsetArgument(call, 3), SEEK_SET) === undefined) return -1;
    const count = transfer(call);
    seek(call, descriptor, position, SEEK_SET);
    return count;
  });

const open: Model = (call) => {
  const path = pathArgument(call, 0);
  const bits = Number(call.fix(call.int(1), 'the flags of open were fixed at one value'));
  const flags = Object.entries(OPEN_FLAGS[platformOf(call)]).map(([name, bit]) => [name, (bits & bit) !== 0] as const);
  return openPath(call, path, { reads: (bits & 3) !== 1, writes: (bits & 3) !== 0, ...Object.fromEntries(flags) });
};

const mkstemp: Model = (call) => {
  const template = exactBytes(call, readText(call, 0));
  if (!call.decide(isSameText(template.slice(-6), bytesOfText('XXXXXX')))) return failWith(call, EINVAL);
  const pathFor = (count: number): Int[] => [...template.slice(0, -6), ...bytesOfText(String(count).padStart(6, '0'))];
  let count = existingPaths(call).length;
  while (knownName(call, pathFor(count))) count++;
  writeBytes(call, 0, pathFor(count));
  const file = addFile(call, emptyFile('regular'));
  setName(call, pathFor(count), file);
  return openDescriptor(call, file, READ_WRITE);
};

const getcwd: Model = (call) => {
  const bytes = [...bytesOfText(WORKING_DIRECTORY), 0];
  const isAllocated = call.isNull(0);
  const size = isAllocated && call.decide(equal(call.width, call.size(1), 0)) ? bytes.length : call.size(1);
  if (call.decide(less(call.width, size, bytes.length, false))) return (setErrno(call, ERANGE), 0);
  const target = isAllocated ? allocate(call, size) : call.scalar(0);
  if (target !== 0) writeBytes(call, 0, bytes, bytes.length, target);
  return target;
};

const system: Model = (call) => {
  if (call.isNull(0)) return 1;
  readText(call, 0);
  call.state.machine.limit(call.site, 'the command given to system was not run');
  return isSymbolic(call) ? resultWithin(call, 'system()', 0, 0xffff) : 0;
};

export const unistdModels: Record<string, Model> = {
  open,
  creat: (call) => openPath(call, pathArgument(call, 0), { ...WRITE_ONLY, creates: true, truncates: true }),
  mkstemp,
  read,
  write,
  pread: atOffset(read),
  pwrite: atOffset(write),
  close: onDescriptor((call, descriptor) => (closeDescriptor(call, descriptor), 0)),
  lseek: onDescriptor((call, descriptor) => {
    const position = seek(call, descriptor, offsetArgument(call, 1), Number(call.concretize(call.int(2))));
    return resize(position ?? -1, OFFSET, laneOf(call.site.instruction.type).bits, true);
  }),
  dup: onDescriptor((call, descriptor) => duplicate(call, descriptor)),
  dup2: onDescriptor((call, descriptor) => {
    if (!call.decide(less(32, call.int(1), MOST_DESCRIPTORS, false))) return failWith(call, EBADF);
    const copy = duplicate(call, descriptor, Number(call.fix(call.int(1), 'a descriptor was fixed at one value')));
    return platformOf(call) === 'windows' ? 0 : copy;
  }),
  pipe: (call) => {
    const target = call.pin(call.scalar(0), 0);
    const file = addFile(call, emptyFile('pipe'));
    [READ_ONLY, { ...WRITE_ONLY, appends: true }].forEach((mode, i) =>
      call.store(at(call, target, i * 4), call.state.machine.image.layout.int(32), openDescriptor(call, file, mode), 0),
    );
    return 0;
  },
  ftruncate: onDescriptor((call, _, { file, mode }) => {
    const length = offsetArgument(call, 1);
    if (!mode.writes || call.decide(less(OFFSET, length, 0, true))) return failWith(call, EINVAL);
    truncate(call, file, Number(call.fix(length, 'the length of a file was fixed at one value')));
    return 0;
  }),
  fcntl: onDescriptor((call, descriptor, { mode }) => {
    const command = Number(call.fix(call.int(1), 'the command of fcntl was fixed at one value'));
    if (command === F_GETFL)
      return (mode.writes ? (mode.reads ? 2 : 1) : 0) | (mode.appends ? OPEN_FLAGS[platformOf(call)].appends : 0);
    // The flag that closes a descriptor on exec makes no difference where nothing is run.
    if (command === F_GETFD || command === F_SETFD) return 0;
    if (command !== F_SETFL) return call.cut(`Forklight has no model of command ${command} of fcntl`);
    call.state.machine.limit(call.site, `the flags that fcntl set on descriptor ${descriptor} were ignored`);
    return 0;
  }),
  fsync: onDescriptor(() => 0),
  fdatasync: onDescriptor(() => 0),
  _setmode: onDescriptor(() => 0),
  isatty: (call) => (descriptorArgument(call, 0) >= 0 && setErrno(call, ENOTTY), 0),
  access: (call) => (lookUp(call, pathArgument(call, 0), true) === undefined ? failWith(call, ENOENT) : 0),
  unlink: (call) => removePath(call, false),
  rmdir: (call) => removePath(call, true),
  getcwd,
  system,
  getpid: () => 4242,
  getppid: () => 4241,
  getuid: () => 1000,
  geteuid: () => 1000,
  getgid: () => 1000,
  getegid: () => 1000,
  getpagesize: () => PAGE,
};
