// Files, and the descriptors that lead to them. All of it is held in the path's world.
import type { Int } from '../../expr/term';
import type { Call } from '../../exec/call';
import type { Subject } from '../../exec/input';
import { WorldEntry } from '../../exec/state';
import type { Step } from '../../exec/step';
import { countOf } from '../../inputs/sizes';
import { type List, toArray } from '../../support/list';
import { forking, type Piece, render } from '../format';
import { streamInput } from './outside';

/** The width of lengths and positions. */
export const OFFSET = 64;
const LARGEST_FILE = 2 ** 24;

export interface File {
  /** What is written to a device or a socket never comes back. */
  kind: 'regular' | 'directory' | 'pipe' | 'socket' | 'device';
  bytes: readonly Int[];
  length: Int;
  /** The input that will be its contents, once the program looks. */
  source?: { name: string; subject?: Subject };
  /** Whether the capacity for input limits its length. */
  isInput?: boolean;
  /** A run of output, from a position or from the end. Formatting it can fork, so that waits until the program looks. */
  pending?: { start: number | 'end'; writes: List<readonly Piece[]> };
  /** For a standard stream, the descriptor under which the driver gets its output. */
  shownAs?: number;
}

export interface Mode {
  reads: boolean;
  writes: boolean;
  appends?: boolean;
}

/** One opening of a file, which `dup` shares between descriptors. */
export interface Opening {
  file: number;
  mode: Mode;
  position: Int;
  /** Whether it stands after the file's pending output, and not at `position`. */
  isAtTail: boolean;
  /** What `ungetc` put back, to be read first. */
  unread: List<Int>;
  isAtEnd: boolean;
  hasFailed: boolean;
}

export const READ_ONLY: Mode = { reads: true, writes: false };
export const WRITE_ONLY: Mode = { reads: false, writes: true };
export const READ_WRITE: Mode = { reads: true, writes: true };

export const emptyFile = (kind: File['kind']): File => ({ kind, bytes: [], length: 0 });

function newOpening(file: number, mode: Mode): Opening {
  return { file, mode, position: 0, isAtTail: false, unread: undefined, isAtEnd: false, hasFailed: false };
}

const FILES = new WorldEntry<readonly File[]>('files', [
  { ...emptyFile('regular'), source: { name: 'stdin' } },
  { ...emptyFile('device'), shownAs: 1 },
  { ...emptyFile('device'), shownAs: 2 },
]);
const OPENINGS = new WorldEntry<readonly Opening[]>(
  'openings',
  [READ_ONLY, WRITE_ONLY, WRITE_ONLY].map((mode, file) => newOpening(file, mode)),
);
/** The index of each descriptor's opening. */
const DESCRIPTORS = new WorldEntry<readonly (number | undefined)[]>('descriptors', [0, 1, 2]);

function withItem<T>(items: readonly T[], index: number, item: T): T[] {
  const copy = items.slice();
  copy[index] = item;
  return copy;
}

export function fileAt({ state }: Step, file: number): File {
  return FILES.get(state)[file];
}

function setFile({ state }: Step, file: number, value: File): File {
  FILES.set(state, withItem(FILES.get(state), file, value));
  return value;
}

export function addFile(step: Step, value: File): number {
  const file = FILES.get(step.state).length;
  setFile(step, file, value);
  return file;
}

/** A file of input. The second one of a name is `name#2`. */
export function addInputFile(step: Step, kind: File['kind'], base: string, subject?: Subject): number {
  const count = FILES.get(step.state).filter(({ source }) => source?.name.split('#')[0] === base).length;
  const name = count === 0 ? base : `${base}#${count + 1}`;
  return addFile(step, { ...emptyFile(kind), source: { name, subject: subject ?? { kind: 'stream', name } } });
}

export function openingOf({ state }: Step, descriptor: number): Opening | undefined {
  const index = DESCRIPTORS.get(state)[descriptor];
  return index === undefined ? undefined : OPENINGS.get(state)[index];
}

export function changeOpening({ state }: Step, descriptor: number, change: Partial<Opening>): void {
  const index = DESCRIPTORS.get(state)[descriptor];
  const openings = OPENINGS.get(state);
  if (index !== undefined) OPENINGS.set(state, openings.with(index, { ...openings[index], ...change }));
}

export function openDescriptors({ state }: Step): number[] {
  return DESCRIPTORS.get(state).flatMap((index, descriptor) => (index === undefined ? [] : [descriptor]));
}

function lowestFree({ state }: Step): number {
  return [...DESCRIPTORS.get(state), undefined].indexOf(undefined);
}

