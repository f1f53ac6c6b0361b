// The basics of <complex.h>, and the functions that clang calls to multiply and divide complex numbers.
import { and, not, or } from '../expr/build';
import { DOUBLE, EXTENDED, finite, type FloatFormat, infinity, QUAD, SINGLE } from '../expr/ieee';
import type { Int } from '../expr/term';
import type { Call, Model } from '../exec/call';
import { compareFloats, convertFloat, copySign, floatArithmetic, isNan, negate } from '../exec/ops/floats';
import { select } from '../exec/ops/operation';
import type { FloatType } from '../ir/types';
import type { Scalar, Value } from '../memory/value';
import { longDouble } from './format';
import { floatOf, fromNumber, knownNumber, toNumber } from './math';
import { numberArguments, type Pair, pairResult } from './pairs';

/** Complex arithmetic with the infinities of Annex G of the C standard. */
class Arithmetic {
  private readonly one: Scalar;
  private readonly infinite: Scalar;

  constructor(
    private readonly call: Call,
    private readonly type: FloatType,
  ) {
    this.one = floatOf(type, finite(false, 1n));
    this.infinite = floatOf(type, infinity(false));
  }

  multiply(x: Pair, y: Pair): Pair {
    const result = this.product(x, y);
    if (!this.call.decide(and(this.isLost(result), or(this.isInfinite(x), this.isInfinite(y))))) return result;
    return this.times(this.product(this.direction(x), this.direction(y)), this.infinite);
  }

  divide(x: Pair, y: Pair): Pair {
    const { call, type } = this;
    const conjugate = ([re, im]: Pair): Pair => [re, negate(type, im)];
    const [norm] = this.product(y, conjugate(y));
    const result = this.product(x, conjugate(y)).map((part) => floatArithmetic('div', type, part, norm)) as Pair;
    if (!call.decide(this.isLost(result))) return result;
    if (call.decide(compareFloats('oeq', type, norm, 0))) return this.times(x, copySign(type, this.infinite, y[0]));
    const isFinite = (z: Pair): Int => and(not(this.isInfinite(z)), compareFloats('ord', type, ...z));
    const turned = this.product(this.direction(x), conjugate(this.direction(y)));
    if (call.decide(and(this.isInfinite(x), isFinite(y)))) return this.times(turned, this.infinite);
    return call.decide(and(this.isInfinite(y), isFinite(x))) ? this.times(turned, 0) : result;
  }

  private product(x: Pair, [c, d]: Pair): Pair {
    const [[ac, bc], [ad, bd]] = [this.times(x, c), this.times(x, d)];
    return [floatArithmetic('sub', this.type, ac, bd), floatArithmetic('add', this.type, ad, bc)];
  }

  private times(z: Pair, factor: Scalar): Pair {
    return z.map((part) => floatArithmetic('mul', this.type, part, factor)) as Pair;
  }

  private isLost([re, im]: Pair): Int {
    return and(isNan(this.type, re), isNan(this.type, im));
  }

  private isHuge(part: Scalar): Int {
    return compareFloats('oeq', this.type, copySign(this.type, part, 0), this.infinite);
  }

  private isInfinite([re, im]: Pair): Int {
    return or(this.isHuge(re), this.isHuge(im));
  }

  /** A finite number that points the same way. */
  private direction(z: Pair): Pair {
    const { type } = this;
    return z.map((part) => {
      const kept = select(type, or(this.isInfinite(z), isNan(type, part)), 0, part);
      return copySign(type, select(type, this.isHuge(part), this.one, kept) as Scalar, part);
    }) as Pair;
  }
}

const operator =
  (name: 'multiply' | 'divide', format: FloatFormat): Model =>
  (call) => {
    const { layout } = call.state.machine.image;
    // A wider format spares the scaling that keeps the squares in range.
    const [type, wide] = [format, format === SINGLE ? DOUBLE : QUAD].map((each) => layout.float(each));
    const [a, b, c, d] = numberArguments(call, type, true).map((part) => convertFloat(type, wide, true, part));
    const result = new Arithmetic(call, wide)[name]([a, b], [c, d]);
    return pairResult(call, type, result.map((part) => convertFloat(wide, type, true, part)) as Pair);
  };

type Unary = (call: Call, type: FloatType, z: Pair) => Value;

const polar =
  (name: string, compute: (im: number, re: number) => number): Unary =>
  (call, type, z) => {
    const [re, im] = z.map((part) => toNumber(knownNumber(call, name, type, part, 0)));
    return floatOf(type, fromNumber(compute(im, re)));
  };

const UNARY: Record<string, Unary> = {
  creal: (_call, _type, [re]) => re,
  cimag: (_call, _type, [, im]) => im,
  conj: (call, type, [re, im]) => pairResult(call, type, [re, negate(type, im)]),
  cabs: polar('cabs', Math.hypot),
  carg: polar('carg', Math.atan2),
};

export const complexModels: Record<string, Model> = {};

for (const [letter, format] of Object.entries({ s: SINGLE, d: DOUBLE, x: EXTENDED, t: QUAD })) {
  complexModels[`__mul${letter}c3`] = operator('multiply', format);
  complexModels[`__div${letter}c3`] = operator('divide', format);
}

for (const [name, unary] of Object.entries(UNARY)) {
  for (const suffix of ['', 'f', 'l']) {
    complexModels[name + suffix] = (call): Value => {
      const { layout } = call.state.machine.image;
      const type = suffix === 'l' ? longDouble(call) : layout.float(suffix === 'f' ? SINGLE : DOUBLE);
      return unary(call, type, numberArguments(call, type, false) as Pair);
    };
  }
}
