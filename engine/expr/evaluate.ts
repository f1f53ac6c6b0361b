import { type Concrete, concatBits, extractBits, fold, signed, unsigned, wrap } from './concrete';
import type { FloatOperation } from './float';
import { Op } from './op';
import type { Int, LookupTable, Term } from './term';
import { postorder } from './walk';

/** Gives each input byte a value from 0 to 255. */
export type Assignment = (variable: number) => number;

/** What unset bits read as where a value is needed. KLEE uses the same pattern. */
export function filler(width: number): Concrete {
  return wrap(width, BigInt('0x' + 'ab'.repeat(Math.ceil(width / 8))));
}

export function entryAt(table: LookupTable, index: Concrete): Concrete {
  return table.values[Math.min(Number(index), table.values.length - 1)];
}

/** The value of a term other than a variable, given the values of its operands. */
export function apply(term: Term, a: Concrete, b: Concrete, c: Concrete): Concrete {
  const { op, width, n } = term;
  switch (op) {
    case Op.Unset:
      return filler(width);
    case Op.Not:
      return a === 0 ? 1 : 0;
    case Op.Ite:
      return a === 0 ? c : b;
    case Op.ZExt:
      return wrap(width, unsigned(n, a));
    case Op.SExt:
      return signed(n, a);
    case Op.Extract:
      return extractBits(a, n, width);
    case Op.Concat:
      return concatBits(width, a, b, n);
    case Op.Lookup:
      return entryAt(term.data as LookupTable, unsigned(n, a));
    case Op.Float:
      return (term.data as FloatOperation).apply(a, b);
    case Op.Eq:
    case Op.Ult:
    case Op.Slt:
      return fold(op, n, a, b);
    default:
      return fold(op, width, a, b);
  }
}

export function evaluateAll(roots: readonly Int[], assignment: Assignment): Concrete[] {
  const values: Concrete[] = [];
  const valueOf = (value: Int): Concrete => (typeof value === 'object' ? values[value.position] : value);
  for (const term of postorder(roots)) {
    if (term.op === Op.Variable) values.push((assignment(term.n) << 24) >> 24);
    else values.push(apply(term, valueOf(term.a), valueOf(term.b), valueOf(term.c)));
  }
  return roots.map(valueOf);
}

export function evaluate(value: Int, assignment: Assignment): Concrete {
  return typeof value === 'object' ? evaluateAll([value], assignment)[0] : value;
}

const EVERY_BYTE: Concrete[] = Array.from({ length: 256 }, (_, byte) => (byte << 24) >> 24);

/** The value of a term over one input byte, for each of that byte's 256 values. */
export function valuesByByte(root: Term): Concrete[] {
  const at = (value: Int, byte: number): Concrete => (typeof value === 'object' ? value.byByte![byte] : value);
  for (const term of postorder([root], (inner) => inner.byByte !== undefined)) {
    term.byByte ??=
      term.op === Op.Variable
        ? EVERY_BYTE
        : EVERY_BYTE.map((_, byte) => apply(term, at(term.a, byte), at(term.b, byte), at(term.c, byte)));
  }
  return root.byByte!;
}
