import { Cdcl, type Literal } from './cdcl';

export const TRUE: Literal = 0;
export const FALSE: Literal = 1;

const enum Gate {
  Input,
  And,
  Xor,
  Choose,
  Majority,
}

const BUCKETS = 1 << 14;

/** Logic gates over a SAT solver's literals. Equal gates are shared, and trivial ones never made. */
export class Circuit {
  readonly solver = new Cdcl();
  /** For each variable: its kind of gate, its three operands, and the next gate in its bucket. */
  private readonly gates: number[] = [];
  private readonly buckets = new Int32Array(BUCKETS);
  private readonly visits: number[] = [];
  private visit = 0;

  constructor() {
    this.solver.addClause([this.input()]);
  }

  input(): Literal {
    return this.addGate(Gate.Input, TRUE, TRUE, TRUE, 0);
  }

  and(a: Literal, b: Literal): Literal {
    if (a > b) return this.and(b, a);
    if (a === TRUE || a === b) return b;
    return a === FALSE || a === (b ^ 1) ? FALSE : this.gate(Gate.And, a, b, TRUE);
  }

  or(a: Literal, b: Literal): Literal {
    return this.and(a ^ 1, b ^ 1) ^ 1;
  }

  xor(a: Literal, b: Literal): Literal {
    if (a > b) return this.xor(b, a);
    if (a <= FALSE) return b ^ a ^ 1;
    const sign = (a ^ b) & 1;
    return a >> 1 === b >> 1 ? FALSE ^ sign : this.gate(Gate.Xor, a & ~1, b & ~1, TRUE) ^ sign;
  }

  choose(condition: Literal, a: Literal, b: Literal): Literal {
    if (condition & 1) return this.choose(condition ^ 1, b, a);
    if (condition === TRUE || a === b) return a;
    if (a === TRUE || a === condition) return this.or(condition, b);
    if (a === FALSE || a === (condition ^ 1)) return this.and(condition ^ 1, b);
    if (b === TRUE || b === (condition ^ 1)) return this.or(condition ^ 1, a);
    if (b === FALSE || b === condition) return this.and(condition, a);
    return a === (b ^ 1) ? this.xor(condition, b) : this.gate(Gate.Choose, condition, a, b);
  }

  majority(a: Literal, b: Literal, c: Literal): Literal {
    if (a > b) return this.majority(b, a, c);
    if (b > c) return this.majority(a, c, b);
    if (a <= FALSE) return a === TRUE ? this.or(b, c) : this.and(b, c);
    if (a >> 1 === b >> 1) return a === b ? a : c;
    if (b >> 1 === c >> 1) return b === c ? b : a;
    return this.gate(Gate.Majority, a, b, c);
  }

  /**
   * The variables that the roots depend on, inputs first. Each gate is set to prefer the value that the
   * inputs' preferred values give it, so the search starts from a consistent guess.
   */
  cone(roots: Literal[]): number[] {
    const { gates, visits, solver } = this;
    const entered = (this.visit += 2);
    const inputs: number[] = [];
    const inner: number[] = [];
    const stack = roots.map((root) => root >> 1);
    visits[0] = entered + 1;
    while (stack.length > 0) {
      const variable = stack[stack.length - 1];
      const at = variable * 5;
      if (visits[variable] < entered) {
        visits[variable] = entered;
        for (let i = 1; i <= 3; i++) if (visits[gates[at + i] >> 1] < entered) stack.push(gates[at + i] >> 1);
        continue;
      }
      stack.pop();
      if (visits[variable] > entered) continue;
      visits[variable] = entered + 1;
      if (gates[at] === Gate.Input) inputs.push(variable);
      else {
        inner.push(variable);
        solver.prefer(variable * 2 + (this.simulate(at) ? 0 : 1));
      }
    }
    return inputs.concat(inner);
  }

  private simulate(at: number): boolean {
    const { gates, solver } = this;
    const a = solver.isTrue(gates[at + 1]);
    const b = solver.isTrue(gates[at + 2]);
    if (gates[at] === Gate.And) return a && b;
    if (gates[at] === Gate.Xor) return a !== b;
    return (gates[at] === Gate.Choose ? a : a === b) ? b : solver.isTrue(gates[at + 3]);
  }

  private addGate(kind: Gate, a: Literal, b: Literal, c: Literal, next: number): Literal {
    this.gates.push(kind, a, b, c, next);
    this.visits.push(0);
    return this.solver.addVariable() * 2;
  }

  private gate(kind: Gate, a: Literal, b: Literal, c: Literal): Literal {
    const { gates } = this;
    const bucket = (Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b) + Math.imul(c + kind, 0xc2b2ae35)) >>> 18;
    for (let variable = this.buckets[bucket]; variable !== 0; variable = gates[variable * 5 + 4]) {
      const at = variable * 5;
      if (gates[at] === kind && gates[at + 1] === a && gates[at + 2] === b && gates[at + 3] === c) return variable * 2;
    }
    const out = this.addGate(kind, a, b, c, this.buckets[bucket]);
    this.buckets[bucket] = out >> 1;
    this.define(kind, out, a, b, c);
    return out;
  }

  private define(kind: Gate, out: Literal, a: Literal, b: Literal, c: Literal): void {
    const { solver } = this;
    if (kind === Gate.And) {
      solver.addClause([out ^ 1, a]);
      solver.addClause([out ^ 1, b]);
      solver.addClause([out, a ^ 1, b ^ 1]);
      return;
    }
    for (let sign = 0; sign < 2; sign++) {
      if (kind === Gate.Majority) {
        solver.addClause([out ^ sign ^ 1, a ^ sign, b ^ sign]);
        solver.addClause([out ^ sign ^ 1, a ^ sign, c ^ sign]);
        solver.addClause([out ^ sign ^ 1, b ^ sign, c ^ sign]);
      } else {
        // An exclusive or chooses between `b` and its negation.
        solver.addClause([out ^ sign ^ 1, a ^ 1, (kind === Gate.Xor ? b ^ 1 : b) ^ sign]);
        solver.addClause([out ^ sign ^ 1, a, (kind === Gate.Xor ? b : c) ^ sign]);
      }
    }
  }
}
