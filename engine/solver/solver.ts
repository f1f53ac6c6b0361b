import { not } from '../expr/build';
import { evaluate } from '../expr/evaluate';
import type { Term } from '../expr/term';
import { variablesOf } from '../expr/walk';
import { type Constraints, Group } from './constraints';
import { allRungs } from './ladder';
import { draftGroups, narrowByte } from './narrowing';
import { type Answer, type Model, type Patience, type Query, type Rung, satisfies } from './query';
import { reduce } from './reduce';

/** The groups to adopt for one side of a condition, or nothing where no input is known to take it. */
export type Side = readonly Group[] | undefined;

export interface Split {
  readonly whenTrue: Side;
  readonly whenFalse: Side;
  /** The side that the path's model takes. It is always feasible. */
  readonly expected: boolean;
  /** No rung could decide the other side. It is missing, but that does not mean impossible. */
  readonly undecided: boolean;
}

interface CacheEntry extends Split {
  readonly condition: Term;
  readonly groups: readonly Group[];
}

const CACHE_SIZE = 1 << 15;
const UNCHANGED: readonly Group[] = [];
const NO_CHANGES: Model = new Map();

/** Decides which ways a condition can go on a path: by the cache, the byte domains, and then the rungs. */
export class Solver {
  /** How many questions got past the cache and the domains. */
  queries = 0;
  private readonly cache = new Array<CacheEntry | undefined>(CACHE_SIZE).fill(undefined);

  constructor(
    patience: Patience,
    private readonly rungs: Rung[] = allRungs(patience),
  ) {}

  split(constraints: Constraints, condition: Term): Split {
    if (condition.variable < 0) return this.splitMany(constraints, condition);
    const group = constraints.groupOf(condition.variable);
    const slot = Math.imul(Math.imul(condition.id, 0x9e3779b1) + group.id, 0x85ebca6b) >>> 17;
    const cached = this.cache[slot];
    if (cached !== undefined && cached.condition === condition && cached.groups[0] === group) return cached;
    return (this.cache[slot] = this.splitByte(constraints, condition, group));
  }

  private splitByte(constraints: Constraints, condition: Term, group: Group): CacheEntry {
    const byte = group.byte(condition.variable);
    const inside = narrowByte(byte, condition, true);
    const outside = narrowByte(byte, condition, false);
    if (!inside || !outside) return entry(condition, [group], !outside, UNCHANGED, undefined, false);
    if (group.bytes.length > 1) return this.splitBoth(constraints, condition, [group], condition);
    const [kept, other] = inside.value === byte.value ? [inside, outside] : [outside, inside];
    const sides = [new Group([kept], group.constraints), new Group([other], group.constraints)];
    return entry(condition, [group], kept === inside, [sides[0]], [sides[1]], false);
  }

  private splitMany(constraints: Constraints, condition: Term): CacheEntry {
    const variables = variablesOf(condition);
    const groups: Group[] = [];
    let hash = Math.imul(condition.id, 0x9e3779b1);
    for (let i = 0; i < variables.length; i++) {
      const group = constraints.groupOf(variables[i]);
      groups.push(group);
      hash = Math.imul((hash ^ (hash >>> 15)) + group.id, 0x85ebca6b);
    }
    const cached = this.cache[hash >>> 17];
    if (cached !== undefined && cached.condition === condition && areSame(cached.groups, groups)) return cached;

    const reduced = reduce(constraints, condition);
    if (typeof reduced !== 'object')
      return (this.cache[hash >>> 17] = entry(condition, groups, reduced === 1, UNCHANGED, undefined, false));
    // Paths that differ only in what has been folded away share the answer to what is left.
    const isSmaller = variablesOf(reduced).length < variables.length;
    const { whenTrue, whenFalse, expected, undecided } = isSmaller
      ? this.split(constraints, reduced)
      : this.splitBoth(constraints, condition, groups, reduced);
    return (this.cache[hash >>> 17] = { condition, groups, whenTrue, whenFalse, expected, undecided });
  }

  private splitBoth(constraints: Constraints, key: Term, groups: Group[], condition: Term): CacheEntry {
    const expected = evaluate(condition, constraints.model()) === 1;
    const [holds, fails] = expected ? [condition, not(condition) as Term] : [not(condition) as Term, condition];
    const other = this.assume(constraints, fails);
    if (other === 'unsat') return entry(key, groups, expected, UNCHANGED, undefined, false);
    const kept = draftGroups(constraints, holds)!.flatMap((draft) => finish(draft, NO_CHANGES));
    return entry(key, groups, expected, kept, other === 'unknown' ? undefined : other, other === 'unknown');
  }

  private assume(constraints: Constraints, condition: Term): Group[] | 'unsat' | 'unknown' {
    const drafts = draftGroups(constraints, condition);
    if (!drafts) return 'unsat';
    const groups: Group[] = [];
    for (const draft of drafts) {
      const answer = this.solve(draft);
      if (typeof answer === 'string') return answer;
      groups.push(...finish(draft, answer));
    }
    return groups;
  }

  private solve(query: Query): Answer {
    if (satisfies(query, NO_CHANGES)) return NO_CHANGES;
    this.queries++;
    for (const rung of this.rungs) {
      const answer = rung.solve(query);
      if (answer !== 'unknown') return answer;
    }
    return 'unknown';
  }
}

function areSame(a: readonly Group[], b: readonly Group[]): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function entry(
  condition: Term,
  groups: readonly Group[],
  expected: boolean,
  kept: Side,
  other: Side,
  undecided: boolean,
): CacheEntry {
  return {
    condition,
    groups,
    whenTrue: expected ? kept : other,
    whenFalse: expected ? other : kept,
    expected,
    undecided,
  };
}

function finish({ bytes, constraints }: Query, model: Model): Group[] {
  const solved = [];
  for (const byte of bytes.values()) {
    const value = model.get(byte.variable) ?? byte.value;
    solved.push(value === byte.value ? byte : { variable: byte.variable, domain: byte.domain, value });
  }
  return constraints.length > 0
    ? [new Group(solved, constraints)]
    : solved.map((byte) => new Group([byte], constraints));
}
