import { type Concrete, unsigned } from '../expr/concrete';
import { evaluateAll } from '../expr/evaluate';
import { isComparison, Op } from '../expr/op';
import type { Int, Term } from '../expr/term';
import { bytesOf } from '../expr/walk';
import { type Answer, type Model, type Query, type Rung, satisfies } from './query';

/** A term that takes part in comparisons, treated as an unknown of its own. */
interface Node {
  term: Term;
  low: bigint;
  high: bigint;
  /** Constants that it differs from. */
  excluded: bigint[];
}

/** `from + gap <= to`. */
interface Edge {
  from: Node;
  to: Node;
  gap: bigint;
}

/**
 * Decides conjunctions of `<`, `<=`, `==` and `!=` between terms and constants, as sorting, searching and
 * string comparison make them. Since it treats terms as unrelated unknowns, a contradiction is real. A
 * solution is checked, and only exists where the terms are plain inputs.
 */
export class OrderRung implements Rung {
  solve(query: Query): Answer {
    const relations = query.constraints.map((term) => (term.op === Op.Not ? (term.a as Term) : term));
    // A contradiction would involve the newest constraint, and a solution needs every term to be a plain input.
    const newest = relations.at(-1)!;
    if (!isComparison(newest.op)) return 'unknown';
    const hasSigned = relations.some(({ op }) => op === Op.Slt);
    const hasUnsigned = relations.some(({ op }) => op === Op.Ult);
    const answer = hasSigned ? new OrderGraph(query, true).solve() : 'unknown';
    return answer === 'unknown' && (hasUnsigned || !hasSigned) ? new OrderGraph(query, false).solve() : answer;
  }
}

class OrderGraph {
  private readonly nodes = new Map<Term, Node>();
  private readonly edges: Edge[] = [];
  private readonly differing: [Node, Node][] = [];

  constructor(
    private readonly query: Query,
    private readonly isSigned: boolean,
  ) {
    for (const constraint of query.constraints) {
      const holds = constraint.op !== Op.Not;
      const { op, a, b, n: width } = holds ? constraint : (constraint.a as Term);
      if (width === 1) continue;
      if (op === (isSigned ? Op.Slt : Op.Ult)) {
        if (holds) this.order(width, a, b, 1n);
        else this.order(width, b, a, 0n);
      } else if (op === Op.Eq && holds) {
        this.order(width, a, b, 0n);
        this.order(width, b, a, 0n);
      } else if (op === Op.Eq) {
        if (typeof b === 'object') this.differing.push([this.node(a as Term), this.node(b)]);
        else this.node(a as Term).excluded.push(this.number(width, b));
      }
    }
  }

  solve(): Answer {
    if (this.nodes.size === 0) return 'unknown';
    const mustBeEqual = ([a, b]: [Node, Node]): boolean => this.reaches(a, b) && this.reaches(b, a);
    if (this.edges.some(({ from, to, gap }) => gap > 0n && this.reaches(to, from))) return 'unsat';
    if (!this.tighten() || this.differing.some(mustBeEqual)) return 'unsat';
    if (this.differing.some(([a, b]) => a.low === a.high && b.low === b.high && a.low === b.low)) return 'unsat';
    return this.findModel();
  }

  private number(width: number, value: Concrete): bigint {
    return BigInt(this.isSigned ? value : unsigned(width, value));
  }

  private node(term: Term): Node {
    let node = this.nodes.get(term);
    if (!node) {
      const low = this.isSigned ? -(1n << BigInt(term.width - 1)) : 0n;
      node = { term, low, high: low + (1n << BigInt(term.width)) - 1n, excluded: [] };
      if ((this.isSigned || term.low >= 0) && Number.isFinite(term.high - term.low)) {
        [node.low, node.high] = [BigInt(term.low), BigInt(term.high)];
      }
      this.nodes.set(term, node);
    }
    return node;
  }

  private order(width: number, a: Int, b: Int, gap: bigint): void {
    if (typeof a !== 'object') this.raise(this.node(b as Term), this.number(width, a) + gap);
    else if (typeof b !== 'object') this.lower(this.node(a), this.number(width, b) - gap);
    else this.edges.push({ from: this.node(a), to: this.node(b), gap });
  }

  private reaches(start: Node, goal: Node): boolean {
    const reached = [start];
    for (const node of reached) {
      for (const { from, to } of this.edges) if (from === node && !reached.includes(to)) reached.push(to);
    }
    return reached.includes(goal);
  }

  private allows(node: Node, value: bigint): boolean {
    if (node.excluded.includes(value)) return false;
    return node.term.op !== Op.Variable || this.query.bytes.get(node.term.n)!.domain.has(Number(value) & 255);
  }

  private raise(node: Node, least: bigint): void {
    if (least > node.low) node.low = least;
    while (node.low <= node.high && !this.allows(node, node.low)) node.low++;
  }

  private lower(node: Node, most: bigint): void {
    if (most < node.high) node.high = most;
    while (node.low <= node.high && !this.allows(node, node.high)) node.high--;
  }

  /** Moves bounds along the edges until they rest. It ends, since no cycle has a gap. */
  private tighten(): boolean {
    for (const node of this.nodes.values()) {
      this.raise(node, node.low);
      this.lower(node, node.high);
      if (node.low > node.high) return false;
    }
    for (let moved = true; moved;) {
      moved = false;
      for (const { from, to, gap } of this.edges) {
        if (from.low + gap <= to.low && to.high - gap >= from.high) continue;
        this.raise(to, from.low + gap);
        this.lower(from, to.high - gap);
        moved = true;
        if (to.low > to.high || from.low > from.high) return false;
      }
    }
    return true;
  }

  private findModel(): Answer {
    const nodes = [...this.nodes.values()];
    const inputs = nodes.map(({ term }) => bytesOf(term));
    if (inputs.includes(undefined)) return 'unknown';

    // Each unknown starts as near its hint as its bounds allow, and pushes up those above it.
    const hints = evaluateAll([...this.nodes.keys()], (variable) => this.query.bytes.get(variable)!.value);
    nodes.forEach((node, i) => {
      const hint = this.number(node.term.width, hints[i]);
      this.raise(node, hint < node.high ? hint : node.high);
    });
    for (let tries = this.differing.length * nodes.length; ; tries--) {
      if (!this.tighten()) return 'unknown';
      const clash = this.differing.find(([a, b]) => a.low === b.low);
      if (!clash) break;
      if (tries === 0) return 'unknown';
      const [a, b] = clash;
      const upper = b.low === b.high || this.reaches(b, a) ? a : b;
      this.raise(upper, upper.low + 1n);
    }

    const model: Model = new Map();
    nodes.forEach(({ low }, i) => {
      inputs[i]!.forEach((variable, byte) => model.set(variable, Number((low >> BigInt(byte * 8)) & 255n)));
    });
    return satisfies(this.query, model) ? model : 'unknown';
  }
}
