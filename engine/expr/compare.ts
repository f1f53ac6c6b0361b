// The constructors of comparisons. They narrow their operands, since the solver's cheap rungs work on
// input bytes and on whole inputs, not on the wider types that C promotes them to.
import { and, binary, ite, make, not, or, resize, same } from './build';
import { type Concrete, fold, maxSigned, minSigned, unsigned, wrap } from './concrete';
import { highOf, lowOf } from './interval';
import { Op } from './op';
import type { Int, Term } from './term';

export function equal(width: number, a: Int, b: Int): Int {
  return compare(Op.Eq, width, a, b);
}

export function notEqual(width: number, a: Int, b: Int): Int {
  return not(compare(Op.Eq, width, a, b));
}

export function less(width: number, a: Int, b: Int, isSigned: boolean): Int {
  return compare(isSigned ? Op.Slt : Op.Ult, width, a, b);
}

export function atMost(width: number, a: Int, b: Int, isSigned: boolean): Int {
  return not(less(width, b, a, isSigned));
}

/** `low <= value <= high`, for signed values. */
export function within(width: number, value: Int, low: Concrete, high: Concrete): Int {
  return and(atMost(width, low, value, true), atMost(width, value, high, true));
}

/** Whether `a op b`, for `Add`, `Sub` or `Mul`, leaves the range of its type. */
export function overflows(op: Op, width: number, a: Int, b: Int, isSigned: boolean): Int {
  const wide = op === Op.Mul ? width * 2 + (isSigned ? 0 : 1) : width + 2;
  const exact = binary(op, wide, resize(a, width, wide, isSigned), resize(b, width, wide, isSigned));
  if (!isSigned) return less(wide, wrap(wide, unsigned(width, -1)), exact, false);
  return not(within(wide, exact, width === 1 ? -1 : minSigned(width), maxSigned(width)));
}

export function compare(op: Op, width: number, a: Int, b: Int): Int {
  if (typeof a !== 'object') {
    if (typeof b !== 'object') return fold(op, width, a, b);
    return againstConstant(op, b, a, op === Op.Eq);
  }
  if (typeof b !== 'object') return againstConstant(op, a, b, true);
  if (same(a, b)) return op === Op.Eq ? 1 : 0;
  if (a.op === b.op && (a.op === Op.ZExt || a.op === Op.SExt)) {
    const inner = Math.max(a.n, b.n);
    const isSigned = a.op === Op.SExt;
    const innerOp = op === Op.Slt && !isSigned ? Op.Ult : op;
    return compare(innerOp, inner, resize(a.a, a.n, inner, isSigned), resize(b.a, b.n, inner, isSigned));
  }
  if (op === Op.Eq && (a.op === Op.Ite) !== (b.op === Op.Ite)) {
    const spread = a.op === Op.Ite ? equalsEach(a, b) : equalsEach(b, a);
    if (spread !== undefined) return spread;
  }
  return op === Op.Eq && a.id > b.id ? make(op, 1, b, a, 0, width) : make(op, 1, a, b, 0, width);
}

