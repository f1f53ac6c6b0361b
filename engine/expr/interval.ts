import { Op } from './op';
import type { Int, LookupTable, Term } from './term';

// Intervals are signed, and held in doubles. A bound that a double cannot hold exactly is rounded outwards,
// to an infinity or to the edge of the exact range.
const EDGE = 2 ** 53;

/** The low and high bound that `narrow` computed last. Shared, to spare an allocation per term. */
export const bounds = new Float64Array(2);

export function lowOf(value: Int): number {
  return typeof value === 'number' ? value : typeof value === 'object' ? value.low : value > 0n ? EDGE : -Infinity;
}

export function highOf(value: Int): number {
  return typeof value === 'number' ? value : typeof value === 'object' ? value.high : value > 0n ? Infinity : -EDGE;
}

const POWERS = Float64Array.from({ length: 55 }, (_, bits) => (bits > 53 ? Infinity : 2 ** bits));

function power(bits: number): number {
  return POWERS[Math.min(bits, 54)];
}

function set(low: number, high: number): void {
  bounds[0] = low + 0;
  bounds[1] = high + 0;
}

function anything(width: number): void {
  if (width === 1) set(0, 1);
  else if (width > 53) set(-Infinity, Infinity);
  else set(-power(width - 1), power(width - 1) - 1);
}

/** Sets the bounds of a mathematical result after it wraps to `width` bits. */
function wrapped(width: number, low: number, high: number): void {
  if (!(low > -EDGE && high < EDGE)) return anything(width);
  if (width > 53) return set(low, high);
  const size = power(width);
  const least = width === 1 ? 0 : -size / 2;
  if (low >= least && high < least + size) return set(low, high);
  if (low < -EDGE / 4 || high > EDGE / 4 || width > 51) return anything(width);
  const shift = Math.floor((low - least) / size) * size;
  if (high - shift < least + size) set(low - shift, high - shift);
  else anything(width);
}

function unsignedLow(width: number, low: number, high: number): number {
  return low >= 0 ? low : high < 0 && width <= 53 ? low + power(width) : 0;
}

function unsignedHigh(width: number, low: number, high: number): number {
  return low >= 0 ? high : width > 53 ? Infinity : high < 0 ? high + power(width) : power(width) - 1;
}

/** The smallest 2^k - 1 that is at least `value`. */
function maskAbove(value: number): number {
  if (value < 2 ** 31) return power(32 - Math.clz32(value)) - 1;
  return value < 2 ** 52 ? power(Math.floor(Math.log2(value)) + 1) - 1 : Infinity;
}

function less(aLow: number, aHigh: number, bLow: number, bHigh: number): void {
  set(aHigh < bLow ? 1 : 0, aLow >= bHigh ? 0 : 1);
}

function product(width: number, aLow: number, aHigh: number, bLow: number, bHigh: number): void {
  const p = aLow * bLow;
  const q = aLow * bHigh;
  const r = aHigh * bLow;
  const s = aHigh * bHigh;
  wrapped(width, Math.min(p, q, r, s), Math.max(p, q, r, s));
}

