import { type Concrete, fold, wrap } from '../expr/concrete';
import { decode, DOUBLE, encode, type FloatFormat, infinity, NAN, scaled } from '../expr/ieee';
import { Op } from '../expr/op';

/** The bits of a float literal in any clang's spelling. `payload` is what follows `nan` or `snan` in brackets. */
export function floatLiteral(text: string, payload: string | undefined, format: FloatFormat): Concrete | undefined {
  const hex = /^(f0x|0x[KLHR]?)([0-9A-Fa-f]+)$/.exec(text);
  if (hex) {
    const [, prefix, digits] = hex;
    const bits = BigInt('0x' + (prefix === '0xL' ? digits.slice(16) + digits.slice(0, 16) : digits));
    const isWidened = prefix === '0x' && format !== DOUBLE;
    return isWidened ? encode(format, decode(DOUBLE, wrap(64, bits))) : wrap(format.bits, bits);
  }
  const negative = text.startsWith('-');
  if (text.endsWith('inf')) return encode(format, infinity(negative));
  if (text.endsWith('nan')) {
    const base = encode(format, text.endsWith('snan') ? infinity(negative) : { ...NAN, negative });
    return fold(Op.Or, format.bits, base, wrap(format.bits, BigInt(payload ?? 0)));
  }
  const decimal = /^[-+]?(\d+)\.?(\d*)(?:[eE]([-+]?\d{1,5}))?$/.exec(text);
  if (!decimal) return undefined;
  const [, whole, fraction, exponent = '0'] = decimal;
  return encode(format, scaled(negative, BigInt(whole + fraction), 10n, Number(exponent) - fraction.length));
}
