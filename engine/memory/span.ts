// The offsets that a symbolic access may have.
import { add, binary, multiply, resize } from '../expr/build';
import { Op } from '../expr/op';
import type { Int, Term } from '../expr/term';

/** The offsets `first`, `first + stride`, and so on, `count` of them. */
export interface Span {
  first: number;
  stride: number;
  count: number;
}

/** A value is `residue` more than a multiple of `stride`. A stride of zero means exactly `residue`. */
interface Congruence {
  stride: number;
  residue: number;
}

const ANY: Congruence = { stride: 1, residue: 0 };
const DEEPEST = 8;

export function gcd(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : gcd(b, a % b);
}

function congruence(value: Int, depth: number): Congruence {
  if (typeof value !== 'object') return typeof value === 'number' ? { stride: 0, residue: value } : ANY;
  if (depth === 0) return ANY;
  const inner = (operand: Int): Congruence => congruence(operand, depth - 1);
  const { op, a, b, c } = value;
  let found = ANY;
  if (op === Op.Add || op === Op.Ite) {
    const [x, y] = op === Op.Add ? [inner(a), inner(b)] : [inner(b), inner(c)];
    const stride = gcd(x.stride, y.stride);
    if (op === Op.Ite) return { stride: gcd(stride, x.residue - y.residue), residue: x.residue };
    found = { stride, residue: x.residue + y.residue };
  } else if ((op === Op.Mul || op === Op.Shl) && typeof b === 'number') {
    const [x, factor] = [inner(a), op === Op.Mul ? b : 2 ** b];
    found = { stride: Math.abs(x.stride * factor), residue: x.residue * factor };
  } else if (op === Op.SExt || (op === Op.ZExt && (a as Term).low >= 0)) return inner(a);
  if (found.stride > 2 ** 30 || Math.abs(found.residue) > 2 ** 40) return ANY;
  // Wrapping around keeps only the powers of two in a stride.
  return isExact(value)
    ? found
    : { stride: Math.min(found.stride & -found.stride, 2 ** value.width), residue: found.residue };
}

/** Whether a sum, or a product with a constant, is known not to wrap. */
function isExact({ op, a, b, low, high }: Term): boolean {
  if (typeof a !== 'object' || !Number.isFinite(high - low)) return false;
  const [bLow, bHigh] = typeof b === 'object' ? [b.low, b.high] : [Number(b), Number(b)];
  if (op === Op.Add) return low === a.low + bLow && high === a.high + bHigh;
  const factor = op === Op.Shl ? 2 ** bLow : bLow;
  return low === a.low * factor && high === a.high * factor;
}

/** The offsets from `low` to `high` that a term can equal. */
export function spanOf(offset: Int, low: number, high: number): Span {
  if (typeof offset !== 'object')
    return { first: Number(offset), stride: 1, count: offset >= low && offset <= high ? 1 : 0 };
  const { stride, residue } = congruence(offset, DEEPEST);
  const least = Math.max(low, offset.low);
  const first = least + ((((residue - least) % stride) + stride) % stride);
  return { first, stride, count: Math.floor((Math.min(high, offset.high) - first) / stride) + 1 };
}

/** `value / divisor` with no division, where the term's shape shows it to be a multiple. */
export function quotient(value: Int, divisor: number, width: number, depth = DEEPEST): Int | undefined {
  if (typeof value !== 'object')
    return typeof value === 'number' && value % divisor === 0 ? value / divisor + 0 : undefined;
  if (depth === 0 || (value.op !== Op.Add && value.op !== Op.Mul)) return undefined;
  if (!isExact(value) && (divisor & (divisor - 1)) !== 0) return undefined;
  const b = quotient(value.b, divisor, width, depth - 1);
  if (b === undefined) return undefined;
  if (value.op === Op.Mul) return multiply(width, value.a, b);
  const a = quotient(value.a, divisor, width, depth - 1);
  return a === undefined ? undefined : add(width, a, b);
}

/** Which of the span's offsets `offset` is, as a term of few bits. It is right only for offsets in the span. */
export function indexIn(span: Span, offset: Term): { index: Int; bits: number } {
  const { width } = offset;
  const distance = add(width, offset, 0 - span.first);
  const index = quotient(distance, span.stride, width) ?? binary(Op.UDiv, width, distance, span.stride);
  // Dividing a product that wrapped leaves its top bits wrong, but these low ones right.
  const bits = Math.min(width, Math.max(8, Math.ceil(Math.log2(span.count))));
  return { index: resize(index, width, bits, false), bits };
}