/** Leaves in `bounds` an interval for `term`, given intervals for its three operands. */
export function narrow(
  term: Term,
  aLow: number,
  aHigh: number,
  bLow: number,
  bHigh: number,
  cLow: number,
  cHigh: number,
): void {
  const { width, n } = term;
  switch (term.op) {
    case Op.Add:
      return wrapped(width, aLow + bLow, aHigh + bHigh);
    case Op.Sub:
      return wrapped(width, aLow - bHigh, aHigh - bLow);
    case Op.Mul:
      return product(width, aLow, aHigh, bLow, bHigh);
    case Op.Eq:
      return set(aLow === aHigh && bLow === bHigh && aLow === bLow ? 1 : 0, aHigh < bLow || bHigh < aLow ? 0 : 1);
    case Op.Slt:
      return n === 1 ? less(bLow, bHigh, aLow, aHigh) : less(aLow, aHigh, bLow, bHigh);
    case Op.Ult:
      if ((aLow >= 0 && bLow >= 0) || (aHigh < 0 && bHigh < 0)) return less(aLow, aHigh, bLow, bHigh);
      return set(aLow >= 0 && bHigh < 0 ? 1 : 0, (aHigh < 0 && bLow >= 0) || (bLow === 0 && bHigh === 0) ? 0 : 1);
    case Op.Not:
      return set(1 - aHigh, 1 - aLow);
    case Op.Ite:
      if (aLow === 1) return set(bLow, bHigh);
      return aHigh === 0 ? set(cLow, cHigh) : set(Math.min(bLow, cLow), Math.max(bHigh, cHigh));
    case Op.ZExt:
      return set(unsignedLow(n, aLow, aHigh), unsignedHigh(n, aLow, aHigh));
    case Op.SExt:
      return n === 1 ? set(-aHigh, -aLow) : set(aLow, aHigh);
    case Op.Extract:
      return n > 52 ? anything(width) : wrapped(width, Math.floor(aLow / power(n)), Math.floor(aHigh / power(n)));
    case Op.Concat:
      if (Math.max(-aLow, aHigh) * power(n) >= EDGE / 2) return anything(width);
      return wrapped(
        width,
        aLow * power(n) + unsignedLow(n, bLow, bHigh),
        aHigh * power(n) + unsignedHigh(n, bLow, bHigh),
      );
    case Op.Lookup:
      return set((term.data as LookupTable).low, (term.data as LookupTable).high);
    case Op.And:
    case Op.Or:
    case Op.Xor:
      return narrowBitwise(term.op, width, aLow, aHigh, bLow, bHigh);
    case Op.Shl:
    case Op.LShr:
    case Op.AShr:
      return narrowShift(term.op, width, aLow, aHigh, bLow, bHigh);
    case Op.UDiv:
    case Op.URem:
    case Op.SDiv:
    case Op.SRem:
      return narrowDivision(term.op, width, aLow, aHigh, bLow, bHigh);
    default:
      return anything(width);
  }
}

function narrowBitwise(op: Op, width: number, aLow: number, aHigh: number, bLow: number, bHigh: number): void {
  if (op === Op.And) {
    if (width === 1) return set(aLow & bLow, aHigh & bHigh);
    if (aLow < 0 && bLow < 0) return anything(width);
    // A mask of low bits keeps the order within one of its periods.
    if (bLow === bHigh && bLow >= 0 && maskAbove(bLow) === bLow) {
      const period = Math.floor(aLow / (bLow + 1)) * (bLow + 1);
      if (aLow > -EDGE / 2 && aHigh < EDGE / 2 && aHigh - period <= bLow) return set(aLow - period, aHigh - period);
    }
    return set(0, Math.min(aLow < 0 ? Infinity : aHigh, bLow < 0 ? Infinity : bHigh));
  }
  if (aLow < 0 || bLow < 0) return anything(width);
  const high = Math.min(maskAbove(Math.max(aHigh, bHigh)), aHigh + bHigh);
  wrapped(width, op === Op.Or ? Math.max(aLow, bLow) : 0, high);
}

function narrowShift(op: Op, width: number, aLow: number, aHigh: number, bLow: number, bHigh: number): void {
  if (bLow < 0 || bHigh >= width || bHigh > 52 || width === 1) {
    return op !== Op.Shl && aLow >= 0 && width > 1 ? set(0, aHigh) : anything(width);
  }
  const [least, most] = [power(bLow), power(bHigh)];
  if (op === Op.Shl) return product(width, aLow, aHigh, least, most);
  const low = op === Op.LShr ? unsignedLow(width, aLow, aHigh) : aLow;
  const high = op === Op.LShr ? unsignedHigh(width, aLow, aHigh) : aHigh;
  if (high === Infinity && op === Op.LShr && bLow > 0) return set(0, power(width - bLow) - 1);
  wrapped(width, Math.floor(low / (low < 0 ? least : most)), Math.floor(high / (high < 0 ? most : least)));
}

function narrowDivision(op: Op, width: number, aLow: number, aHigh: number, bLow: number, bHigh: number): void {
  if (bLow <= 0 || bHigh >= EDGE || width === 1) return anything(width);
  const isSigned = op === Op.SDiv || op === Op.SRem;
  const low = isSigned ? aLow : unsignedLow(width, aLow, aHigh);
  const high = isSigned ? aHigh : unsignedHigh(width, aLow, aHigh);
  if (op === Op.UDiv || op === Op.SDiv) {
    return wrapped(width, Math.trunc(low / (low < 0 ? bLow : bHigh)), Math.trunc(high / (high < 0 ? bHigh : bLow)));
  }
  if (low >= 0 && high < EDGE && bLow === bHigh && high - low < bLow && low % bLow <= high % bLow) {
    return set(low % bLow, high % bLow);
  }
  set(low >= 0 ? 0 : Math.max(low, 1 - bHigh), high <= 0 ? 0 : Math.min(high, bHigh - 1));
}
