// Exact decimal and hexadecimal text for floats, as printf writes them.
import { binaryExponent, type Exact, EXTENDED, type FloatFormat, roundToEven } from '../expr/ieee';

/** The magnitude times a power of a base, rounded to an integer. */
function scaledDigits({ top, bottom }: Exact, base: bigint, power: number): bigint {
  const factor = base ** BigInt(Math.abs(power));
  return power < 0 ? roundToEven(top, bottom * factor) : roundToEven(top * factor, bottom);
}

function withPoint(digits: string, places: number, keepsPoint: boolean): string {
  const padded = digits.padStart(places + 1, '0');
  const split = padded.length - places;
  return padded.slice(0, split) + (places > 0 || keepsPoint ? '.' : '') + padded.slice(split);
}

/** The power of ten of the first digit, once the value is rounded to `places` more. */
function decimalExponent(value: Exact, places: number): number {
  if (value.top === 0n) return 0;
  let exponent = Math.floor(binaryExponent(value.top, value.bottom) * Math.log10(2));
  while (scaledDigits(value, 10n, places - exponent).toString().length > places + 1) exponent++;
  return exponent;
}

const signedExponent = (exponent: number, digits: number): string =>
  (exponent < 0 ? '-' : '+') + String(Math.abs(exponent)).padStart(digits, '0');

/** The magnitude of a float in lower case, for the conversion `f`, `e`, `g` or `a`. */
export function floatText(
  value: Exact,
  conversion: string,
  precision: number | undefined,
  isAlternate: boolean,
  format: FloatFormat,
): string {
  if (value.kind !== 'finite') return value.kind === 'nan' ? 'nan' : 'inf';
  const trimmed = (text: string): string =>
    text.replace(/\.(\w*?)0*(?=e[-+]|p|$)/, (_, kept: string) => (kept ? `.${kept}` : ''));
  const places = precision ?? (conversion === 'a' ? 28 : 6);
  if (conversion === 'f') return withPoint(scaledDigits(value, 10n, places).toString(), places, isAlternate);
  if (conversion === 'e') {
    const exponent = decimalExponent(value, places);
    return `${withPoint(scaledDigits(value, 10n, places - exponent).toString(), places, isAlternate)}e${signedExponent(exponent, 2)}`;
  }
  if (conversion === 'a') {
    // As in glibc, the first digit holds the bits that are left over: none of a subnormal's, and four of x87's.
    const leading = (): number => Math.max(binaryExponent(value.top, value.bottom), 2 - 2 ** (format.exponentBits - 1));
    let exponent = value.top === 0n ? 0 : leading() - (format === EXTENDED ? 3 : 0);
    if (scaledDigits(value, 2n, places * 4 - exponent) >> BigInt(places * 4) > 15n) exponent += 4;
    const digits = scaledDigits(value, 2n, places * 4 - exponent).toString(16);
    const text = `0x${withPoint(digits, places, isAlternate)}p${signedExponent(exponent, 1)}`;
    return precision === undefined ? trimmed(text) : text;
  }
  const more = Math.max(places, 1) - 1;
  const exponent = decimalExponent(value, more);
  const isFixed = exponent >= -4 && exponent <= more;
  const text = floatText(value, isFixed ? 'f' : 'e', isFixed ? more - exponent : more, isAlternate, format);
  return isAlternate ? text : trimmed(text);
}
