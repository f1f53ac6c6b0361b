// The numbers by which pthreads and C11 threads report the same failures.
import type { Call } from '../../exec/call';

export type Failure = 'busy' | 'again' | 'timedOut' | 'deadlock' | 'notOwner' | 'noThread' | 'invalid';

/** Gives the number of a failure in one of the two interfaces. Success is 0 in both. */
export type Dialect = (call: Call, failure: Failure) => number;

const LINUX: Record<Failure, number> = {
  busy: 16,
  again: 11,
  timedOut: 110,
  deadlock: 35,
  notOwner: 1,
  noThread: 3,
  invalid: 22,
};
const APPLE = { ...LINUX, again: 35, timedOut: 60, deadlock: 11 };
const WINDOWS = { ...LINUX, timedOut: 138, deadlock: 36 };

export function isApple({ state }: Call): boolean {
  return state.machine.image.layout.isApple;
}

export const posix: Dialect = (call, failure) =>
  (isApple(call) ? APPLE : call.state.machine.image.layout.isWindows ? WINDOWS : LINUX)[failure];

export const c11: Dialect = (_, failure) => (failure === 'busy' ? 1 : failure === 'timedOut' ? 4 : 2);
