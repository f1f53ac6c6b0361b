import { apply } from '../expr/evaluate';
import { bounds, highOf, lowOf, narrow } from '../expr/interval';
import { Op } from '../expr/op';
import type { Int, Term } from '../expr/term';
import { postorder } from '../expr/walk';
import { type Answer, type Model, type Query, type Rung, satisfies } from './query';

const LEAST_BOXES = 8;
const FIRST_BOXES = 200;
const MOST_BOXES = 4000;
const MOST_SKIPPED = 16;

/**
 * Branch and prune: bounds every term over a box of input values, drops boxes where a constraint must fail,
 * and halves the rest. It suits arithmetic on parsed digits, and is hopeless on hashes. So it may spend about
 * what the next rung has lately needed, and is skipped more often the longer it fails.
 */
export class IntervalRung implements Rung {
  private budget = FIRST_BOXES;
  private failuresInARow = 0;
  private toSkip = 0;
  private lastSize = 1;

  solve(query: Query): Answer {
    if (this.toSkip-- > 0) return 'unknown';
    const search = new BoxSearch(query, this.budget);
    const answer = search.run();
    this.lastSize = search.terms.length;
    this.failuresInARow = answer === 'unknown' ? this.failuresInARow + 1 : 0;
    this.toSkip = Math.min(this.failuresInARow >> 2, MOST_SKIPPED);
    // Costly successes also shrink the budget, so that the next rung gets a chance to show that it is cheaper.
    if (answer !== 'unknown' && search.boxes > LEAST_BOXES) this.budget = Math.max(this.budget * 0.99, LEAST_BOXES);
    return answer;
  }

  /** Takes what the next rung spent on a query, in units of bounding one term. */
  compareWith(work: number): void {
    const boxes = work / this.lastSize / (1 + this.failuresInARow / 4);
    this.budget = Math.min(Math.max(this.budget * 0.6 + boxes * 0.4, LEAST_BOXES), MOST_BOXES);
  }
}

/** The part of a byte's domain that a box keeps: `members[first]` to `members[last]`. */
interface Extent {
  position: number;
  members: number[];
  hint: number;
  first: number;
  last: number;
}

class BoxSearch {
  boxes = 0;
  readonly terms: Term[];
  /** Where each term's three operands are in `low` and `high`, which hold the constants after the terms. */
  private readonly operands: number[] = [];
  private readonly low: number[] = [];
  private readonly high: number[] = [];
  private readonly weight: number[];
  /** For each term a bit for each byte below it, and the bits of the bytes that moved since the last box. */
  private readonly below: number[] = [];
  private moved = -1;
  private readonly roots: number[];
  private readonly extents: Extent[] = [];

  constructor(
    private readonly query: Query,
    private readonly budget: number,
  ) {
    this.terms = postorder(query.constraints);
    this.roots = query.constraints.map(({ position }) => position);
    this.weight = this.terms.map(() => 0.5);
    const maskOf = (value: Int): number => (typeof value === 'object' ? this.below[value.position] : 0);
    for (const term of this.terms) {
      this.low.push(term.low);
      this.high.push(term.high);
      this.below.push(
        term.op === Op.Variable ? 1 << this.extents.length : maskOf(term.a) | maskOf(term.b) | maskOf(term.c),
      );
      if (term.op !== Op.Variable) continue;
      const { domain, value } = query.bytes.get(term.n)!;
      const members = domain.signedMembers();
      this.extents.push({
        position: term.position,
        members,
        hint: (value << 24) >> 24,
        first: 0,
        last: members.length - 1,
      });
    }
    const place = (value: Int): number => {
      if (typeof value === 'object') return value.position;
      this.low.push(lowOf(value));
      return this.high.push(highOf(value)) - 1;
    };
    for (const { a, b, c } of this.terms) this.operands.push(place(a), place(b), place(c));
  }

