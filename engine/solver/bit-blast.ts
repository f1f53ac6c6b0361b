import type { Concrete } from '../expr/concrete';
import { entryAt } from '../expr/evaluate';
import { Op } from '../expr/op';
import type { Int, LookupTable, Term } from '../expr/term';
import { postorder } from '../expr/walk';
import type { Literal } from './cdcl';
import { Circuit, FALSE, TRUE } from './circuit';

/** The bits of a value, lowest first. */
type Bits = Literal[];

function bitOf(value: Concrete, bit: number): Literal {
  const isSet =
    typeof value === 'number' && bit < 32 ? (value >> bit) & 1 : Number((BigInt(value) >> BigInt(bit)) & 1n);
  return isSet ? TRUE : FALSE;
}

function bitsWhere(width: number, bit: (index: number) => Literal): Bits {
  const bits: Bits = [];
  for (let i = 0; i < width; i++) bits.push(bit(i));
  return bits;
}

function extend(bits: Bits, width: number, fill: Literal): Bits {
  return bitsWhere(width, (i) => (i < bits.length ? bits[i] : fill));
}

function invert(bits: Bits): Bits {
  return bits.map((bit) => bit ^ 1);
}

/** How many low bits a term's bounds leave open. The rest are zero, or copies of the sign. */
function openBits({ low, high, width }: Term): number {
  const magnitude = Math.max(high, -low - 1);
  if (magnitude >= 2 ** 52) return width;
  return Math.min(width, (magnitude === 0 ? 0 : magnitude.toString(2).length) + (low < 0 ? 1 : 0));
}

/** Turns terms into circuits. */
export class BitBlaster {
  readonly circuit = new Circuit();
  private readonly blasted = new Map<Term, Bits>();

  /** The term's bits, or nothing if it holds a float or takes the circuit past `mostGates`. */
  blast(root: Term, mostGates: number): Bits | undefined {
    if (this.blasted.has(root)) return this.blasted.get(root);
    for (const term of postorder([root], (inner) => this.blasted.has(inner))) {
      if (this.blasted.has(term)) continue;
      if (term.op === Op.Float || this.circuit.solver.variableCount > mostGates) return undefined;
      const open = openBits(term);
      const bits = this.translate(term, open).slice(0, open);
      this.blasted.set(term, extend(bits, term.width, term.low < 0 ? bits[open - 1] : FALSE));
    }
    return this.blasted.get(root);
  }

  /** The bit of a table at `index`, as a tree of choices. */
  select(index: Bits, size: number, leaf: (position: number) => Literal): Literal {
    const subtree = (level: number, first: number): Literal => {
      if (level < 0 || first >= size - 1) return leaf(first);
      return this.circuit.choose(index[level], subtree(level - 1, first + 2 ** level), subtree(level - 1, first));
    };
    return subtree(index.length - 1, 0);
  }

  private bits(value: Int, width: number): Bits {
    return typeof value === 'object' ? this.blasted.get(value)! : bitsWhere(width, (i) => bitOf(value, i));
  }

  /** At least the `open` lowest bits of a term. */
  private translate(term: Term, open: number): Bits {
    const { circuit } = this;
    const { op, width, n } = term;
    switch (op) {
      case Op.Variable:
        return bitsWhere(8, () => circuit.input());
      case Op.Not:
        return invert(this.bits(term.a, 1));
      case Op.Ite:
        return this.choose(this.bits(term.a, 1)[0], this.bits(term.b, width).slice(0, open), this.bits(term.c, width));
      case Op.ZExt:
      case Op.SExt: {
        const bits = this.bits(term.a, n);
        return extend(bits, width, op === Op.SExt ? bits[n - 1] : FALSE);
      }
      case Op.Extract:
        return this.bits(term.a, n + width).slice(n, n + width);
      case Op.Concat:
        return this.bits(term.b, n).concat(this.bits(term.a, width - n));
      case Op.Lookup: {
        const table = term.data as LookupTable;
        const index = this.bits(term.a, n);
        return bitsWhere(open, (bit) =>
          this.select(index, table.values.length, (at) => bitOf(entryAt(table, at), bit)),
        );
      }
      case Op.Eq: {
        const b = this.bits(term.b, n);
        return [this.bits(term.a, n).reduce((same, bit, i) => circuit.and(same, circuit.xor(bit, b[i]) ^ 1), TRUE)];
      }
      case Op.Ult:
      case Op.Slt:
        return [this.less(this.bits(term.a, n), this.bits(term.b, n), op === Op.Slt)];
      default:
        return this.arithmetic(op, this.bits(term.a, width), this.bits(term.b, width), open);
    }
  }

