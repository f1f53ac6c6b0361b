// Vector clocks, which say what happens before what.

/** For each thread, by its number, the last of its periods that is known to be over. */
export type Clock = readonly number[];

export function timeOf(clock: Clock, thread: number): number {
  return thread < clock.length ? clock[thread] : 0;
}

export function merged(a: Clock, b: Clock): Clock {
  return a.length < b.length ? merged(b, a) : a.map((time, thread) => Math.max(time, timeOf(b, thread)));
}

export function advanced(clock: Clock, thread: number): Clock {
  const next = clock.slice();
  while (next.length <= thread) next.push(0);
  next[thread]++;
  return next;
}
