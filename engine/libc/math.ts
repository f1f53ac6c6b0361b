// <math.h>. What the solver can follow works on symbolic values too. The rest needs known ones.
import {
  binaryExponent,
  bitsToNumber,
  decode,
  DOUBLE,
  encode,
  type Exact,
  finite,
  NAN,
  numberToBits,
  roundToEven,
} from '../expr/ieee';
import type { Int } from '../expr/term';
import { bitsOf, valueOf } from '../exec/bits';
import type { Call, Model } from '../exec/call';
import { compareFloats, copySign, floatArithmetic } from '../exec/ops/floats';
import { intrinsicOn } from '../exec/ops/intrinsics';
import { select } from '../exec/ops/operation';
import { type FloatType, isScalar, laneOf, type ScalarType } from '../ir/types';
import type { Scalar } from '../memory/value';

const typeAt = (call: Call, argument: number): ScalarType => laneOf(call.site.instruction.operands[argument + 1].type);
const typeOf = (call: Call): FloatType => typeAt(call, 0) as FloatType;

const EXACT = 'fabs copysign sqrt floor ceil trunc round rint nearbyint lround llround lrint llrint fma';
const APPROXIMATE =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10 log1p cbrt hypot';
/** Scaling by more than this takes any float to zero or infinity. */
const WIDEST_SCALE = 40_000;
const LARGEST_EXACT_POWER = 1100;

export function floatOf(type: FloatType, value: Exact): Scalar {
  return valueOf(type, encode(type.format, value)) as Scalar;
}

export function knownNumber(call: Call, name: string, type: ScalarType, value: Scalar, argument: number): Exact {
  const bits = call.defined(bitsOf(type, value), 'argument', argument);
  const example = call.fix(bits, `the argument of ${name} was fixed at one value`);
  if (type.kind === 'float') return decode(type.format, example);
  return finite(example < 0, BigInt(example < 0 ? -example : example));
}

export const toNumber = (value: Exact): number => bitsToNumber(DOUBLE, encode(DOUBLE, value));
export const fromNumber = (value: number): Exact => decode(DOUBLE, numberToBits(DOUBLE, value));

const known = (call: Call, name: string, argument: number): Exact =>
  knownNumber(call, name, typeAt(call, argument), call.scalar(argument), argument);

const exact =
  (name: string): Model =>
  (call) =>
    intrinsicOn(name, typeOf(call), laneOf(call.site.instruction.type))!(
      call.scalar(0),
      call.scalar(1),
      call.scalar(2),
    );

function onKnown(name: string, compute: (...values: Exact[]) => Exact): [string, Model] {
  return [
    name,
    (call) => {
      // An intrinsic may have notes after its numbers.
      const count = call.args.filter((_, i) => isScalar(typeAt(call, i))).length;
      return floatOf(typeOf(call), compute(...Array.from({ length: count }, (_, i) => known(call, name, i))));
    },
  ];
}

function timesPowerOfTwo(value: Exact, power: number): Exact {
  const count = BigInt(Math.min(Math.abs(power), WIDEST_SCALE));
  return power < 0 ? { ...value, bottom: value.bottom << count } : { ...value, top: value.top << count };
}

const scale = (x: Exact, power: Exact): Exact => timesPowerOfTwo(x, toNumber(power));

/** Programs count on whole powers being exact, and JavaScript's are not. It also has other special cases. */
function power(base: Exact, exponent: Exact): Exact {
  const [x, y] = [toNumber(base), toNumber(exponent)];
  if (x === 1 || (x === -1 && exponent.kind === 'infinite')) return finite(false, 1n);
  if (!Number.isInteger(y) || Math.abs(y) > LARGEST_EXACT_POWER || !Number.isFinite(x ** y) || x ** y === 0)
    return fromNumber(x ** y);
  const [top, bottom] = [base.top, base.bottom].map((part) => part ** BigInt(Math.abs(y)));
  const negative = base.negative && y % 2 !== 0;
  return y < 0 ? finite(negative, bottom, top) : finite(negative, top, bottom);
}

function remainder(x: Exact, y: Exact): Exact {
  if (x.kind !== 'finite' || y.top === 0n) return NAN;
  if (y.kind === 'infinite') return x;
  const [dividend, divisor] = [x.top * y.bottom, y.top * x.bottom];
  const rest = dividend - roundToEven(dividend, divisor) * divisor;
  return finite(x.negative !== rest < 0n, rest < 0n ? -rest : rest, x.bottom * y.bottom);
}

function normalized(call: Call): [fraction: Scalar, exponent: number] {
  const x = known(call, 'frexp', 0);
  const exponent = x.kind === 'finite' && x.top !== 0n ? binaryExponent(x.top, x.bottom) + 1 : 0;
  return [floatOf(typeOf(call), timesPowerOfTwo(x, -exponent)), exponent];
}

const frexp: Model = (call) => {
  const [fraction, exponent] = normalized(call);
  call.store(call.scalar(1), call.state.machine.image.layout.int(32), exponent, 1);
  return fraction;
};

/** Zero where `isZero` holds, and otherwise the difference. */
function differenceUnless(type: FloatType, isZero: Int, x: Scalar, y: Scalar): Scalar {
  return select(type, isZero, 0, floatArithmetic('sub', type, x, y)) as Scalar;
}

function split(call: Call): [fraction: Scalar, whole: Scalar] {
  const [type, x] = [typeOf(call), call.scalar(0)];
  const whole = floatArithmetic('trunc', type, x);
  return [copySign(type, differenceUnless(type, compareFloats('oeq', type, x, whole), x, whole), x), whole];
}

const modf: Model = (call) => {
  const [fraction, whole] = split(call);
  call.store(call.scalar(1), typeOf(call), whole, 1);
  return fraction;
};

const fdim: Model = (call) => {
  const [type, x, y] = [typeOf(call), call.scalar(0), call.scalar(1)];
  return differenceUnless(type, compareFloats('ole', type, x, y), x, y);
};

const MODELS: [string, Model][] = [
  ...EXACT.split(' ').map((name): [string, Model] => [name, exact(name)]),
  ...APPROXIMATE.split(' ').map((name) =>
    onKnown(name, (...values) => fromNumber(Math[name as 'hypot'](...values.map(toNumber)))),
  ),
  ['fmin', exact('minnum')],
  ['fmax', exact('maxnum')],
  ['fmod', (call) => floatArithmetic('rem', typeOf(call), call.scalar(0), call.scalar(1))],
  ['fdim', fdim],
  ['frexp', frexp],
  ['modf', modf],
  ['nan', (call) => floatOf(call.site.instruction.type as FloatType, NAN)],
  onKnown('exp2', (x) => power(finite(false, 2n), x)),
  onKnown('pow', power),
  onKnown('powi', power),
  onKnown('ldexp', scale),
  onKnown('scalbn', scale),
  onKnown('remainder', remainder),
];

/** Each function under its names for `double`, `float` and `long double`, and as an intrinsic. */
export const mathModels: Record<string, Model> = {
  ...Object.fromEntries(
    MODELS.flatMap(([name, model]) => [name, `${name}f`, `${name}l`, `llvm.${name}`].map((each) => [each, model])),
  ),
  // These return both results.
  'llvm.modf': split,
  'llvm.frexp': normalized,
};
