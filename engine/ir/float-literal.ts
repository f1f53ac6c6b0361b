import { type Concrete, fold, wrap } from '../expr/concrete';
import { decode, DOUBLE, encode, type Exact, type FloatFormat, infinity, NAN, scaled } from '../expr/ieee';
import { Op } from '../expr/op';

function withPayload(format: FloatFormat, base: Exact, payload: bigint): Concrete {
  return fold(Op.Or, format.bits, encode(format, base), wrap(format.bits, payload));
}

/** The bits of a float literal in any clang's spelling. `payload` is what follows `nan` or `snan` in brackets. */
export function floatLiteral(text: string, payload: string | undefined, format: FloatFormat): Concrete | undefined {
  const hex = /^(f0x|0x[KLHR]?)([0-9A-Fa-f]+)$/.exec(text);
  if (hex) {
    const [, prefix, digits] = hex;
    const bits = BigInt('0x' + (prefix === '0xL' ? digits.slice(16) + digits.slice(0, 16) : digits));
    const isWidened = prefix === '0x' && format !== DOUBLE;
    if (!isWidened) return wrap(format.bits, bits);
    const value = decode(DOUBLE, wrap(64, bits));
    if (value.kind !== 'nan') return encode(format, value);
    const fraction = BigInt.asUintN(DOUBLE.precision - 1, bits) >> BigInt(DOUBLE.precision - format.precision);
    return withPayload(format, infinity(value.negative), fraction);
  }
  const negative = text.startsWith('-');
  if (text.endsWith('inf')) return encode(format, infinity(negative));
  if (text.endsWith('nan')) {
    return withPayload(format, text.endsWith('snan') ? infinity(negative) : { ...NAN, negative }, BigInt(payload ?? 0));
  }
  const decimal = /^[-+]?(\d+)\.?(\d*)(?:[eE]([-+]?\d{1,5}))?$/.exec(text);
  if (!decimal) return undefined;
  const [, whole, fraction, exponent = '0'] = decimal;
  return encode(format, scaled(negative, BigInt(whole + fraction), 10n, Number(exponent) - fraction.length));
}
