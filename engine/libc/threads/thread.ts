// The threads of a path. They are part of its world, so a fork shares them all.
import type { Site } from '../../exec/routine';
import { type Frame, type State, WorldEntry } from '../../exec/state';
import type { Value } from '../../memory/value';
import { advanced, type Clock, merged } from './clock';

/** What a thread needs before it can go on. */
export interface Wait {
  isOver(state: State): boolean;
  /** What follows "waits" in a message. */
  describe(state: State): string;
  canTimeOut?: boolean;
  /** A join is never the cause of a deadlock that has another. */
  isJoin?: boolean;
}

export interface Thread {
  /** From 1, as debuggers count them. It is also the thread's `pthread_t`. */
  readonly id: number;
  /** The function that it started in. */
  readonly name: string;
  readonly clock: Clock;
  /** Where it stands while another runs. The frame is shared between paths, and is copied to run. */
  readonly paused?: { frame: Frame; site: Site; wait?: Wait };
  /** Its argument until it starts, and its result from its end until it is joined. */
  readonly held?: Value;
  /** Its value for each key. */
  readonly specifics: Readonly<Record<number, Value | undefined>>;
  readonly isDone?: boolean;
  /** Whether it has been detached or joined. */
  readonly isClaimed?: boolean;
}

export const MAIN_THREAD = 1;

const THREADS = new WorldEntry<readonly Thread[]>('threads', [
  { id: MAIN_THREAD, name: 'main', clock: advanced([], MAIN_THREAD), specifics: {} },
]);
export const RUNNING = new WorldEntry('running thread', MAIN_THREAD);

export function threadsOf(state: State): readonly Thread[] {
  return THREADS.get(state);
}

export function threadOf(state: State, id: number): Thread {
  return THREADS.get(state)[id - 1];
}

export function running(state: State): Thread {
  return threadOf(state, RUNNING.get(state));
}

export function addThread(state: State, thread: Thread): void {
  THREADS.set(state, [...THREADS.get(state), thread]);
}

export function updateThread(state: State, changes: Partial<Thread>, id = RUNNING.get(state)): void {
  THREADS.set(state, THREADS.get(state).with(id - 1, { ...threadOf(state, id), ...changes }));
}

export function labelOf({ id, name }: Thread): string {
  return id === MAIN_THREAD ? 'the main thread' : `thread ${id} (${name})`;
}

/** Puts all that a clock has seen before what the running thread does next. */
export function acquire(state: State, clock: Clock): void {
  updateThread(state, { clock: merged(running(state).clock, clock) });
}

/** A clock of all that the running thread has done so far, for another to acquire. */
export function publish(state: State): Clock {
  const { id, clock } = running(state);
  updateThread(state, { clock: advanced(clock, id) });
  return clock;
}
