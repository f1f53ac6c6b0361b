// Reading numbers from text, for the strto* and scanf families. A number forks on its shape, such as how many
// digits it has, and its value is a term.
import { add, binary, ite, multiply, or, resize, subtract } from '../expr/build';
import { equal, less, within } from '../expr/compare';
import { maxSigned, minSigned, unsigned, wrap } from '../expr/concrete';
import { decode, encode, type Exact, type FloatFormat, infinity, NAN, scaled } from '../expr/ieee';
import { Op } from '../expr/op';
import type { Int } from '../expr/term';
import type { Call } from '../exec/call';
import { convertFloat, floatArithmetic, negate } from '../exec/ops/floats';
import type { FloatType } from '../ir/types';
import type { Scalar } from '../memory/value';
import { isInClass, toLower } from './ctype';
import { ERANGE, setErrno } from './errno';
import { floatOf } from './math';
import { code } from './text';

/** Reads through text whose byte at an index is missing past its end. */
export class Scanner {
  position = 0;
  /** Where the current field must end. */
  end = Infinity;

  constructor(
    readonly call: Call,
    private readonly byteAt: (index: number) => Int | undefined,
  ) {}

  peek(): Int | undefined {
    return this.position < this.end ? this.byteAt(this.position) : undefined;
  }

  /** Consumes and returns the next byte if it passes a test. */
  take(test: (byte: Int) => Int): Int | undefined {
    const byte = this.peek();
    if (byte === undefined || !this.call.decide(test(byte))) return undefined;
    this.position++;
    return byte;
  }

  takeWhile(test: (byte: Int) => Int): Int[] {
    const bytes: Int[] = [];
    for (let byte = this.take(test); byte !== undefined; byte = this.take(test)) bytes.push(byte);
    return bytes;
  }

  /** Consumes a word in either case, or nothing. */
  takeWord(word: string): boolean {
    const start = this.position;
    if ([...word].every((letter) => this.take((byte) => equal(8, toLower(8, byte), code(letter))) !== undefined))
      return true;
    this.position = start;
    return false;
  }

  skipSpace(): void {
    this.takeWhile((byte) => isInClass('space', 8, byte));
  }

  /** Consumes a sign, and says whether it was a minus. */
  takeSign(): boolean {
    return !this.takeWord('+') && this.takeWord('-');
  }

  takeDigits(base: number): Int[] {
    const isLetter = (byte: Int): Int =>
      base > 10 ? within(8, toLower(8, byte), code('a'), code('a') + base - 11) : 0;
    const bytes = this.takeWhile((byte) =>
      or(within(8, byte, code('0'), code('0') + Math.min(base, 10) - 1), isLetter(byte)),
    );
    // Masks keep the digits' bounds small, which spares most overflow checks.
    const low = (byte: Int, mask: number): Int => binary(Op.And, 8, byte, mask);
    return bytes.map((byte) => ite(8, isLetter(byte), add(8, low(byte, 31), 9), low(byte, 15)));
  }

  /** Consumes `0x` if a hexadecimal digit follows, which in a float may be after the point. */
  takeHexPrefix(isFloat = false): boolean {
    const start = this.position;
    if (!this.takeWord('0x')) return false;
    if (isFloat) this.takeWord('.');
    const isThere = this.take((byte) => isInClass('xdigit', 8, byte)) !== undefined;
    this.position = isThere ? start + 2 : start;
    return isThere;
  }
}

function valueOfDigits(width: number, base: number, digits: Int[]): Int {
  return digits.reduce((sum, digit) => add(width, multiply(width, sum, base), resize(digit, 8, width, false)), 0);
}

