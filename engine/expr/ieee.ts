// Exact IEEE 754 encoding and rounding for every format, including those that JavaScript lacks.
import { type Concrete, unsigned, wrap } from './concrete';

export interface FloatFormat {
  name: string;
  bits: number;
  exponentBits: number;
  /** Significant bits, the leading one included. */
  precision: number;
}

export const HALF: FloatFormat = { name: 'half', bits: 16, exponentBits: 5, precision: 11 };
export const BFLOAT: FloatFormat = { name: 'bfloat', bits: 16, exponentBits: 8, precision: 8 };
export const SINGLE: FloatFormat = { name: 'float', bits: 32, exponentBits: 8, precision: 24 };
export const DOUBLE: FloatFormat = { name: 'double', bits: 64, exponentBits: 11, precision: 53 };
/** The x87 format, which alone stores its leading bit. */
export const EXTENDED: FloatFormat = { name: 'x86_fp80', bits: 80, exponentBits: 15, precision: 64 };
export const QUAD: FloatFormat = { name: 'fp128', bits: 128, exponentBits: 15, precision: 113 };

/** A float's value. A finite one has the magnitude `top / bottom`. */
export interface Exact {
  kind: 'finite' | 'infinite' | 'nan';
  negative: boolean;
  top: bigint;
  bottom: bigint;
}

export const NAN: Exact = { kind: 'nan', negative: false, top: 0n, bottom: 1n };

export function infinity(negative: boolean): Exact {
  return { kind: 'infinite', negative, top: 1n, bottom: 0n };
}

export function finite(negative: boolean, top: bigint, bottom = 1n): Exact {
  return { kind: 'finite', negative, top, bottom };
}

/** The value `magnitude * base ** exponent`. */
export function scaled(negative: boolean, magnitude: bigint, base: bigint, exponent: number): Exact {
  const factor = base ** BigInt(Math.abs(exponent));
  return exponent < 0 ? finite(negative, magnitude, factor) : finite(negative, magnitude * factor);
}

function fractionBits(format: FloatFormat): bigint {
  return BigInt(format.bits - 1 - format.exponentBits);
}

/** The power of two of the last bit of a subnormal. */
function leastExponent(format: FloatFormat): number {
  return 3 - 2 ** (format.exponentBits - 1) - format.precision;
}

export function decode(format: FloatFormat, value: Concrete): Exact {
  const bits = BigInt(unsigned(format.bits, value));
  const leading = 1n << BigInt(format.precision - 1);
  const fraction = bits & (leading - 1n);
  const exponent = Number(BigInt.asUintN(format.exponentBits, bits >> fractionBits(format)));
  const negative = value < 0;
  if (exponent === 2 ** format.exponentBits - 1) return fraction === 0n ? infinity(negative) : { ...NAN, negative };
  if (exponent === 0) return scaled(negative, fraction, 2n, fraction === 0n ? 0 : leastExponent(format));
  return scaled(negative, leading | fraction, 2n, leastExponent(format) + exponent - 1);
}

/** `top / bottom` rounded to the nearest integer, ties to even. */
export function roundToEven(top: bigint, bottom: bigint): bigint {
  const quotient = top / bottom;
  const twice = (top % bottom) * 2n;
  return twice > bottom || (twice === bottom && (quotient & 1n) === 1n) ? quotient + 1n : quotient;
}

/** The power of two of the leading bit of a positive `top / bottom`. */
export function binaryExponent(top: bigint, bottom: bigint): number {
  const guess = top.toString(2).length - bottom.toString(2).length;
  const reached = guess < 0 ? top << BigInt(-guess) >= bottom : top >= bottom << BigInt(guess);
  return reached ? guess : guess - 1;
}

/** The nearest float to an exact value, ties to even. */
export function encode(format: FloatFormat, { kind, negative, top, bottom }: Exact): Concrete {
  const leading = 1n << BigInt(format.precision - 1);
  const special = 2 ** format.exponentBits - 1;
  const pack = (exponent: number, significand: bigint): Concrete => {
    const fraction = format === EXTENDED ? significand : significand & (leading - 1n);
    const sign = negative ? 1n << BigInt(format.bits - 1) : 0n;
    return wrap(format.bits, sign | (BigInt(exponent) << fractionBits(format)) | fraction);
  };
  if (kind !== 'finite') return pack(special, kind === 'nan' ? leading | (leading >> 1n) : leading);
  if (top === 0n) return pack(0, 0n);

  let last = Math.max(binaryExponent(top, bottom) - format.precision + 1, leastExponent(format));
  let significand = last < 0 ? roundToEven(top << BigInt(-last), bottom) : roundToEven(top, bottom << BigInt(last));
  if (significand === leading * 2n) [significand, last] = [leading, last + 1];
  const exponent = significand < leading ? 0 : last - leastExponent(format) + 1;
  return exponent >= special ? pack(special, leading) : pack(exponent, significand);
}

/** Whether JavaScript numbers compute this format exactly. The executor holds such values as numbers. */
export function isNative(format: FloatFormat): boolean {
  return format === SINGLE || format === DOUBLE;
}

const scratch = new DataView(new ArrayBuffer(8));

export function numberToBits(format: FloatFormat, value: number): Concrete {
  if (format === SINGLE) {
    scratch.setFloat32(0, value);
    return scratch.getInt32(0);
  }
  scratch.setFloat64(0, value);
  const bits = wrap(64, scratch.getBigInt64(0));
  return format === DOUBLE ? bits : encode(format, decode(DOUBLE, bits));
}

export function bitsToNumber(format: FloatFormat, bits: Concrete): number {
  if (format === SINGLE) {
    scratch.setInt32(0, Number(bits));
    return scratch.getFloat32(0);
  }
  scratch.setBigInt64(0, BigInt(format === DOUBLE ? bits : encode(DOUBLE, decode(format, bits))));
  return scratch.getFloat64(0);
}
