import { grown } from '../support/arrays';
import { ActivityHeap } from './activity-heap';

/** A variable times two, plus one when negated. */
export type Literal = number;

const NO_CLAUSE = 0;
const RESTART_UNIT = 100;
/** A clause is its length, a link for each of its two watched literals, and then its literals, those two first. */
const LINKS = 1;
const LITERALS = 3;

/**
 * An incremental conflict-driven SAT solver. Its clauses define gates, so they can always be satisfied, and a
 * query is a set of assumptions. Each query touches only the variables in its cone: any assignment of those
 * extends to the other gates.
 */
export class Cdcl {
  variableCount = 0;
  learned = 0;
  private clauses: Int32Array = new Int32Array(1 << 14);
  private clausesEnd = 1;
  /** For each literal, the first in a linked list of the clauses that watch it. */
  private watches: Int32Array = new Int32Array(0);
  /** For each literal: 1 true, -1 false, 0 unassigned. */
  private values: Int32Array = new Int32Array(0);
  private levels: Int32Array = new Int32Array(0);
  private reasons: Int32Array = new Int32Array(0);
  /** For each variable, the sign bit of the literal to try first. */
  private phases: Int32Array = new Int32Array(0);
  private seen: Int32Array = new Int32Array(0);
  private coneMarks: Int32Array = new Int32Array(0);
  private coneMark = 0;
  private trail: Int32Array = new Int32Array(0);
  private assigned = 0;
  private propagated = 0;
  private readonly levelStarts: number[] = [];
  private readonly order = new ActivityHeap();

  addVariable(): number {
    if (this.variableCount === this.levels.length) {
      const room = Math.max(this.variableCount * 4, 1024);
      this.watches = grown(this.watches, room * 2);
      this.values = grown(this.values, room * 2);
      this.levels = grown(this.levels, room);
      this.reasons = grown(this.reasons, room);
      this.phases = grown(this.phases, room);
      this.seen = grown(this.seen, room);
      this.coneMarks = grown(this.coneMarks, room);
      this.trail = grown(this.trail, room);
      this.order.makeRoom(room);
    }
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
      this.backtrack(0, answer === undefined);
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
        levelStarts.push(this.assigned);
        for (const literal of assumptions) {
          if (values[literal] < 0) return false;
          if (values[literal] === 0) this.assign(literal, NO_CLAUSE);
        }
      } else {
        let variable = this.order.pop();
        while (variable >= 0 && values[variable * 2] !== 0) variable = this.order.pop();
        if (variable < 0) return true;
        levelStarts.push(this.assigned);
        this.assign(variable * 2 + this.phases[variable], NO_CLAUSE);
      }
    }
  }

  private assign(literal: Literal, reason: number): void {
    this.values[literal] = 1;
    this.values[literal ^ 1] = -1;
    this.levels[literal >> 1] = this.levelStarts.length;
    this.reasons[literal >> 1] = reason;
    this.trail[this.assigned++] = literal;
  }

  private attach(literals: Literal[], length: number): number {
    const clause = this.clausesEnd;
    this.clausesEnd += LITERALS + length;
    if (this.clausesEnd > this.clauses.length) this.clauses = grown(this.clauses, this.clausesEnd * 4);
    const { clauses, watches } = this;
    clauses[clause] = length;
    for (let i = 0; i < length; i++) clauses[clause + LITERALS + i] = literals[i];
    for (let i = 0; i < 2; i++) {
      clauses[clause + LINKS + i] = watches[literals[i]];
      watches[literals[i]] = clause;
    }
    return clause;
  }

  private propagate(): number {
    const { clauses, watches, values, trail, coneMarks, coneMark } = this;
    while (this.propagated < this.assigned) {
      const falsified = trail[this.propagated++] ^ 1;
      // Where in `clauses` the link to the current clause is, or -1 while it heads the list.
      let link = -1;
      for (let clause = watches[falsified], next = 0; clause !== NO_CLAUSE; clause = next) {
        const first = clause + LITERALS;
        const side = clauses[first] === falsified ? 0 : 1;
        const partner = clauses[first + 1 - side];
        next = clauses[clause + LINKS + side];
        // A clause with a variable outside the cone belongs to a gate that this query does not use.
        if (values[partner] <= 0 && coneMarks[partner >> 1] === coneMark) {
          const end = first + clauses[clause];
          let other = first + 2;
          while (other < end && values[clauses[other]] < 0) other++;
          if (other < end) {
            const replacement = (clauses[first + side] = clauses[other]);
            clauses[other] = falsified;
            clauses[clause + LINKS + side] = watches[replacement];
            watches[replacement] = clause;
            if (link < 0) watches[falsified] = next;
            else clauses[link] = next;
            continue;
          }
          if (values[partner] < 0) return clause;
          this.assign(partner, clause);
        }
        link = clause + LINKS + side;
      }
    }
    return NO_CLAUSE;
  }

  /** Learns the clause at the first unique implication point, and jumps back to where it propagates. */
  private learn(conflict: number): void {
    const { clauses, levels, seen, trail } = this;
    const found: Literal[] = [];
    let pivot = -1;
    let index = this.assigned;
    for (let clause = conflict, open = 0; ; clause = this.reasons[pivot >> 1]) {
      for (let i = clause + LITERALS, end = i + clauses[clause]; i < end; i++) {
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
    for (let i = reason + LITERALS, end = i + this.clauses[reason]; i < end; i++) {
      const variable = this.clauses[i] >> 1;
      if (!this.seen[variable] && this.levels[variable] > 0) return false;
    }
    return true;
  }

  private backtrack(level: number, goesOn = true): void {
    const { trail, levelStarts } = this;
    if (levelStarts.length <= level) return;
    this.propagated = levelStarts[level];
    while (levelStarts.length > level) levelStarts.pop();
    while (this.assigned > this.propagated) {
      const literal = trail[--this.assigned];
      this.values[literal] = this.values[literal ^ 1] = 0;
      this.phases[literal >> 1] = literal & 1;
      if (goesOn) this.order.insert(literal >> 1);
    }
  }
}