/** An integer as `strtol` reads it, clamped to its type, or nothing if there is no digit. */
export function scanInteger(
  scanner: Scanner,
  base: number,
  bits: number,
  isSigned: boolean,
): { value: Int; isOutOfRange: Int } | undefined {
  const isNegative = scanner.takeSign();
  if ((base === 0 || base === 16) && scanner.takeHexPrefix()) base = 16;
  const first = scanner.peek();
  if (base === 0) base = first !== undefined && scanner.call.decide(equal(8, first, code('0'))) ? 8 : 10;
  const digits = scanner.takeDigits(base);
  if (digits.length === 0) return undefined;

  const needed = Math.ceil(digits.length * Math.log2(base)) + 2;
  const wide = Math.max(bits, needed);
  const magnitude = valueOfDigits(wide, base, digits);
  const limit = !isSigned ? -1 : isNegative ? minSigned(bits) : maxSigned(bits);
  const isOutOfRange = needed <= bits ? 0 : less(wide, wrap(wide, unsigned(bits, limit)), magnitude, false);
  const cut = resize(magnitude, wide, bits, false);
  return { value: ite(bits, isOutOfRange, limit, isNegative ? subtract(bits, 0, cut) : cut), isOutOfRange };
}

/** A float as `strtod` reads it, or nothing. */
export function scanFloat(scanner: Scanner, type: FloatType): Scalar | undefined {
  const { call } = scanner;
  const constant = (value: Exact): Scalar => floatOf(type, value);
  const isNegative = scanner.takeSign();
  if (scanner.takeWord('inf')) return (scanner.takeWord('inity'), constant(infinity(isNegative)));
  if (scanner.takeWord('nan')) return (skipPayload(scanner), constant({ ...NAN, negative: isNegative }));

  const base = scanner.takeHexPrefix(true) ? 16 : 10;
  const whole = scanner.takeDigits(base);
  const fraction = scanner.takeWord('.') ? scanner.takeDigits(base) : [];
  const digits = [...whole, ...fraction];
  if (digits.length === 0) return undefined;
  const exponent = scanExponent(scanner, base === 16 ? 'p' : 'e') - fraction.length * (base === 16 ? 4 : 1);

  // While the digits and the power of ten are both exact floats, one operation rounds correctly.
  const { precision } = type.format;
  const isQuick =
    base === 10 && 10 ** digits.length < 2 ** Math.min(precision, 63) && 5 ** Math.abs(exponent) < 2 ** precision;
  if (isQuick && digits.some((digit) => typeof digit === 'object')) {
    const integer = convertFloat(call.state.machine.image.layout.int(64), type, true, valueOfDigits(64, 10, digits));
    const power = constant(scaled(false, 1n, 10n, Math.abs(exponent)));
    const size = exponent === 0 ? integer : floatArithmetic(exponent < 0 ? 'div' : 'mul', type, integer, power);
    return isNegative ? negate(type, size) : size;
  }
  const magnitude = digits.reduce((sum: bigint, digit) => sum * BigInt(base) + BigInt(call.concretize(digit)), 0n);
  const value = scaled(isNegative, magnitude, base === 16 ? 2n : 10n, exponent);
  if (isOutOfRange(type.format, value)) setErrno(call, ERANGE);
  return constant(value);
}

/** Whether a value rounds to infinity, or is too small to be a normal float and loses bits. */
function isOutOfRange(format: FloatFormat, value: Exact): boolean {
  const { kind, top, bottom } = decode(format, encode(format, value));
  if (kind === 'infinite') return true;
  const isTiny = top << BigInt(2 ** (format.exponentBits - 1) - 2) < bottom;
  return isTiny && top * value.bottom !== value.top * bottom;
}

/** Skips the brackets that may follow `nan`. */
function skipPayload(scanner: Scanner): void {
  const start = scanner.position;
  if (!scanner.takeWord('(')) return;
  scanner.takeWhile((byte) => or(isInClass('alnum', 8, byte), equal(8, byte, code('_'))));
  if (!scanner.takeWord(')')) scanner.position = start;
}

function scanExponent(scanner: Scanner, letter: string): number {
  const start = scanner.position;
  if (!scanner.takeWord(letter)) return 0;
  const isNegative = scanner.takeSign();
  const digits = scanner.takeDigits(10);
  if (digits.length === 0) scanner.position = start;
  const size = digits.reduce((sum: number, digit) => sum * 10 + Number(scanner.call.concretize(digit)), 0);
  // Beyond this, every format has long overflowed or reached zero.
  return Math.min(size, 20_000) * (isNegative ? -1 : 1);
}
