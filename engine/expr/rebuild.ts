import { binary, concat, extract, float, ite, lookup, not, resize } from './build';
import { compare } from './compare';
import type { FloatOperation } from './float';
import { isComparison, Op } from './op';
import type { Int, LookupTable, Term } from './term';

/** The same operation as `term`, on other operands. */
export function rebuild(term: Term, a: Int, b: Int, c: Int): Int {
  if (a === term.a && b === term.b && c === term.c) return term;
  const { op, width, n } = term;
  switch (op) {
    case Op.Not:
      return not(a);
    case Op.Ite:
      return ite(width, a, b, c);
    case Op.ZExt:
    case Op.SExt:
      return resize(a, n, width, op === Op.SExt);
    case Op.Extract:
      return extract(a, n, width);
    case Op.Concat:
      return concat(a, width - n, b, n);
    case Op.Lookup:
      return lookup(width, term.data as LookupTable, a, n);
    case Op.Float:
      return float(term.data as FloatOperation, a, b);
    default:
      return isComparison(op) ? compare(op, n, a, b) : binary(op, width, a, b);
  }
}
