import type { Site } from '../exec/routine';
import type { Decision } from '../exec/state';

/** How far back along a path to look for the last decision at the same site. */
const REACH = 256;

/** Tells the sides of a site apart, with small numbers. */
export function sideOf({ target, holds }: Decision): number {
  return target * 2 + Number(holds);
}

/** The most times in a row that any path has taken each side of each branch. */
export class Records {
  private readonly longest = new Map<Site, number[]>();

  /** Whether a decision sets a new record, as the first to take a side or the furthest into a loop does. */
  isSetBy(decision: Decision): boolean {
    const { site } = decision;
    const side = sideOf(decision);
    let streak = 0;
    for (let each: Decision | undefined = decision, gap = 0; each && gap < REACH; each = each.previous, gap++) {
      if (each.site !== site) continue;
      if (sideOf(each) !== side) break;
      if (each.streak > 0) {
        streak += each.streak;
        break;
      }
      streak++;
      gap = 0;
    }
    decision.streak = streak;

    const longest = this.longest.get(site) ?? [];
    this.longest.set(site, longest);
    if (streak <= (longest[side] ?? 0)) return false;
    longest[side] = streak;
    return true;
  }
}
