// <math.h>. What IEEE 754 defines exactly works on symbolic values too. The rest needs known ones.
import { equal } from '../expr/compare';
import { bitsToNumber, numberToBits } from '../expr/ieee';
import { bitsOf, valueOf } from '../exec/bits';
import type { Call, Model } from '../exec/call';
import { floatArithmetic } from '../exec/ops/floats';
import { intrinsicOn } from '../exec/ops/intrinsics';
import { type FloatType, laneOf } from '../ir/types';

const typeOf = (call: Call): FloatType => laneOf(call.site.instruction.operands[1].type) as FloatType;

const EXACT = 'fabs copysign sqrt floor ceil trunc round rint nearbyint lround llround lrint llrint fma';
const APPROXIMATE =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10 log1p pow cbrt hypot';

const exact =
  (name: string): Model =>
  (call) =>
    intrinsicOn(name, typeOf(call), laneOf(call.site.instruction.type))!(
      call.scalar(0),
      call.scalar(1),
      call.scalar(2),
    );

/** No solver can follow these functions, so a symbolic argument is fixed at one value, and the run says so. */
const approximate =
  (name: string, compute: (...values: number[]) => number): Model =>
  (call) => {
    const type = typeOf(call);
    const values = call.args.map((argument, i) => {
      const given = laneOf(call.site.instruction.operands[i + 1].type);
      const bits = call.defined(bitsOf(given, argument), 'argument', i);
      const example = call.example(bits);
      if (typeof bits === 'object') {
        call.state.machine.limit(call.site, `the argument of ${name} was fixed at one value`);
        call.assume(equal(given.bits, bits, example));
      }
      return given.kind === 'float' ? bitsToNumber(given.format, example) : Number(example);
    });
    return valueOf(type, numberToBits(type.format, compute(...values)));
  };

const MODELS: [string, Model][] = [
  ...EXACT.split(' ').map((name): [string, Model] => [name, exact(name)]),
  ...APPROXIMATE.split(' ').map((name): [string, Model] => [
    name,
    approximate(name, (...values) => Math[name as 'hypot'](...values)),
  ]),
  ['fmin', exact('minnum')],
  ['fmax', exact('maxnum')],
  ['fmod', (call) => floatArithmetic('rem', typeOf(call), call.scalar(0), call.scalar(1))],
  ['exp2', approximate('exp2', (x) => 2 ** x)],
  ['ldexp', approximate('ldexp', (x, n) => x * 2 ** (n >> 1) * 2 ** (n - (n >> 1)))],
  ['powi', approximate('powi', Math.pow)],
];

/** Each function under its names for `double`, `float` and `long double`, and as an intrinsic. */
export const mathModels: Record<string, Model> = Object.fromEntries(
  MODELS.flatMap(([name, model]) => [name, `${name}f`, `${name}l`, `llvm.${name}`].map((each) => [each, model])),
);
