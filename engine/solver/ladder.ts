import { GuessRung } from './guess';
import { IntervalRung } from './intervals';
import { OrderRung } from './order';
import type { Patience, Rung } from './query';
import { SatRung } from './sat';
import { Z3Rung } from './z3';

/** The rungs that need no time to start, cheapest first. */
export function quickRungs(patience: Patience): Rung[] {
  const intervals = new IntervalRung();
  return [new OrderRung(), intervals, new SatRung(patience, (work) => intervals.compareWith(work))];
}

export function allRungs(patience: Patience): Rung[] {
  return [...quickRungs(patience), new GuessRung(), new Z3Rung(patience)];
}
