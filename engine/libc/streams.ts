// The standard streams. Input is symbolic, and output goes to whoever drives the machine.
import { less } from '../expr/compare';
import type { Int } from '../expr/term';
import { check, resolve } from '../exec/access';
import type { Call } from '../exec/call';
import type { Input } from '../exec/input';
import { WorldEntry } from '../exec/state';
import { countInput, countOf } from '../inputs/sizes';
import { C_CHAR, cArray } from '../ir/c-types';
import type { Origin } from '../memory/object';
import type { List } from '../support/list';
import { type Piece, render } from './format';

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;
/** Enough for any platform's `FILE`, whose fields macros may read. */
export const FILE_SIZE = 256;

/** The origin of a `FILE`. */
export class Stream implements Origin {
  constructor(readonly descriptor: number) {}

  describe(): { name: string } {
    return { name: ['stdin', 'stdout', 'stderr'][this.descriptor] };
  }
}

/** The descriptor behind a `FILE *` argument. */
export function descriptorOf(call: Call, argument: number): number {
  const pointer = resolve(call, call.scalar(argument), argument);
  check(call, { pointer, size: 1, isWrite: false, argument });
  const { origin } = pointer.object;
  return origin instanceof Stream ? origin.descriptor : call.cut('the program uses a FILE that Forklight did not open');
}

interface Progress {
  input: Input | undefined;
  position: number;
  /** What `ungetc` put back, to be read first. */
  unread: List<Int>;
  isAtEnd: boolean;
}

const PROGRESS = new WorldEntry<Progress>('stdin', {
  input: undefined,
  position: 0,
  unread: undefined,
  isAtEnd: false,
});

/** Reading from a descriptor during one call. Only the standard input has anything to give. */
export class InputStream {
  constructor(
    private readonly call: Call,
    private readonly descriptor: number,
  ) {}

  private get progress(): Progress {
    return PROGRESS.get(this.call.state);
  }

  private update(change: Partial<Progress>): void {
    if (this.descriptor === STDIN) PROGRESS.set(this.call.state, { ...this.progress, ...change });
  }

  get isAtEnd(): boolean {
    return this.descriptor === STDIN && this.progress.isAtEnd;
  }

  /** The byte so far ahead, or nothing at the end of the input. It forks if the input may end there. */
  peek(ahead: number): Int | undefined {
    if (this.descriptor !== STDIN) return undefined;
    const { call } = this;
    for (let node = this.progress.unread; node; node = node.rest) if (ahead-- === 0) return node.item;
    const input = this.progress.input ?? this.open();
    const index = this.progress.position + ahead;
    if (index >= input.bytes.length) call.state.machine.isBounded = true;
    else if (call.decide(less(32, index, countOf(input.length!, 32), true))) return input.bytes[index];
    this.update({ isAtEnd: true });
    return undefined;
  }

  consume(count: number): void {
    let { unread } = this.progress;
    for (; unread && count > 0; count--) unread = unread.rest;
    this.update({ unread, position: this.progress.position + count });
  }

  /** Takes bytes while `wantsMore` asks for them, until the input ends. */
  take(wantsMore: (bytes: readonly Int[]) => boolean): Int[] {
    const bytes: Int[] = [];
    for (let byte; wantsMore(bytes) && (byte = this.peek(bytes.length)) !== undefined;) bytes.push(byte);
    this.consume(bytes.length);
    return bytes;
  }

  putBack(byte: Int): void {
    this.update({ unread: { item: byte, rest: this.progress.unread }, isAtEnd: false });
  }

  clearEnd(): void {
    this.update({ isAtEnd: false });
  }

  private open(): Input {
    const { call } = this;
    const { machine } = call.state;
    const { capacity } = machine.options;
    const length = countInput(call, { name: 'length of stdin', role: 'length' }, capacity, capacity);
    const input = machine.input(call.state, { name: 'stdin', type: cArray(C_CHAR, capacity), role: 'stdin', length });
    this.update({ input });
    return input;
  }
}

export function output(call: Call, descriptor: number, pieces: readonly Piece[]): void {
  const { state } = call;
  const { driver } = state.machine;
  if (!driver.wrote) return;
  call.later(() =>
    driver.wrote!(state, descriptor, (example) => {
      const bytes = render(pieces, { decide: (condition) => example(condition) !== 0, fix: example });
      return Uint8Array.from(bytes, (byte) => Number(example(byte)));
    }),
  );
}
