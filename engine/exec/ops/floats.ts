import { and, binary, float, not } from '../../expr/build';
import { any } from '../../expr/compare';
import { maxSigned, minSigned } from '../../expr/concrete';
import { type FloatName, floatOperation, ON_NUMBERS } from '../../expr/float';
import { isNative } from '../../expr/ieee';
import { Op } from '../../expr/op';
import type { Int } from '../../expr/term';
import type { FloatType, ScalarType } from '../../ir/types';
import type { Scalar } from '../../memory/value';
import { bitsOf, valueOf } from '../bits';

type Relation = 'less' | 'equal' | 'greater' | 'unordered';

const RELATIONS: Record<string, Relation[] | undefined> = {
  eq: ['equal'],
  ne: ['less', 'greater'],
  lt: ['less'],
  le: ['less', 'equal'],
  gt: ['greater'],
  ge: ['greater', 'equal'],
  rd: ['less', 'equal', 'greater'],
};

/** The relations under which an `fcmp` predicate, such as `ole` or `une`, is true. */
export function floatRelations(predicate: string): Relation[] {
  if (predicate === 'true') return ['less', 'equal', 'greater', 'unordered'];
  return [...(RELATIONS[predicate.slice(1)] ?? []), ...(predicate[0] === 'u' ? (['unordered'] as const) : [])];
}

export function compareFloats(predicate: string, type: FloatType, x: Scalar, y: Scalar): Int {
  const [a, b] = [bitsOf(type, x), bitsOf(type, y)];
  const test = (name: 'less' | 'equal', p: Int, q: Int): Int => float(floatOperation(name, type.format), p, q);
  if (predicate === 'une') return not(test('equal', a, b));
  return any(
    floatRelations(predicate).map((relation) => {
      if (relation === 'unordered') return not(and(test('equal', a, a), test('equal', b, b)));
      return relation === 'greater' ? test('less', b, a) : test(relation, a, b);
    }),
  );
}

export function isNan(type: FloatType, x: Scalar): Int {
  return compareFloats('uno', type, x, x);
}

/** An operation whose operands and result are floats of one type. */
export function floatArithmetic(name: FloatName, type: FloatType, x: Scalar, y: Scalar = 0): Scalar {
  if (typeof x === 'number' && typeof y === 'number' && isNative(type.format)) {
    const result = ON_NUMBERS[name]?.(x, y);
    if (result !== undefined) return type.bits === 32 ? Math.fround(result) : result;
  }
  return valueOf(type, float(floatOperation(name, type.format), bitsOf(type, x), bitsOf(type, y))) as Scalar;
}

export function negate(type: FloatType, x: Scalar): Scalar {
  return valueOf(type, binary(Op.Xor, type.bits, bitsOf(type, x), minSigned(type.bits))) as Scalar;
}

/** The magnitude of `x` with the sign of `y`. */
export function copySign(type: FloatType, x: Scalar, y: Scalar): Scalar {
  const { bits } = type;
  const magnitude = binary(Op.And, bits, bitsOf(type, x), maxSigned(bits));
  return valueOf(
    type,
    binary(Op.Or, bits, magnitude, binary(Op.And, bits, bitsOf(type, y), minSigned(bits))),
  ) as Scalar;
}

/** A conversion to or from a float. */
export function convertFloat(from: ScalarType, to: ScalarType, isSigned: boolean, x: Scalar): Scalar {
  const operation =
    from.kind !== 'float'
      ? floatOperation(isSigned ? 'fromSigned' : 'fromUnsigned', (to as FloatType).format, from.bits)
      : to.kind === 'float'
        ? floatOperation('convert', from.format, to.format)
        : floatOperation('toInteger', from.format, to.bits);
  return valueOf(to, float(operation, bitsOf(from, x), 0)) as Scalar;
}