  run(): Answer {
    if (++this.boxes > this.budget) return 'unknown';
    this.bound();
    let open = -1;
    for (const root of this.roots) {
      if (this.high[root] === 0) return 'unsat';
      if (this.low[root] === 0) open = root;
    }
    if (open < 0) return this.model();

    const extent = this.widest(open);
    if (!extent) return this.tryCorner();
    const { members, first, last, hint } = extent;
    // Bounds are poor across the change of sign, so that is the first cut.
    const middle =
      members[first] < 0 && members[last] >= 0 ? members.findIndex((m) => m >= 0) - 1 : (first + last) >> 1;
    let answer: Answer = 'unsat';
    for (let half = 0; half < 2 && answer === 'unsat'; half++) {
      const isLower = (half === 0) === hint <= members[middle];
      extent.first = isLower ? first : middle + 1;
      extent.last = isLower ? middle : last;
      this.moved |= this.below[extent.position];
      answer = this.run();
    }
    this.moved |= this.below[extent.position];
    extent.first = first;
    extent.last = last;
    return answer;
  }

  private bound(): void {
    const { terms, operands, low, high, below, moved } = this;
    this.moved = 0;
    for (const { position, members, first, last } of this.extents) {
      low[position] = members[first];
      high[position] = members[last];
    }
    for (let i = 0; i < terms.length; i++) {
      const term = terms[i];
      if ((below[i] & moved) === 0 || term.op === Op.Variable) continue;
      const a = operands[i * 3];
      const b = operands[i * 3 + 1];
      const c = operands[i * 3 + 2];
      narrow(term, low[a], high[a], low[b], high[b], low[c], high[c]);
      if (bounds[0] !== bounds[1] && low[a] === high[a] && low[b] === high[b] && low[c] === high[c]) {
        const value = apply(term, low[a], low[b], low[c]);
        low[i] = lowOf(value);
        high[i] = highOf(value);
      } else {
        low[i] = bounds[0];
        high[i] = bounds[1];
      }
    }
  }

  /** The byte whose range most widens the terms of an unsettled constraint. */
  private widest(root: number): Extent | undefined {
    const { terms, operands, low, high, weight } = this;
    weight.fill(0);
    weight[root] = 1;
    const size = (at: number): number => Math.min(Math.max(-low[at], high[at], 1), 2 ** 64);
    for (let i = root; i >= 0; i--) {
      if (weight[i] === 0 || low[i] === high[i]) continue;
      const { op, n } = terms[i];
      const a = operands[i * 3];
      const b = operands[i * 3 + 1];
      const c = operands[i * 3 + 2];
      let scale = 1;
      if (op === Op.Mul) scale = size(b);
      else if (op === Op.Concat) scale = 2 ** n;
      else if (op === Op.Shl) scale = 2 ** Math.min(size(b), 64);
      else if (op === Op.Ite) scale = 256 * size(i);
      if (a < i) weight[a] += weight[i] * scale;
      if (b < i && !(op === Op.Ite && high[a] === 0)) weight[b] += weight[i] * (op === Op.Mul ? size(a) : 1);
      if (c < i && low[a] !== 1) weight[c] += weight[i];
    }
    let best: Extent | undefined;
    let bestSpread = 0;
    for (const extent of this.extents) {
      const spread = weight[extent.position] * (high[extent.position] - low[extent.position]);
      if (spread > bestSpread) {
        best = extent;
        bestSpread = spread;
      }
    }
    return best;
  }

  /** For a constraint that stays open with its bytes fixed, because its values are too wide for doubles. */
  private tryCorner(): Answer {
    const model = this.model();
    return satisfies(this.query, model) ? model : 'unknown';
  }

  private model(): Model {
    const model: Model = new Map();
    for (const { position, members, hint, first, last } of this.extents) {
      model.set(this.terms[position].n, Math.min(Math.max(hint, members[first]), members[last]) & 255);
    }
    return model;
  }
}
