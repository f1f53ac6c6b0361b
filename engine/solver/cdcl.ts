import { ActivityHeap } from './activity-heap';

/** A variable times two, plus one when negated. */
export type Literal = number;

const NO_CLAUSE = -1;
const RESTART_UNIT = 100;

/**
 * An incremental conflict-driven SAT solver. Its clauses define gates, so they can always be satisfied, and a
 * query is a set of assumptions. Each query touches only the variables in its cone: any assignment of those
 * extends to the other gates.
 */
export class Cdcl {
  variableCount = 0;
  learned = 0;
  /** Each clause is its length and then its literals, of which the first two are watched. */
  private readonly clauses: number[] = [];
  /** For each literal, pairs of a clause that watches it and another literal of that clause. */
  private readonly watches: number[][] = [];
  /** For each literal: 1 true, -1 false, 0 unassigned. */
  private readonly values: number[] = [];
  private readonly levels: number[] = [];
  private readonly reasons: number[] = [];
  /** For each variable, the sign bit of the literal to try first. */
  private readonly phases: number[] = [];
  private readonly seen: number[] = [];
  private readonly coneMarks: number[] = [];
  private coneMark = 0;
  private readonly trail: Literal[] = [];
  private readonly levelStarts: number[] = [];
  private propagated = 0;
  private readonly order = new ActivityHeap();

  addVariable(): number {
    this.watches.push([], []);
    this.values.push(0, 0);
    this.levels.push(0);
    this.reasons.push(NO_CLAUSE);
    this.phases.push(1);
    this.seen.push(0);
    this.coneMarks.push(0);
    this.order.addVariable();
    return this.variableCount++;
  }

  /** Adds a clause of distinct variables, between queries. */
  addClause(literals: Literal[]): void {
    let kept = 0;
    for (const literal of literals) {
      if (this.values[literal] > 0) return;
      if (this.values[literal] === 0) literals[kept++] = literal;
    }
    if (kept === 1) this.assign(literals[0], NO_CLAUSE);
    else this.attach(literals, kept);
  }

  prefer(literal: Literal): void {
    this.phases[literal >> 1] = literal & 1;
  }

  /** After a satisfiable query, a literal's value in the model. Before one, the value that it will try first. */
  isTrue(literal: Literal): boolean {
    const value = this.values[literal];
    return value !== 0 ? value > 0 : this.phases[literal >> 1] === (literal & 1);
  }

  /** Whether the assumptions can hold together, or nothing once `mayContinue` refuses a restart. */
  solve(assumptions: Literal[], cone: number[], mayContinue: (conflicts: number) => boolean): boolean | undefined {
    this.coneMark++;
    for (const variable of cone) this.coneMarks[variable] = this.coneMark;
    this.order.reset(cone);
    let answer: boolean | undefined;
    for (let round = 1, conflicts = 0; answer === undefined && mayContinue(conflicts); round++) {
      const budget = RESTART_UNIT * (round & -round);
      answer = this.search(assumptions, budget);
      this.backtrack(0);
      conflicts += budget;
    }
    return answer;
  }

  private search(assumptions: Literal[], budget: number): boolean | undefined {
    const { values, levelStarts } = this;
    for (;;) {
      const conflict = this.propagate();
      if (conflict !== NO_CLAUSE) {
        // All assumptions share level one, so a conflict there refutes them.
        if (levelStarts.length <= 1) return false;
        this.learn(conflict);
        if (--budget === 0) return undefined;
      } else if (levelStarts.length === 0) {
        levelStarts.push(this.trail.length);
        for (const literal of assumptions) {
          if (values[literal] < 0) return false;
          if (values[literal] === 0) this.assign(literal, NO_CLAUSE);
        }
      } else {
        let variable = this.order.pop();
        while (variable >= 0 && values[variable * 2] !== 0) variable = this.order.pop();
        if (variable < 0) return true;
        levelStarts.push(this.trail.length);
        this.assign(variable * 2 + this.phases[variable], NO_CLAUSE);
      }
    }
  }

  private assign(literal: Literal, reason: number): void {
    this.values[literal] = 1;
    this.values[literal ^ 1] = -1;
    this.levels[literal >> 1] = this.levelStarts.length;
    this.reasons[literal >> 1] = reason;
    this.trail.push(literal);
  }

