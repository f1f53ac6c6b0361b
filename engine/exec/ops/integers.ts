import { and, binary, not, resize, subtract } from '../../expr/build';
import { compare, equal, less, notEqual, overflows } from '../../expr/compare';
import { minSigned } from '../../expr/concrete';
import { Op } from '../../expr/op';
import { hasUnset, type Int } from '../../expr/term';
import type { Instruction } from '../../ir/syntax';
import { WILD } from '../../memory/object';
import { advance, baseOf, isInt, objectsOf, offsetOf, Pointer, type Scalar, toInt } from '../../memory/value';
import { isNull } from '../access';
import { noteScrambled } from '../holders';
import type { Step } from '../step';

export const INTEGER_OPS = new Map<string, Op>([
  ['add', Op.Add],
  ['sub', Op.Sub],
  ['mul', Op.Mul],
  ['udiv', Op.UDiv],
  ['sdiv', Op.SDiv],
  ['urem', Op.URem],
  ['srem', Op.SRem],
  ['and', Op.And],
  ['or', Op.Or],
  ['xor', Op.Xor],
  ['shl', Op.Shl],
  ['lshr', Op.LShr],
  ['ashr', Op.AShr],
]);

interface Predicate {
  comparison: Op;
  swap: boolean;
  negate: boolean;
}

const predicate = (comparison: Op, swap: boolean, negate: boolean): Predicate => ({ comparison, swap, negate });

export const PREDICATES: Record<string, Predicate> = {
  eq: predicate(Op.Eq, false, false),
  ne: predicate(Op.Eq, false, true),
  ult: predicate(Op.Ult, false, false),
  ugt: predicate(Op.Ult, true, false),
  ule: predicate(Op.Ult, true, true),
  uge: predicate(Op.Ult, false, true),
  slt: predicate(Op.Slt, false, false),
  sgt: predicate(Op.Slt, true, false),
  sle: predicate(Op.Slt, true, true),
  sge: predicate(Op.Slt, false, true),
};

/** Arithmetic on integers, either of which may be a pointer that was cast to one. */
export function arithmetic(op: Op, width: number, a: Scalar, b: Scalar): Scalar {
  if (isInt(a) && isInt(b)) return binary(op, width, a, b);
  if (op === Op.Add && isInt(a) !== isInt(b)) return isInt(b) ? advance(width, a, b) : advance(width, b, a as Int);
  if (op === Op.Sub && isInt(b)) return advance(width, a, subtract(width, 0, b));
  if (op === Op.Sub && baseOf(a) === baseOf(b)) return subtract(width, offsetOf(a), offsetOf(b));
  const result = binary(op, width, toInt(width, a), toInt(width, b));
  // Aligning or tagging a pointer moves it only a little, and keeps its object.
  if (
    a instanceof Pointer &&
    typeof b === 'number' &&
    (op === Op.And ? b < 0 : op === Op.Or || op === Op.Xor) &&
    Math.abs(b) <= 4096
  ) {
    return new Pointer(a.object, subtract(width, result, a.object.address));
  }
  if (op === Op.Xor || op === Op.Add || op === Op.Shl) noteScrambled(a, b);
  return result;
}

export function comparison({ comparison: op, swap, negate }: Predicate, width: number, a: Scalar, b: Scalar): Int {
  const result = swap ? compareScalars(op, width, b, a) : compareScalars(op, width, a, b);
  return negate ? not(result) : result;
}

function compareScalars(op: Op, width: number, a: Scalar, b: Scalar): Int {
  if (isInt(a) && isInt(b)) return compare(op, width, a, b);
  if (op === Op.Eq && (a === 0 || b === 0)) return isNull(width, a === 0 ? b : a);
  if (!isInt(a) && !isInt(b)) {
    if (baseOf(a) === baseOf(b) && baseOf(a) !== 0)
      return compare(op === Op.Eq ? op : Op.Slt, width, a.offset, b.offset);
    // No input may move a pointer so far that it meets one into another object.
    const isOpen = typeof a.offset === 'object' || typeof b.offset === 'object';
    const isTracked = !objectsOf(a).includes(WILD) && !objectsOf(b).includes(WILD);
    if (op === Op.Eq && isOpen && isTracked)
      return and(equal(width, baseOf(a), baseOf(b)), equal(width, a.offset, b.offset));
  }
  return compare(op, width, toInt(width, a), toInt(width, b));
}

export function resizeScalar(value: Scalar, from: number, to: number, isSigned: boolean): Scalar {
  return from === to ? value : resize(toInt(from, value), from, to, isSigned);
}

export type Check = (step: Step, a: Int, b: Int) => void;

/** The checks that C needs before an integer instruction, if any. */
export function checkOf({ op: name, modifiers, synthetic }: Instruction, width: number): Check | undefined {
  const op = INTEGER_OPS.get(name);
  if (synthetic) return undefined;
  switch (op) {
    case Op.Add:
    case Op.Sub:
    case Op.Mul:
      if (!modifiers.includes('nsw')) return undefined;
      return (step, a, b) => {
        // Arithmetic on unset bits is reported where its result is used.
        if (hasUnset(a) || hasUnset(b)) return;
        step.require(not(overflows(op, width, a, b, true)), { kind: 'signed-overflow', operands: { op, width, a, b } });
      };
    case Op.UDiv:
    case Op.URem:
    case Op.SDiv:
    case Op.SRem:
      return (step, a, divisor) => {
        const b = step.defined(divisor, 'divisor');
        const operands = { op, width, a, b };
        step.require(notEqual(width, b, 0), { kind: 'division-by-zero', operands });
        if (op === Op.UDiv || op === Op.URem || hasUnset(a)) return;
        step.require(not(and(equal(width, b, -1), equal(width, a, minSigned(width)))), {
          kind: 'signed-overflow',
          operands,
        });
      };
    case Op.Shl:
    case Op.LShr:
    case Op.AShr:
      return (step, a, b) => {
        if (!hasUnset(b))
          step.require(less(width, b, width, false), { kind: 'invalid-shift', operands: { op, width, a, b } });
      };
    default:
      return undefined;
  }
}
