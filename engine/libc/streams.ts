// Reading and writing through a `FILE` or a descriptor. Standard output goes to whoever drives the machine.
import { add } from '../expr/build';
import { less } from '../expr/compare';
import type { Int } from '../expr/term';
import { check, resolve } from '../exec/access';
import type { Call } from '../exec/call';
import { WorldEntry } from '../exec/state';
import type { Step } from '../exec/step';
import type { Origin } from '../memory/object';
import { Pointer } from '../memory/value';
import { EBADF, EISDIR, setErrno } from './errno';
import { type Piece, render } from './format';
import {
  addInputFile,
  changeOpening,
  type File,
  fileAt,
  OFFSET,
  openDescriptor,
  type Opening,
  openingOf,
  READ_WRITE,
  settle,
  writeFile,
} from './system/files';

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;
/** Enough for any platform's `FILE`, whose fields macros may read. */
export const FILE_SIZE = 256;

/** The origin of a `FILE` or a `DIR`. */
export class Stream implements Origin {
  constructor(
    readonly descriptor: number,
    readonly name = ['stdin', 'stdout', 'stderr'][descriptor],
  ) {}

  describe(): { name: string } {
    return { name: this.name };
  }
}

/** The line at which each closed stream was closed. */
const CLOSED = new WorldEntry<ReadonlyMap<Stream, number | undefined>>('closed streams', new Map());

export function newStream({ state }: Step, descriptor: number, name = 'a FILE'): Pointer {
  return new Pointer(state.memory.allocate('global', FILE_SIZE, 0, new Stream(descriptor, name)), 0);
}

/** What a caller would pass for a `FILE *`: a stream with input to read, which also takes output. */
export function parameterStream(step: Step, name: string): Pointer {
  const descriptor = openDescriptor(step, addInputFile(step, 'regular', name), { ...READ_WRITE, appends: true });
  return newStream(step, descriptor, name);
}

/** The stream behind an argument, checked to be open. */
export function streamOf(call: Call, argument: number, verb = 'Uses'): Stream {
  const pointer = resolve(call, call.scalar(argument), argument);
  check(call, { pointer, size: 1, isWrite: false, argument });
  const { origin } = pointer.object;
  if (!(origin instanceof Stream)) return call.cut('the program uses a FILE that Forklight did not open');
  const closed = CLOSED.get(call.state);
  if (!closed.has(origin)) return origin;
  const line = closed.get(origin);
  const message = `${verb} ${origin.name}, which was closed ${line ? `on line ${line}` : 'before'}`;
  return call.fail({ kind: 'closed-file', describe: () => message, terms: [] });
}

export function markClosed({ state, site }: Call, stream: Stream): void {
  CLOSED.set(state, new Map(CLOSED.get(state)).set(stream, site.location?.line));
}

/** The descriptor behind a `FILE *` argument. */
export function descriptorOf(call: Call, argument: number): number {
  return streamOf(call, argument).descriptor;
}

function refuse(call: Call, descriptor: number, error: number): void {
  setErrno(call, error);
  changeOpening(call, descriptor, { hasFailed: true });
}

/** Reading from a descriptor during one call. */
export class InputStream {
  /** Both are missing if the descriptor cannot be read. */
  private readonly file: File | undefined;
  private opening: Opening | undefined;

  constructor(
    private readonly call: Call,
    private readonly descriptor: number,
  ) {
    const opening = openingOf(call, descriptor);
    if (!opening?.mode.reads) refuse(call, descriptor, EBADF);
    else if (fileAt(call, opening.file).kind === 'directory') refuse(call, descriptor, EISDIR);
    else {
      this.file = settle(call, opening.file);
      this.opening = openingOf(call, descriptor);
    }
  }

  get isReadable(): boolean {
    return this.file !== undefined;
  }

  /** The byte so far ahead, or nothing at the end of the input. It forks if the input may end there. */
  peek(ahead: number): Int | undefined {
    const { call, file, opening } = this;
    if (!file || !opening) return undefined;
    for (let node = opening.unread; node; node = node.rest) if (ahead-- === 0) return node.item;
    const index = add(OFFSET, opening.position, ahead);
    if (call.decide(less(OFFSET, index, file.bytes.length, false))) {
      if (call.decide(less(OFFSET, index, file.length, false))) return file.bytes[Number(call.concretize(index))];
    } else if (file.isInput) call.state.machine.isBounded = true;
    if (!opening.isAtEnd) this.update({ isAtEnd: true });
    return undefined;
  }

  consume(count: number): void {
    if (!this.opening || count === 0) return;
    let { unread } = this.opening;
    for (; unread && count > 0; count--) unread = unread.rest;
    this.update({ unread, position: add(OFFSET, this.opening.position, count) });
  }

  /** Takes bytes while `wantsMore` asks for them, until the input ends. */
  take(wantsMore: (bytes: readonly Int[]) => boolean): Int[] {
    const bytes: Int[] = [];
    for (let byte; wantsMore(bytes) && (byte = this.peek(bytes.length)) !== undefined;) bytes.push(byte);
    this.consume(bytes.length);
    return bytes;
  }

  putBack(byte: Int): void {
    if (this.opening) this.update({ unread: { item: byte, rest: this.opening.unread }, isAtEnd: false });
  }

  private update(change: Partial<Opening>): void {
    changeOpening(this.call, this.descriptor, change);
    this.opening = openingOf(this.call, this.descriptor);
  }
}

/** Whether the bytes written to a descriptor can be seen again, by the program or by the driver. */
export function keepsOutput(call: Call, descriptor: number): boolean {
  const opening = openingOf(call, descriptor);
  if (!opening) return false;
  const { kind, shownAs } = fileAt(call, opening.file);
  return shownAs === undefined ? kind === 'regular' || kind === 'pipe' : call.state.machine.driver.wrote !== undefined;
}

/** Returns false, with `errno` set, if the descriptor is not open for writing. */
export function output(call: Call, descriptor: number, pieces: readonly Piece[]): boolean {
  const { state } = call;
  const opening = openingOf(call, descriptor);
  if (!opening?.mode.writes) return (refuse(call, descriptor, EBADF), false);
  if (!keepsOutput(call, descriptor)) return true;
  const { shownAs } = fileAt(call, opening.file);
  if (shownAs === undefined) writeFile(call, descriptor, pieces);
  else {
    call.later(() =>
      state.machine.driver.wrote!(state, shownAs, (example) => {
        const bytes = render(pieces, { decide: (condition) => example(condition) !== 0, fix: example });
        return Uint8Array.from(bytes, (byte) => Number(example(byte)));
      }),
    );
  }
  return true;
}