  private attach(literals: Literal[], length: number): number {
    const clause = this.clauses.length;
    this.clauses.push(length);
    for (let i = 0; i < length; i++) this.clauses.push(literals[i]);
    this.watches[literals[0]].push(clause, literals[1]);
    this.watches[literals[1]].push(clause, literals[0]);
    return clause;
  }

  private propagate(): number {
    const { clauses, values, trail, coneMarks, coneMark } = this;
    while (this.propagated < trail.length) {
      const falsified = trail[this.propagated++] ^ 1;
      const watching = this.watches[falsified];
      for (let i = watching.length - 2; i >= 0; i -= 2) {
        const blocker = watching[i + 1];
        // A clause with a variable outside the cone belongs to a gate that this query does not use.
        if (values[blocker] > 0 || coneMarks[blocker >> 1] !== coneMark) continue;
        const clause = watching[i];
        const first = clauses[clause + 1] ^ clauses[clause + 2] ^ falsified;
        watching[i + 1] = first;
        if (values[first] > 0 || coneMarks[first >> 1] !== coneMark) continue;
        clauses[clause + 1] = first;
        clauses[clause + 2] = falsified;

        const end = clause + clauses[clause];
        let other = clause + 3;
        while (other <= end && values[clauses[other]] < 0) other++;
        if (other <= end) {
          clauses[clause + 2] = clauses[other];
          clauses[other] = falsified;
          this.watches[clauses[clause + 2]].push(clause, first);
          watching[i + 1] = watching[watching.length - 1];
          watching[i] = watching[watching.length - 2];
          watching.pop();
          watching.pop();
        } else if (values[first] < 0) return clause;
        else this.assign(first, clause);
      }
    }
    return NO_CLAUSE;
  }

  /** Learns the clause at the first unique implication point, and jumps back to where it propagates. */
  private learn(conflict: number): void {
    const { clauses, levels, seen, trail } = this;
    const found: Literal[] = [];
    let pivot = -1;
    let index = trail.length;
    for (let clause = conflict, open = 0; ; clause = this.reasons[pivot >> 1]) {
      for (let i = clause + clauses[clause]; i > clause; i--) {
        const variable = clauses[i] >> 1;
        if (seen[variable] || levels[variable] === 0 || clauses[i] === pivot) continue;
        seen[variable] = 1;
        this.order.bump(variable);
        if (levels[variable] === this.levelStarts.length) open++;
        else found.push(clauses[i]);
      }
      do pivot = trail[--index];
      while (!seen[pivot >> 1]);
      seen[pivot >> 1] = 0;
      if (--open === 0) break;
    }

    const learned = [pivot ^ 1];
    for (const literal of found) {
      if (this.isImplied(literal)) continue;
      learned.push(literal);
      if (levels[literal >> 1] > levels[learned[1] >> 1]) {
        learned[learned.length - 1] = learned[1];
        learned[1] = literal;
      }
    }
    for (const literal of found) seen[literal >> 1] = 0;
    this.order.decay();
    this.learned++;
    this.backtrack(learned.length === 1 ? 0 : levels[learned[1] >> 1]);
    this.assign(learned[0], learned.length === 1 ? NO_CLAUSE : this.attach(learned, learned.length));
  }

  /** Whether the other literals of the clause being learned make this one redundant. */
  private isImplied(literal: Literal): boolean {
    const reason = this.reasons[literal >> 1];
    if (reason === NO_CLAUSE) return false;
    for (let i = reason + this.clauses[reason]; i > reason; i--) {
      const variable = this.clauses[i] >> 1;
      if (!this.seen[variable] && this.levels[variable] > 0) return false;
    }
    return true;
  }

  private backtrack(level: number): void {
    const { trail, levelStarts } = this;
    if (levelStarts.length <= level) return;
    this.propagated = levelStarts[level];
    while (levelStarts.length > level) levelStarts.pop();
    while (trail.length > this.propagated) {
      const literal = trail.pop()!;
      this.values[literal] = this.values[literal ^ 1] = 0;
      this.phases[literal >> 1] = literal & 1;
      this.order.insert(literal >> 1);
    }
  }
}
