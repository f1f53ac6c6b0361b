import { type Concrete, unsigned, wrap } from './concrete';
import {
  bitsToNumber,
  isNative,
  numberToBits,
  decode,
  encode,
  type Exact,
  finite,
  type FloatFormat,
  infinity,
  NAN,
  roundToEven,
} from './ieee';
import { newId } from './term';

export type Arithmetic = 'add' | 'sub' | 'mul' | 'div' | 'rem';
export type Rounding = 'floor' | 'ceil' | 'trunc' | 'round' | 'rint';
export type FloatName =
  Arithmetic | Rounding | 'sqrt' | 'less' | 'equal' | 'convert' | 'fromSigned' | 'fromUnsigned' | 'toInteger';

/** An operation on floats, which terms hold as bit patterns. Every NaN it returns is the positive quiet one. */
export interface FloatOperation {
  id: number;
  name: FloatName;
  /** The format of the float operands, or of the result where the operand is an integer. */
  format: FloatFormat;
  /** The target format of `convert`, or the width of the integer in the other conversions. */
  other: FloatFormat | number;
  /** The width of the result. */
  width: number;
  apply(a: Concrete, b: Concrete): Concrete;
}

/** What JavaScript computes exactly as IEEE 754 says, and far sooner than the general definition. */
export const ON_NUMBERS: Partial<Record<FloatName, (x: number, y: number) => number>> = {
  add: (x, y) => x + y,
  sub: (x, y) => x - y,
  div: (x, y) => x / y,
  mul: (x, y) => x * y,
  rem: (x, y) => x % y,
  sqrt: Math.sqrt,
  floor: Math.floor,
  ceil: Math.ceil,
  trunc: Math.trunc,
};

const operations = new Map<string, FloatOperation>();

export function floatOperation(name: FloatName, format: FloatFormat, other: FloatFormat | number = 0): FloatOperation {
  const key = `${name} ${format.name} ${typeof other === 'number' ? other : other.name}`;
  let operation = operations.get(key);
  if (!operation) {
    operation = { id: newId(), name, format, other, ...define(name, format, other) };
    operations.set(key, operation);
  }
  return operation;
}

function define(
  name: FloatName,
  format: FloatFormat,
  other: FloatFormat | number,
): Pick<FloatOperation, 'width' | 'apply'> {
  const read = (bits: Concrete): Exact => decode(format, bits);
  const write = (value: Exact, target = format): Concrete => encode(target, value.kind === 'nan' ? NAN : value);
  const width = format.bits;
  const onNumbers = isNative(format) ? ON_NUMBERS[name] : undefined;
  if (onNumbers) {
    const apply = (a: Concrete, b: Concrete): Concrete => {
      const result = onNumbers(bitsToNumber(format, a), bitsToNumber(format, b));
      return Number.isNaN(result) ? write(NAN) : numberToBits(format, result);
    };
    return { width, apply };
  }
  switch (name) {
    case 'less':
      return { width: 1, apply: (a, b) => (order(read(a), read(b)) < 0 ? 1 : 0) };
    case 'equal':
      return { width: 1, apply: (a, b) => (order(read(a), read(b)) === 0 ? 1 : 0) };
    case 'convert':
      return { width: (other as FloatFormat).bits, apply: (a) => write(read(a), other as FloatFormat) };
    case 'fromSigned':
      return { width, apply: (a) => write(finite(a < 0, BigInt(a < 0 ? -a : a))) };
    case 'fromUnsigned':
      return { width, apply: (a) => write(finite(false, BigInt(unsigned(other as number, a)))) };
    case 'toInteger':
      return { width: other as number, apply: (a) => toInteger(read(a), other as number) };
    case 'sqrt':
      return { width, apply: (a) => write(squareRoot(read(a), format.precision)) };
    case 'floor':
    case 'ceil':
    case 'trunc':
    case 'round':
    case 'rint':
      return { width, apply: (a) => write(toIntegral(name, read(a))) };
    default:
      return { width, apply: (a, b) => write(arithmetic(name, read(a), read(b))) };
  }
}

function signedTop(value: Exact): bigint {
  return value.negative ? -value.top : value.top;
}

/** Negative, zero or positive as `a` is below, equal to or above `b`, and NaN where they are unordered. */
function order(a: Exact, b: Exact): number {
  if (a.kind === 'nan' || b.kind === 'nan') return NaN;
  if (a.kind === 'infinite' && b.kind === 'infinite') return Number(signedTop(a) - signedTop(b));
  return Number(signedTop(a) * b.bottom - signedTop(b) * a.bottom);
}

/** Rounds toward zero and wraps. What is not below 2^width in magnitude gives zero. */
function toInteger(value: Exact, width: number): Concrete {
  if (value.kind !== 'finite' || (value.top / value.bottom) >> BigInt(width) !== 0n) return 0;
  return wrap(width, signedTop(value) / value.bottom);
}

function toIntegral(name: Rounding, value: Exact): Exact {
  if (value.kind !== 'finite') return value;
  const { negative, top, bottom } = value;
  if (name === 'rint') return finite(negative, roundToEven(top, bottom));
  if (name === 'round') return finite(negative, (top * 2n + bottom) / (bottom * 2n));
  const away = name === (negative ? 'floor' : 'ceil');
  return finite(negative, (away ? top + bottom - 1n : top) / bottom);
}

function squareRoot(value: Exact, precision: number): Exact {
  if (value.kind === 'nan' || value.top === 0n) return value;
  if (value.negative) return NAN;
  if (value.kind === 'infinite') return value;
  const extra = BigInt(precision + 2);
  const square = (value.top * value.bottom) << (extra * 2n);
  let root = 1n << BigInt(Math.ceil(square.toString(2).length / 2));
  while (root * root > square) root = (root + square / root) / 2n;
  // A last bit that says "and a little more" makes the rounding right.
  return finite(false, root * 2n + (root * root === square ? 0n : 1n), value.bottom << (extra + 1n));
}

function arithmetic(name: Arithmetic, a: Exact, b: Exact): Exact {
  if (a.kind === 'nan' || b.kind === 'nan') return NAN;
  if (name === 'sub') return arithmetic('add', a, { ...b, negative: !b.negative });
  if (name === 'add') {
    if (a.kind === 'infinite') return b.kind === 'infinite' && a.negative !== b.negative ? NAN : a;
    if (b.kind === 'infinite') return b;
    const sum = signedTop(a) * b.bottom + signedTop(b) * a.bottom;
    return finite(sum === 0n ? a.negative && b.negative : sum < 0n, sum < 0n ? -sum : sum, a.bottom * b.bottom);
  }
  if (name === 'rem') {
    if (a.kind === 'infinite' || b.top === 0n) return NAN;
    return b.kind === 'infinite' ? a : finite(a.negative, (a.top * b.bottom) % (b.top * a.bottom), a.bottom * b.bottom);
  }
  // An infinity is one over zero, so products and quotients need no cases of their own.
  const [top, bottom] = name === 'mul' ? [a.top * b.top, a.bottom * b.bottom] : [a.top * b.bottom, a.bottom * b.top];
  const negative = a.negative !== b.negative;
  if (bottom === 0n) return top === 0n ? NAN : infinity(negative);
  return finite(negative, top, bottom);
}
