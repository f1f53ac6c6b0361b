import { numberForm } from './number-form';
import { Op } from './op';

/**
 * A known integer in canonical form: its signed value, as a number when that is exact and otherwise as a
 * bigint. One-bit values are 0 and 1. Equal integers are therefore `===`.
 */
export type Concrete = number | bigint;

const SAFE = BigInt(Number.MAX_SAFE_INTEGER);

/** The canonical form of any integer, cut to `width` bits. */
export function wrap(width: number, value: Concrete): Concrete {
  if (typeof value === 'number') {
    if (width <= 32) return width === 1 ? value & 1 : (value << (32 - width)) >> (32 - width);
    if (width > 53 && Number.isSafeInteger(value)) return value + 0;
  }
  const signed = width === 1 ? BigInt(value) & 1n : BigInt.asIntN(width, BigInt(value));
  return signed <= SAFE && signed >= -SAFE ? Number(signed) : signed;
}

export function unsigned(width: number, value: Concrete): Concrete {
  if (value >= 0) return value;
  return width <= 53 ? Number(value) + 2 ** width : BigInt.asUintN(width, BigInt(value));
}

export function signed(width: number, value: Concrete): Concrete {
  return width === 1 && value === 1 ? -1 : value;
}

export function allOnes(width: number): Concrete {
  return width === 1 ? 1 : -1;
}

export function minSigned(width: number): Concrete {
  return width <= 53 && width > 1 ? -(2 ** (width - 1)) : wrap(width, 1n << BigInt(width - 1));
}

export function maxSigned(width: number): Concrete {
  return width <= 53 ? 2 ** (width - 1) - 1 : wrap(width, (1n << BigInt(width - 1)) - 1n);
}

export function extractBits(value: Concrete, low: number, width: number): Concrete {
  if (low === 0) return wrap(width, value);
  if (typeof value === 'number') return wrap(width, Math.floor(value / 2 ** Math.min(low, 64)));
  return wrap(width, value >> BigInt(low));
}

export function concatBits(width: number, high: Concrete, low: Concrete, lowWidth: number): Concrete {
  const rest = unsigned(lowWidth, low);
  if (typeof high === 'number' && typeof rest === 'number' && lowWidth <= 52) {
    const joined = high * 2 ** lowWidth + rest;
    if (Math.abs(joined) <= 2 ** 52) return wrap(width, joined);
  }
  return wrap(width, (BigInt(high) << BigInt(lowWidth)) | BigInt(rest));
}

type NumberOperation = (a: number, b: number) => number | undefined;
const numberOperations = new Map<number, NumberOperation>();

function numberOperation(op: Op, width: number): NumberOperation {
  const key = width * 32 + op;
  let operation = numberOperations.get(key);
  if (!operation) {
    const { guard, value } = numberForm(op, width, 'a', 'b');
    operation = new Function('a', 'b', `return ${guard}?${value}:undefined`) as NumberOperation;
    numberOperations.set(key, operation);
  }
  return operation;
}

/** Applies a two-operand arithmetic, bitwise or comparison operation to operands of `width` bits. */
export function fold(op: Op, width: number, a: Concrete, b: Concrete): Concrete {
  if (typeof a === 'number' && typeof b === 'number') {
    const result = numberOperation(op, width)(a, b);
    if (result !== undefined) return result;
  }
  return wrap(width, foldBig(op, width, BigInt(signed(width, a)), BigInt(signed(width, b))));
}

function foldBig(op: Op, width: number, a: bigint, b: bigint): bigint {
  switch (op) {
    case Op.Add:
      return a + b;
    case Op.Sub:
      return a - b;
    case Op.Mul:
      return a * b;
    case Op.And:
      return a & b;
    case Op.Or:
      return a | b;
    case Op.Xor:
      return a ^ b;
    case Op.SDiv:
      return b !== 0n ? a / b : a < 0n ? 1n : -1n;
    case Op.SRem:
      return b === 0n ? a : a % b;
    case Op.Eq:
      return a === b ? 1n : 0n;
    case Op.Slt:
      return a < b ? 1n : 0n;
  }
  const [ua, ub] = [BigInt.asUintN(width, a), BigInt.asUintN(width, b)];
  const count = ub < width ? ub : BigInt(width);
  switch (op) {
    case Op.UDiv:
      return ub === 0n ? -1n : ua / ub;
    case Op.URem:
      return ub === 0n ? ua : ua % ub;
    case Op.Shl:
      return a << count;
    case Op.LShr:
      return ua >> count;
    case Op.AShr:
      return a >> count;
    case Op.Ult:
      return ua < ub ? 1n : 0n;
    default:
      throw new Error(`Operation ${op} does not take two integers`);
  }
}

/** Little-endian bytes as one integer. */
export function fromBytes(bytes: ArrayLike<number>): Concrete {
  let value = 0n;
  for (let i = bytes.length - 1; i >= 0; i--) value = (value << 8n) | BigInt(bytes[i] & 255);
  return wrap(bytes.length * 8, value);
}
