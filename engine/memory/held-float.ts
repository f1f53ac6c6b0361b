// A known `float` or `double` is held as a plain number. JavaScript may change the bits of a NaN, so any NaN but
// the usual one is held as a BigInt of its bits.
import { wrap } from '../expr/concrete';
import { bitsToNumber, type FloatFormat, numberToBits } from '../expr/ieee';
import type { Int } from '../expr/term';

export function heldFloat(format: FloatFormat, bits: Int): Int {
  if (typeof bits === 'object') return bits;
  const value = bitsToNumber(format, bits);
  return Number.isNaN(value) && bits !== numberToBits(format, NaN) ? BigInt(bits) : value;
}

export function bitsOfHeld(format: FloatFormat, value: number | bigint): Int {
  return typeof value === 'number' ? numberToBits(format, value) : wrap(format.bits, value);
}
