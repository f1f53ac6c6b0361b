// The intrinsics that only compute a value.
import { add, and, binary, concat, extract, ite, not, or, resize, subtract } from '../../expr/build';
import { any, atMost, equal, less, notEqual, overflows } from '../../expr/compare';
import { allOnes, maxSigned, minSigned } from '../../expr/concrete';
import type { FloatName } from '../../expr/float';
import { encode, HALF, infinity, NAN, QUAD, scaled } from '../../expr/ieee';
import { Op } from '../../expr/op';
import type { Int } from '../../expr/term';
import { calleeName, type Instruction } from '../../ir/syntax';
import { type FloatType, laneOf, type ScalarType } from '../../ir/types';
import { type Scalar, toInt, type Value } from '../../memory/value';
import { bitsOf } from '../bits';
import { compareFloats, convertFloat, copySign, floatArithmetic, isNan } from './floats';
import { arithmetic, INTEGER_OPS } from './integers';
import { type Computation, type LaneComputation, laneWise, select } from './operation';

/** Takes the type of the first argument and of the result. */
type Definition = (type: ScalarType, result: ScalarType) => LaneComputation;

const onInts =
  (compute: (width: number, a: Int, b: Int, c: Int) => Value): Definition =>
  ({ bits }) =>
  (a, b = 0, c = 0) =>
    compute(bits, toInt(bits, a), toInt(bits, b), toInt(bits, c));

const onFloats =
  (compute: (type: FloatType, a: Scalar, b: Scalar, c: Scalar) => Value): Definition =>
  (type) =>
  (a, b, c) =>
    compute(type as FloatType, a, b, c);

const rounding = (name: FloatName): Definition => onFloats((type, a) => floatArithmetic(name, type, a));

const toInteger =
  (name: FloatName): Definition =>
  (type, result) =>
  (a) =>
    convertFloat(type, result, true, floatArithmetic(name, type as FloatType, a));

const piecesOf = (width: number, a: Int, size: number): Int[] =>
  Array.from({ length: width / size }, (_, i) => extract(a, i * size, size));

const reversed = (size: number): Definition =>
  onInts((width, a) => piecesOf(width, a, size).reduce((high, low, i) => concat(high, i * size, low, size)));

/** How many bits come before the first one that is set. */
const zerosBefore = (bits: Int[], width = bits.length): Int =>
  bits.reduceRight((rest, bit, i) => ite(width, bit, i, rest), bits.length);

const funnel = (isLeft: boolean): Definition =>
  onInts((width, a, b, c) => {
    const count = resize(binary(Op.URem, width, c, width), width, width * 2, false);
    return extract(
      binary(isLeft ? Op.Shl : Op.LShr, width * 2, concat(a, width, b, width), count),
      isLeft ? width : 0,
      width,
    );
  });

const extreme = (isMaximum: boolean, keepsNan: boolean): Definition =>
  onFloats((type, a, b) => {
    // Between the two zeros, the sign decides.
    const wins = ite(
      1,
      compareFloats('oeq', type, a, b),
      less(type.bits, bitsOf(type, isMaximum ? b : a), 0, true),
      compareFloats(isMaximum ? 'ogt' : 'olt', type, a, b),
    );
    return select(type, or(wins, isNan(type, keepsNan ? a : b)), a, b);
  });

const threeWay =
  (isSigned: boolean): Definition =>
  (type, { bits }) =>
    onInts((width, a, b) => ite(bits, less(width, a, b, isSigned), -1, ite(bits, less(width, b, a, isSigned), 1, 0)))(
      type,
      type,
    );

const HALF_TYPE: FloatType = { kind: 'float', format: HALF, bits: 16, size: 2, align: 2 };

/** Tests a mask of the classes: two of NaN, then from negative infinity through the zeros to positive infinity. */
function isOfClass(type: FloatType, x: Scalar, mask: number): Int {
  const { bits, format } = type;
  const size = binary(Op.And, bits, bitsOf(type, x), maxSigned(bits));
  const isNegative = less(bits, bitsOf(type, x), 0, true);
  const leastNormal = encode(format, scaled(false, 1n, 2n, 2 - 2 ** (format.exponentBits - 1)));
  const [huge, quiet] = [encode(format, infinity(false)), encode(format, NAN)];
  const between = (low: Int, high: Int): Int => and(atMost(bits, low, size, true), less(bits, size, high, true));
  const sizes = [equal(bits, size, 0), between(1, leastNormal), between(leastNormal, huge), equal(bits, size, huge)];
  const classes = [
    between(add(bits, huge, 1), quiet),
    atMost(bits, quiet, size, true),
    ...sizes.toReversed().map((test) => and(isNegative, test)),
    ...sizes.map((test) => and(not(isNegative), test)),
  ];
  return any(classes.filter((_, i) => (mask >> i) & 1));
}

/** Quadruple precision holds the product of two doubles exactly. */
function fusedMultiplyAdd(type: FloatType, a: Scalar, b: Scalar, c: Scalar): Scalar {
  const wide: FloatType = { kind: 'float', format: QUAD, bits: 128, size: 16, align: 16 };
  const [x, y, z] = [a, b, c].map((value) => convertFloat(type, wide, true, value));
  return convertFloat(wide, type, true, floatArithmetic('add', wide, floatArithmetic('mul', wide, x, y), z));
}

const identity: Definition = () => (a) => a;

