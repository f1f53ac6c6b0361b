// Vector clocks, which say what happens before what.

/** For each thread, by its number, the last of its periods that is known to be over. */
export type Clock = readonly number[];

export function timeOf(clock: Clock, thread: number): number {
  return thread < clock.length ? clock[thread] : 0;
}

export function merged(a: Clock, b: Clock): Clock {
  return Array.from({ length: Math.max(a.length, b.length) }, (_, i) => Math.max(timeOf(a, i), timeOf(b, i)));
}

export function advanced(clock: Clock, thread: number): Clock {
  return Array.from({ length: Math.max(clock.length, thread + 1) }, (_, i) => timeOf(clock, i) + Number(i === thread));
}