function againstConstant(op: Op, term: Term, constant: Concrete, termFirst: boolean): Int {
  const { width } = term;
  const again = (newOp: Op, newWidth: number, value: Int, other: Concrete): Int =>
    termFirst ? compare(newOp, newWidth, value, other) : compare(newOp, newWidth, other, value);

  if (width === 1 && op === Op.Eq) return constant === 1 ? term : not(term);
  const known = decide(op, term, constant, termFirst);
  if (known !== undefined) return known;

  switch (term.op) {
    case Op.ZExt:
      if (constant < 0 || unsigned(term.n, wrap(term.n, constant)) !== constant) break;
      return again(op === Op.Slt ? Op.Ult : op, term.n, term.a, wrap(term.n, constant));
    case Op.SExt:
      if (wrap(term.n, constant) !== constant) break;
      return again(op, term.n, term.a, constant);
    case Op.Extract:
      if (term.n > 0 || width === 1 || !keepsValue(term, 0)) break;
      return again(op, (term.a as Term).width, term.a, constant);
    case Op.Xor:
      if (op === Op.Eq && typeof term.b !== 'object')
        return equal(width, term.a, fold(Op.Xor, width, constant, term.b));
      break;
    case Op.Sub:
      if (op === Op.Eq && constant === 0) return equal(width, term.a, term.b);
      break;
    case Op.Add: {
      if (typeof term.b === 'object') break;
      const moved = fold(Op.Sub, width, constant, term.b);
      if (op === Op.Eq) return equal(width, term.a, moved);
      if (width === 1 || typeof term.b !== 'number' || typeof constant !== 'number') break;
      const isOrdered = op === Op.Slt || (term.low >= 0 && constant >= 0);
      if (isOrdered && keepsValue(term, term.b) && moved === constant - term.b)
        return again(Op.Slt, width, term.a, moved);
      break;
    }
    case Op.Ite:
      if (typeof term.b !== 'object' || typeof term.c !== 'object')
        return throughChoices(op, term, constant, termFirst);
      if (op === Op.Eq) return equalsEach(term, constant) ?? make(op, 1, term, constant, 0, width);
  }
  return termFirst ? make(op, 1, term, constant, 0, width) : make(op, 1, constant, term, 0, width);
}

const MOST_ARMS = 16;

/**
 * Compares each arm of a small choice, such as a load from a table of inputs. The comparisons between inputs
 * then recur from query to query, and the choice is of one bit, not of a whole value.
 */
function equalsEach(choice: Term, other: Int): Int | undefined {
  let arms = 0;
  const isSmall = (value: Int): boolean =>
    typeof value === 'object' && value.op === Op.Ite
      ? ++arms < MOST_ARMS && isSmall(value.b) && isSmall(value.c)
      : true;
  if (!isSmall(choice)) return undefined;
  return ite(1, choice.a, equal(choice.width, choice.b, other), equal(choice.width, choice.c, other));
}

/** Whether `term` is its first operand plus `shift`, with no wrapping. */
function keepsValue(term: Term, shift: number): boolean {
  const exact = Number.isSafeInteger(term.low) && Number.isSafeInteger(term.high);
  return exact && lowOf(term.a) + shift === term.low && highOf(term.a) + shift === term.high;
}

/** The answer, where the term's bounds settle it. */
function decide(op: Op, term: Term, constant: Concrete, termFirst: boolean): 0 | 1 | undefined {
  if (op === Op.Eq) return constant < term.low || constant > term.high ? 0 : undefined;
  if (term.width === 1 || (op === Op.Ult && (term.low < 0 || constant < 0))) return undefined;
  if (termFirst) return term.high < constant ? 1 : term.low >= constant ? 0 : undefined;
  return constant < term.low ? 1 : constant >= term.high ? 0 : undefined;
}

/** Compares a chain of choices among constants, such as a string's length, as a condition on the choices. */
function throughChoices(op: Op, chain: Term, constant: Concrete, termFirst: boolean): Int {
  const { width } = chain;
  const test = (value: Int): Int =>
    termFirst ? compare(op, width, value, constant) : compare(op, width, constant, value);
  const links: { when: Int; outcome: Int }[] = [];
  let rest: Int = chain;
  while (typeof rest === 'object' && rest.op === Op.Ite && decide(op, rest, constant, termFirst) === undefined) {
    const { a, b, c }: Term = rest;
    if (typeof b === 'object' && typeof c === 'object') break;
    links.push(typeof b === 'object' ? { when: not(a), outcome: test(c) } : { when: a, outcome: test(b) });
    rest = typeof b === 'object' ? b : c;
  }
  return links.reduceRight((otherwise, { when, outcome }) => ite(1, when, outcome, otherwise), test(rest));
}

export function any(conditions: readonly Int[]): Int {
  return conditions.reduce(or, 0);
}

export function all(conditions: readonly Int[]): Int {
  return conditions.reduce(and, 1);
}