  private arithmetic(op: Op, a: Bits, b: Bits, open: number): Bits {
    const { circuit } = this;
    const low = a.slice(0, open);
    switch (op) {
      case Op.And:
        return low.map((bit, i) => circuit.and(bit, b[i]));
      case Op.Or:
        return low.map((bit, i) => circuit.or(bit, b[i]));
      case Op.Xor:
        return low.map((bit, i) => circuit.xor(bit, b[i]));
      case Op.Add:
        return this.add(low, b, FALSE);
      case Op.Sub:
        return this.add(low, invert(b), TRUE);
      case Op.Mul:
        return this.multiply(low, b);
      case Op.UDiv:
      case Op.URem:
        return this.divide(a, b)[op === Op.UDiv ? 0 : 1];
      case Op.SDiv:
      case Op.SRem: {
        const [signA, signB] = [a[a.length - 1], b[b.length - 1]];
        const [quotient, remainder] = this.divide(this.negateIf(signA, a), this.negateIf(signB, b));
        return op === Op.SDiv ? this.negateIf(circuit.xor(signA, signB), quotient) : this.negateIf(signA, remainder);
      }
      default:
        return this.shift(op, a, b);
    }
  }

  private choose(condition: Literal, a: Bits, b: Bits): Bits {
    return a.map((bit, i) => this.circuit.choose(condition, bit, b[i]));
  }

  private less(a: Bits, b: Bits, isSigned: boolean): Literal {
    return a.reduce((below, bit, i) => {
      const flip = isSigned && i === a.length - 1 ? 1 : 0;
      return this.circuit.majority(bit ^ flip ^ 1, b[i] ^ flip, below);
    }, FALSE);
  }

  private add(a: Bits, b: Bits, carry: Literal): Bits {
    return a.map((bit, i) => {
      const sum = this.circuit.xor(this.circuit.xor(bit, b[i]), carry);
      if (i < a.length - 1) carry = this.circuit.majority(bit, b[i], carry);
      return sum;
    });
  }

  private negateIf(condition: Literal, a: Bits): Bits {
    const flipped = a.map((bit) => this.circuit.xor(bit, condition));
    return this.add(flipped, extend([], a.length, FALSE), condition);
  }

  private multiply(a: Bits, b: Bits): Bits {
    let sum = extend([], a.length, FALSE);
    for (let shift = 0; shift < a.length; shift++) {
      if (b[shift] === FALSE) continue;
      const row = a.map((_, i) => (i < shift ? FALSE : this.circuit.and(a[i - shift], b[shift])));
      sum = this.add(sum, row, FALSE);
    }
    return sum;
  }

  /** Long division, giving the quotient and the remainder. */
  private divide(a: Bits, b: Bits): [Bits, Bits] {
    // A constant divisor bounds the remainder, which then needs no more bits than it has.
    const isBounded = b.includes(TRUE);
    const size = isBounded ? b.findLastIndex((bit) => bit !== FALSE) + 1 : b.length;
    const divisor = b.slice(0, size).concat(FALSE);
    const quotient: Bits = a.slice();
    let remainder = extend([], size, FALSE);
    for (let i = a.length - 1; i >= 0; i--) {
      const shifted = [a[i], ...remainder];
      quotient[i] = this.less(shifted, divisor, false) ^ 1;
      const kept = shifted.slice(0, size);
      remainder = this.choose(quotient[i], this.add(kept, invert(divisor), TRUE), kept);
    }
    return [quotient, extend(remainder, a.length, FALSE)];
  }

  private shift(op: Op, a: Bits, count: Bits): Bits {
    const fill = op === Op.AShr ? a[a.length - 1] : FALSE;
    return count.reduce((bits, bit, level) => {
      if (bit === FALSE) return bits;
      const step = op === Op.Shl ? -(2 ** level) : 2 ** level;
      const moved = bits.map((_, i) => (i + step >= 0 && i + step < bits.length ? bits[i + step] : fill));
      return this.choose(bit, moved, bits);
    }, a);
  }
}