const DEFINITIONS = new Map<string, Definition>(
  Object.entries({
    expect: identity,
    'expect.with.probability': identity,
    'threadlocal.address': identity,
    'ptr.annotation': identity,
    annotation: identity,
    canonicalize: identity,
    'arithmetic.fence': identity,
    'is.constant': () => () => 0,
    // "Unknown" is the largest size, or the smallest where the least was asked for.
    objectsize: () => (_, least) => (least === 0 ? -1 : 0),
    ptrmask: (type) => (a, b) => arithmetic(Op.And, type.bits, a, b),
    abs: onInts((width, a) => ite(width, less(width, a, 0, true), subtract(width, 0, a), a)),
    smax: onInts((width, a, b) => ite(width, less(width, a, b, true), b, a)),
    smin: onInts((width, a, b) => ite(width, less(width, a, b, true), a, b)),
    umax: onInts((width, a, b) => ite(width, less(width, a, b, false), b, a)),
    umin: onInts((width, a, b) => ite(width, less(width, a, b, false), a, b)),
    scmp: threeWay(true),
    ucmp: threeWay(false),
    bswap: reversed(8),
    bitreverse: reversed(1),
    ctpop: onInts((width, a) =>
      piecesOf(width, a, 1).reduce((sum, bit) => add(width, sum, resize(bit, 1, width, false)), 0),
    ),
    cttz: onInts((width, a) => zerosBefore(piecesOf(width, a, 1))),
    ctlz: onInts((width, a) => zerosBefore(piecesOf(width, a, 1).reverse())),
    fshl: funnel(true),
    fshr: funnel(false),
    fabs: onFloats((type, a) => (typeof a === 'number' && type.bits >= 32 ? Math.abs(a) : copySign(type, a, 0))),
    copysign: onFloats(copySign),
    sqrt: rounding('sqrt'),
    floor: rounding('floor'),
    ceil: rounding('ceil'),
    trunc: rounding('trunc'),
    round: rounding('round'),
    rint: rounding('rint'),
    nearbyint: rounding('rint'),
    roundeven: rounding('rint'),
    lround: toInteger('round'),
    llround: toInteger('round'),
    lrint: toInteger('rint'),
    llrint: toInteger('rint'),
    minnum: extreme(false, false),
    maxnum: extreme(true, false),
    minimumnum: extreme(false, false),
    maximumnum: extreme(true, false),
    minimum: extreme(false, true),
    maximum: extreme(true, true),
    'convert.to.fp16': (type) => (a) => convertFloat(type, HALF_TYPE, true, a),
    'convert.from.fp16': (_, result) => (a) => convertFloat(HALF_TYPE, result, true, a),
    fma: onFloats(fusedMultiplyAdd),
    fmuladd: onFloats((type, a, b, c) => floatArithmetic('add', type, floatArithmetic('mul', type, a, b), c)),
    'is.fpclass': onFloats((type, a, mask) => isOfClass(type, a, mask as number)),
  } satisfies Record<string, Definition>),
);

for (const isSigned of [true, false]) {
  for (const name of ['add', 'sub', 'mul']) {
    const op = INTEGER_OPS.get(name)!;
    const prefix = (isSigned ? 's' : 'u') + name;
    DEFINITIONS.set(
      `${prefix}.with.overflow`,
      onInts((width, a, b) => [binary(op, width, a, b), overflows(op, width, a, b, isSigned)]),
    );
    DEFINITIONS.set(
      `${prefix}.sat`,
      onInts((width, a, b) => {
        const signedLimit = ite(width, less(width, a, 0, true), minSigned(width), maxSigned(width));
        const limit = isSigned ? signedLimit : op === Op.Sub ? 0 : allOnes(width);
        return ite(width, overflows(op, width, a, b, isSigned), limit, binary(op, width, a, b));
      }),
    );
  }
}

/** An intrinsic's name without `llvm.` and the types that it is specialised to. */
export function intrinsicName(name: string): string | undefined {
  return name.startsWith('llvm.')
    ? name
        .slice(5)
        .replace('experimental.constrained.', '')
        .replace(/(\.(v\d+)?([if]\d+|bf16|p\d\w*))+$/, '')
    : undefined;
}

/** The computation behind a name such as `floor`, for operands of one type. */
export function intrinsicOn(name: string, type: ScalarType, result = type): LaneComputation | undefined {
  return DEFINITIONS.get(name)?.(type, result);
}

/** The computation on two values that a vector reduction or an atomic update names. */
export function combination(name: string, type: ScalarType): LaneComputation | undefined {
  const op = INTEGER_OPS.get(name);
  if (op !== undefined) return (a, b) => arithmetic(op, type.bits, a, b);
  if (/^f(add|sub|mul)$/.test(name))
    return (a, b) => floatArithmetic(name.slice(1) as FloatName, type as FloatType, a, b);
  return intrinsicOn(
    name
      .replace(/^f(min|max)$/, '$1num')
      .replace(/^f/, '')
      .replace(/^(min|max)$/, 's$1'),
    type,
  );
}

/** If the instruction calls one of these intrinsics, what makes its computation. */
export function pureIntrinsic(each: Instruction): (() => Computation) | undefined {
  const name = intrinsicName(calleeName(each) ?? '');
  if (name === undefined || each.operands.length < 2) return undefined;
  const type = laneOf(each.operands[1].type);
  if (name === 'experimental.cttz.elts') {
    const { bits } = laneOf(each.type);
    return () => (lanes) =>
      zerosBefore(
        (lanes as Int[]).map((lane) => notEqual(type.bits, lane, 0)),
        bits,
      );
  }
  const reduced = /^vector\.reduce\.([a-z]+)$/.exec(name)?.[1];
  if (reduced !== undefined) {
    const combine = combination(reduced, type);
    // Sums and products of floats take a first value before the vector.
    return (
      combine &&
      (() =>
        (...values) =>
          (values.flat() as Scalar[]).reduce((a, b) => combine(a, b, 0) as Scalar))
    );
  }
  return DEFINITIONS.has(name) ? () => laneWise(each.type, intrinsicOn(name, type, laneOf(each.type))!) : undefined;
}
