// Unset bits flow through copies and arithmetic like any others. These functions are for the points where a
// value must mean something: a branch, an address, output.
import { and, binary, ite, or } from './build';
import { equal, notEqual } from './compare';
import { allOnes } from './concrete';
import { filler } from './evaluate';
import { Op } from './op';
import { rebuild } from './rebuild';
import { hasUnset, type Int, type Term } from './term';
import { mapTerms, postorder } from './walk';

const isSet = (term: Term): boolean => !term.unset;

/** The value with a fixed pattern in place of its unset bits. */
export function withFiller(value: Int): Int {
  if (!hasUnset(value)) return value;
  return mapTerms(
    value,
    (term, a, b, c) => (term.op === Op.Unset ? filler(term.width) : rebuild(term, a, b, c)),
    isSet,
  );
}

/** The condition under which some bit of the value depends on an unset one. */
export function dependsOnUnset(value: Term): Int {
  return withFiller(notEqual(value.width, mapTerms(value, unsetMask, isSet), 0));
}

/** The name of an unset variable that the value was computed from, where one is known. */
export function unsetOrigin(value: Term): string | undefined {
  return postorder([value], isSet).find((term) => term.op === Op.Unset && term.data)?.data?.name;
}

/** Which bits of `term` are unset, given the same for its operands. */
function unsetMask(term: Term, maskA: Int, maskB: Int, maskC: Int): Int {
  if (!term.unset) return 0;
  const { op, width, n } = term;
  const [a, b, c] = [hasUnset(term.a) ? maskA : 0, hasUnset(term.b) ? maskB : 0, hasUnset(term.c) ? maskC : 0];
  const either = (x: Int, y: Int, bits = width): Int => binary(Op.Or, bits, x, y);
  const both = (x: Int, y: Int, bits = width): Int => binary(Op.And, bits, x, y);
  const flip = (x: Int, bits = width): Int => binary(Op.Xor, bits, x, allOnes(bits));
  const some = (mask: Int): Int => (typeof mask === 'object' ? notEqual(mask.width, mask, 0) : mask === 0 ? 0 : 1);
  const spoil = (when: Int, otherwise: Int): Int => ite(width, when, allOnes(width), otherwise);
  switch (op) {
    case Op.Unset:
      return allOnes(width);
    case Op.And:
      return either(both(a, b), either(both(a, term.b), both(b, term.a)));
    case Op.Or:
      return either(both(a, b), either(both(a, flip(term.b)), both(b, flip(term.a))));
    case Op.Xor:
    case Op.Add:
    case Op.Sub:
    case Op.Mul:
      return either(a, b);
    case Op.Shl:
    case Op.LShr:
    case Op.AShr:
      return spoil(some(b), binary(op, width, a, term.b));
    case Op.Eq: {
      // A difference in the set bits settles the answer.
      const mask = either(a, b, n);
      return and(some(mask), equal(n, both(binary(Op.Xor, n, term.a, term.b), flip(mask, n), n), 0));
    }
    case Op.Not:
      return a;
    case Op.Ite:
      return spoil(a, ite(width, term.a, b, c));
    case Op.ZExt:
    case Op.SExt:
    case Op.Extract:
    case Op.Concat:
      return rebuild(term, a, b, c);
    default:
      return spoil(or(some(a), some(b)), 0);
  }
}
