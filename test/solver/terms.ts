// Seeded random terms, each built twice: through the simplifier, and verbatim as the oracle's copy.
import { binary, concat, extract, ite, joinBytes, lookup, lookupTable, not, resize } from '../../engine/expr/build';
import { compare } from '../../engine/expr/compare';
import { maxSigned, minSigned, wrap } from '../../engine/expr/concrete';
import { Op } from '../../engine/expr/op';
import { intern, variable } from '../../engine/expr/term';
import { Z3Rung } from '../../engine/solver/z3';
import { ByteSet } from '../../engine/solver/byte-set';

export const PATIENT = { queryTime: 30_000, shouldStop: () => false };
export const z3 = new Z3Rung(PATIENT);

const EASY = [Op.Add, Op.Add, Op.Sub, Op.And, Op.Or, Op.Xor, Op.Shl, Op.LShr, Op.AShr];
const HARD = [Op.Mul, Op.Mul, Op.UDiv, Op.SDiv, Op.URem, Op.SRem];

export class Dice {
  constructor(private state: number) {}

  below(count) {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % count;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  byte() {
    return this.below(2) ? this.below(256) : this.pick([0, 1, 2, 127, 128, 255]);
  }

  constant(width) {
    const power = 1n << BigInt(this.below(width));
    const wide = (BigInt(this.below(2 ** 30)) << 40n) ^ BigInt(this.below(2 ** 30));
    return wrap(
      width,
      this.pick([
        0,
        1,
        -1,
        this.below(12),
        this.below(300),
        -this.below(300),
        power,
        power - 1n,
        -power,
        wide,
        minSigned(width),
        maxSigned(width),
      ]),
    );
  }
}

export class TermMaker {
  /** `widths` must include 8. */
  constructor(
    readonly dice: Dice,
    readonly variables: number,
    private readonly widths: number[],
  ) {}

  /** `{ raw, simple }` for a term of this width. */
  term(width, depth) {
    const { dice } = this;
    const node = (op, [a, b, c], n, simple, data = undefined) => ({
      raw: intern(op, width, a.raw, b?.raw ?? 0, c?.raw ?? 0, n, data),
      simple,
    });
    const inner = (bits) => this.term(bits, depth - 1);
    const operand = (bits) => (dice.below(2) ? inner(bits) : both(dice.constant(bits)));
    const pair = (bits) => (dice.below(4) ? [inner(bits), operand(bits)] : [operand(bits), inner(bits)]);
    const choice = depth <= 0 ? -1 : dice.below(10);

    if (width === 1 && choice < 6) {
      const [op, bits] = [dice.pick([Op.Eq, Op.Ult, Op.Slt]), dice.pick(this.widths)];
      const [a, b] = pair(bits);
      return node(op, [a, b], bits, compare(op, bits, a.simple, b.simple));
    }
    if (width === 1 && choice === 6) {
      const a = inner(1);
      return node(Op.Not, [a], 0, not(a.simple));
    }
    if (choice < 0 && width === 8) return both(variable(dice.below(this.variables)));
    if (choice < 0 && width === 16 && dice.below(2)) return both(joinBytes([variable(0), variable(1)]));
    if (choice === 7) {
      const [test, a, b] = [inner(1), operand(width), operand(width)];
      return node(Op.Ite, [test, a, b], 0, ite(width, test.simple, a.simple, b.simple));
    }
    if (choice === 6 && width > 8 && dice.below(2)) {
      const [high, low] = [operand(width - 8), inner(8)];
      return node(Op.Concat, [high, low], 8, concat(high.simple, width - 8, low.simple, 8));
    }
    if (choice === 6) {
      const table = lookupTable(
        Array.from({ length: 1 + dice.below(20) }, () => dice.constant(width)),
        'table',
      );
      const index = inner(8);
      return node(Op.Lookup, [index], 8, lookup(width, table, index.simple, 8), table);
    }
    const from = choice < 0 ? 8 : dice.pick(this.widths);
    if (choice < 3 && from !== width) {
      const a = inner(from);
      const [low, isSigned] = [dice.below(2) ? 0 : dice.below(Math.max(from - width, 0) + 1), dice.below(2) === 1];
      if (from > width) return node(Op.Extract, [a], low, extract(a.simple, low, width));
      return node(isSigned ? Op.SExt : Op.ZExt, [a], from, resize(a.simple, from, width, isSigned));
    }
    const op = dice.pick(dice.below(3) ? EASY : HARD);
    const [a, b] = pair(width);
    return node(op, [a, b], 0, binary(op, width, a.simple, b.simple));
  }
}

function both(value) {
  return { raw: value, simple: value };
}

export function queryOf(constraints, domains, values = domains.map((domain) => domain.first())) {
  return { constraints, bytes: new Map(domains.map((domain, i) => [i, { variable: i, domain, value: values[i] }])) };
}

export const anyBytes = (count) => Array.from({ length: count }, () => ByteSet.ALL);
export const pinned = (values) => values.map((value) => ByteSet.where((byte) => byte === value));

/** A verbatim `a != b`. */
export function differ(width, a, b) {
  return intern(Op.Not, 1, intern(Op.Eq, 1, a, b, 0, width), 0, 0, 0);
}
