// Known values, written as C would write them.
import { type Concrete, extractBits, fromBytes, unsigned } from '../expr/concrete';
import { bitsToNumber, type FloatFormat, SINGLE } from '../expr/ieee';
import { type CType, isSignedType, isText } from '../ir/c-types';

const ESCAPES: Record<number, string | undefined> = { 0: '\\0', 9: '\\t', 10: '\\n', 13: '\\r', 92: '\\\\' };
const LONGEST_STRING = 80;
const LONGEST_LIST = 12;

function escape(byte: number, quote: string, next: number | undefined): string {
  if (byte === quote.charCodeAt(0)) return `\\${quote}`;
  if (byte >= 32 && byte < 127 && byte !== 92) return String.fromCharCode(byte);
  const short = ESCAPES[byte] ?? `\\x${byte.toString(16).padStart(2, '0')}`;
  // A digit after a numeric escape would become part of it.
  const runsOn = next !== undefined && (byte === 0 ? /[0-7]/ : /[\da-f]/i).test(String.fromCharCode(next));
  return runsOn && !/[tnr\\]$/.test(short) ? `\\${byte.toString(8).padStart(3, '0')}` : short;
}

export function stringLiteral(bytes: readonly number[]): string {
  const shown = bytes.slice(0, LONGEST_STRING);
  const text = `"${shown.map((byte, i) => escape(byte, '"', shown[i + 1])).join('')}"`;
  return shown.length < bytes.length ? `${text}… (${bytes.length} bytes)` : text;
}

/** The shortest text that reads back as the same float. */
export function floatLiteral(format: FloatFormat, bits: Concrete): string {
  const value = bitsToNumber(format, bits);
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NAN' : value < 0 ? '-INFINITY' : 'INFINITY';
  let shortest = value;
  for (let digits = 9; format === SINGLE && digits > 0; digits--) {
    if (Math.fround(Number(value.toPrecision(digits))) === value) shortest = Number(value.toPrecision(digits));
  }
  return Object.is(value, -0) ? '-0.0' : String(shortest).replace(/^-?\d+$/, '$&.0');
}

/** A number of `bits` bits in a C type, or as a signed number where the type is not known. */
export function scalarLiteral(type: CType | undefined, bits: number, value: Concrete): string {
  if (type?.kind === 'float') return floatLiteral(type.format, value);
  if (type?.kind === 'pointer') return value === 0 ? 'NULL' : `0x${unsigned(bits, value).toString(16)}`;
  const number = isSignedType(type) ? value : unsigned(bits, value);
  if (type?.kind === 'enum')
    return type.enumerators.find((each) => each.value === BigInt(number))?.name ?? String(number);
  if (type?.kind === 'int' && type.flavour === 'bool' && number <= 1) return String(number === 1);
  const isLetter = type && isText(type) && number >= 0 && number < 127 && (number >= 32 || ESCAPES[Number(number)]);
  return isLetter ? `'${escape(Number(number), "'", undefined)}'` : String(number);
}

export function listLiteral(items: readonly string[], count = items.length): string {
  return `{${[...items.slice(0, LONGEST_LIST), ...(count > LONGEST_LIST ? ['…'] : [])].join(', ')}}`;
}

/** An initializer for an object that holds these bytes, each from 0 to 255. */
export function objectLiteral(type: CType, bytes: readonly number[]): string {
  if (type.kind === 'array') {
    if (isText(type.element)) return stringLiteral(bytes.slice(0, bytes.findLastIndex((byte) => byte !== 0) + 1));
    const { size } = type.element;
    const count = bytes.length / size;
    const item = (i: number): string => objectLiteral(type.element, bytes.slice(i * size, (i + 1) * size));
    return listLiteral(
      Array.from({ length: Math.min(count, LONGEST_LIST) }, (_, i) => item(i)),
      count,
    );
  }
  if (type.kind !== 'record') return scalarLiteral(type, bytes.length * 8, fromBytes(bytes));
  return listLiteral(
    type.members.slice(0, type.isUnion ? 1 : undefined).map(({ name, type: inner, bitOffset, bitSize }) => {
      const own = bytes.slice(bitOffset >> 3, (bitOffset >> 3) + inner.size);
      const field = (): Concrete => extractBits(fromBytes(bytes), bitOffset, bitSize!);
      return `${name && `.${name} = `}${bitSize ? scalarLiteral(inner, bitSize, field()) : objectLiteral(inner, own)}`;
    }),
  );
}