function bind({ state }: Step, descriptor: number, index: number | undefined): number {
  DESCRIPTORS.set(state, withItem(DESCRIPTORS.get(state), descriptor, index));
  return descriptor;
}

export function openDescriptor(step: Step, file: number, mode: Mode, descriptor = lowestFree(step)): number {
  const { state } = step;
  let index = 0;
  while (DESCRIPTORS.get(state).includes(index)) index++;
  OPENINGS.set(state, withItem(OPENINGS.get(state), index, newOpening(file, mode)));
  return bind(step, descriptor, index);
}

export function duplicate(step: Step, descriptor: number, copy = lowestFree(step)): number {
  return bind(step, copy, DESCRIPTORS.get(step.state)[descriptor]);
}

export function closeDescriptor(step: Step, descriptor: number): void {
  bind(step, descriptor, undefined);
}

function descriptorsAtTail(step: Step, file: number): number[] {
  return openDescriptors(step).filter((descriptor) => {
    const opening = openingOf(step, descriptor)!;
    return opening.file === file && opening.isAtTail;
  });
}

/** The file with its input made and its output formatted. Positions in it are right only after this. */
export function settle(call: Call, file: number): File {
  let value = fileAt(call, file);
  if (value.source && value.isInput === undefined) {
    const { bytes, length } = streamInput(call, value.source.name, value.source.subject);
    value = setFile(call, file, { ...value, bytes, length: countOf(length!, OFFSET), isInput: true });
  }
  if (!value.pending) return value;
  const old = knownBytes(call, value);
  const added = render(toArray(value.pending.writes).flat(), forking(call));
  const start = value.pending.start === 'end' ? old.length : value.pending.start;
  const bytes = padded(call, old, added.length > 0 ? start + added.length : 0);
  added.forEach((byte, i) => (bytes[start + i] = byte));
  for (const descriptor of descriptorsAtTail(call, file))
    changeOpening(call, descriptor, { position: start + added.length, isAtTail: false });
  return replaceBytes(call, file, bytes);
}

/** The length of a settled file, for a program that sees all of it at once. */
export function lengthOf({ state }: Step, { length, isInput }: File): Int {
  if (isInput) state.machine.isBounded = true;
  return length;
}

/** The bytes of a settled file, with a fork for each length. */
function knownBytes(call: Call, file: File): Int[] {
  return file.bytes.slice(0, Number(call.concretize(lengthOf(call, file))));
}

function replaceBytes(step: Step, file: number, bytes: readonly Int[]): File {
  const change = { bytes, length: bytes.length, isInput: false, pending: undefined };
  return setFile(step, file, { ...fileAt(step, file), ...change });
}

/** Adds zeros to the bytes until there are `length` of them. */
function padded(call: Call, bytes: Int[], length: number): Int[] {
  if (length > LARGEST_FILE) call.cut(`a file grows past ${LARGEST_FILE / 2 ** 20} MB`);
  while (bytes.length < length) bytes.push(0);
  return bytes;
}

export function truncate(call: Call, file: number, length: number): void {
  if (length === 0 && descriptorsAtTail(call, file).length === 0) replaceBytes(call, file, []);
  else replaceBytes(call, file, padded(call, knownBytes(call, settle(call, file)), length).slice(0, length));
}

/** Makes the file's pending output a run that the descriptor's next write continues. */
function startRun(call: Call, descriptor: number): void {
  const { file, mode } = openingOf(call, descriptor)!;
  const { pending } = fileAt(call, file);
  // A log that is opened for each line never has to be formatted.
  const continues = mode.appends && pending?.start === 'end' && descriptorsAtTail(call, file).length === 0;
  if (!continues) {
    if (pending) settle(call, file);
    const { position } = openingOf(call, descriptor)!;
    const start =
      mode.appends || (typeof position === 'object' && position === fileAt(call, file).length)
        ? 'end'
        : Number(call.fix(position, 'a position in a file was fixed at one value to write there'));
    setFile(call, file, { ...fileAt(call, file), pending: { start, writes: undefined } });
  }
  changeOpening(call, descriptor, { isAtTail: true, unread: undefined });
}

/** Writes to a regular file or a pipe. */
export function writeFile(call: Call, descriptor: number, pieces: readonly Piece[]): void {
  const { file, isAtTail } = openingOf(call, descriptor)!;
  if (!isAtTail) startRun(call, descriptor);
  const value = fileAt(call, file);
  const { start, writes } = value.pending!;
  setFile(call, file, { ...value, pending: { start, writes: { item: pieces, rest: writes } } });
}
