// The names of files. A name may be symbolic: it costs one fork for each other name that it can equal.
import { and, or } from '../../expr/build';
import { equal } from '../../expr/compare';
import type { Int } from '../../expr/term';
import type { Call } from '../../exec/call';
import { WorldEntry } from '../../exec/state';
import { EACCES, EEXIST, EISDIR, ENOENT, failWith } from '../errno';
import { bytesOfText, readText } from '../text';
import { addFile, addInputFile, emptyFile, fileAt, type Mode, openDescriptor, truncate } from './files';
import { happens, isPresent } from './outside';

/** A name's bytes, up to the first zero among them. */
export type Path = readonly Int[];

interface Name {
  path: Path;
  /** Nothing if no file has the name. */
  file: number | undefined;
}

const NAMES = new WorldEntry<readonly Name[]>('file names', []);
const STANDARD_NAMES = ['/dev/stdin', '/dev/stdout', '/dev/stderr'];

export const pathArgument = (call: Call, argument: number): Path => readText(call, argument).bytes;

export function isSameText(a: Path, b: Path): Int {
  let rest: Int = 1;
  for (let i = Math.min(a.length, b.length); i >= 0; i--)
    rest = and(equal(8, a[i] ?? 0, b[i] ?? 0), or(equal(8, a[i] ?? 0, 0), rest));
  return rest;
}

/** The text under the path's current model. */
export function exampleText(call: Call, path: Path): string {
  return Buffer.from(path.map((byte) => Number(call.example(byte))))
    .toString('latin1')
    .split('\0')[0];
}

export function knownName(call: Call, path: Path): Name | undefined {
  return NAMES.get(call.state).find((name) => call.decide(isSameText(name.path, path)));
}

export function setName(call: Call, path: Path, file: number | undefined): void {
  const old = knownName(call, path);
  NAMES.set(call.state, [...NAMES.get(call.state).filter((name) => name !== old), { path, file }]);
}

/** The names that lead to files, as far as the program has met them. */
export function existingPaths({ state }: Call): Path[] {
  return NAMES.get(state).flatMap(({ path, file }) => (file === undefined ? [] : [path]));
}

export const isEmptyPath = (call: Call, path: Path): boolean => call.decide(isSameText(path, []));

/** The files that every system has. Only a name that the program spells out leads to one. */
function specialFile(call: Call, path: Path): number | undefined {
  const is = (name: string): boolean => isSameText(path, bytesOfText(name)) === 1;
  if (is('/dev/null')) return addFile(call, emptyFile('device'));
  if (['.', '..', '/', '/tmp'].some(is)) return addFile(call, emptyFile('directory'));
  const standard = STANDARD_NAMES.findIndex(is);
  return standard < 0 ? undefined : standard;
}

/** The file of a name. The first time, it forks on whether there is one. */
export function lookUp(call: Call, path: Path, mayBeDirectory = false): number | undefined {
  if (isEmptyPath(call, path)) return undefined;
  const known = knownName(call, path);
  if (known) return known.file;
  const subject = { kind: 'file', name: exampleText(call, path), bytes: path } as const;
  let file = specialFile(call, path);
  if (file === undefined && mayBeDirectory && happens(call, 'the path is a directory'))
    file = addFile(call, emptyFile('directory'));
  if (file === undefined && isPresent(call, subject)) file = addInputFile(call, 'regular', 'file', subject);
  setName(call, path, file);
  return file;
}

export interface OpenFlags extends Mode {
  creates?: boolean;
  truncates?: boolean;
  isExclusive?: boolean;
}

/** A descriptor, or -1 with `errno` set. */
export function openPath(call: Call, path: Path, flags: OpenFlags, descriptor?: number): number {
  if (isEmptyPath(call, path)) return failWith(call, ENOENT);
  // Whether a file was there makes no difference to a program that replaces it.
  const replaces = flags.creates && flags.truncates && !flags.isExclusive;
  let file = replaces ? (knownName(call, path)?.file ?? specialFile(call, path)) : lookUp(call, path);
  if (file === undefined) {
    if (!flags.creates) return failWith(call, ENOENT);
    if (happens(call, 'the file cannot be created')) return failWith(call, EACCES);
    setName(call, path, (file = addFile(call, emptyFile('regular'))));
  } else if (flags.creates && flags.isExclusive) return failWith(call, EEXIST);
  else if (flags.writes && fileAt(call, file).kind === 'directory') return failWith(call, EISDIR);
  else if (flags.truncates) truncate(call, file, 0);
  return openDescriptor(call, file, flags, descriptor);
}
