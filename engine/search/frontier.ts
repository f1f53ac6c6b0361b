import type { Site } from '../exec/routine';
import type { State } from '../exec/state';
import { Random } from '../support/random';
import { sideOf } from './records';

interface Bucket {
  states: State[];
  turns: number;
}

/**
 * The paths that wait, grouped by the branch and side at which they forked. The group with the fewest turns so
 * far goes next, so that a loop which forks without end cannot starve the code after it.
 */
export class Frontier {
  size = 0;
  private readonly bySite = new Map<Site | undefined, Bucket[]>();
  private readonly waiting = new Set<Bucket>();
  private readonly random = new Random();

  add(state: State): void {
    const site = state.decisions?.site;
    const buckets = this.bySite.get(site) ?? [];
    this.bySite.set(site, buckets);
    const bucket = (buckets[state.decisions ? sideOf(state.decisions) : 0] ??= { states: [], turns: 0 });
    bucket.states.push(state);
    this.waiting.add(bucket);
    this.size++;
  }

  take(): State | undefined {
    let next: Bucket | undefined;
    for (const bucket of this.waiting) if (!next || bucket.turns < next.turns) next = bucket;
    if (!next) return undefined;
    const { states } = next;
    // The newest path is the deepest in its loop, and a random one keeps the search broad.
    const index = next.turns++ % 2 === 0 ? this.random.below(states.length) : states.length - 1;
    const state = states[index];
    states[index] = states[states.length - 1];
    states.pop();
    if (states.length === 0) this.waiting.delete(next);
    this.size--;
    return state;
  }

  all(): State[] {
    return [...this.waiting].flatMap(({ states }) => states);
  }
}
