// The constructors of terms. Each folds constants and returns a canonical form: see `Term`.
import { allOnes, type Concrete, concatBits, extractBits, fold, signed, unsigned, wrap } from './concrete';
import { entryAt } from './evaluate';
import type { FloatOperation } from './float';
import { highOf, lowOf } from './interval';
import { Op } from './op';
import { type Int, intern, type LookupTable, newId, type Term, unset } from './term';

/** Interns a term, unless its bounds leave it only one value. */
export function make(op: Op, width: number, a: Int, b: Int, c: Int, n: number, data?: Term['data']): Int {
  const term = intern(op, width, a, b, c, n, data);
  return term.low === term.high ? wrap(width, term.low) : term;
}

/** Two reads of unset memory share a term without being equal. */
export function same(a: Int, b: Int): boolean {
  return a === b && !(typeof a === 'object' && a.unset);
}

function choosesConstant(term: Term): term is Term & { b: Concrete; c: Concrete } {
  return term.op === Op.Ite && typeof term.b !== 'object' && typeof term.c !== 'object';
}

function isCommutative(op: Op): boolean {
  return op === Op.Add || op === Op.Mul || op === Op.And || op === Op.Or || op === Op.Xor;
}

/** An arithmetic, bitwise or shift operation. */
export function binary(op: Op, width: number, a: Int, b: Int): Int {
  if (typeof a !== 'object') {
    if (typeof b !== 'object') return fold(op, width, a, b);
    if (isCommutative(op)) return withConstant(op, width, b, a);
    return make(op, width, a, b, 0, 0);
  }
  if (typeof b !== 'object') return withConstant(op, width, a, b);
  if (same(a, b)) {
    if (op === Op.Sub || op === Op.Xor) return 0;
    if (op === Op.And || op === Op.Or) return a;
  }
  if (op === Op.Add || op === Op.Sub) {
    // Constants move outwards, where they meet and cancel.
    if (a.op === Op.Add && typeof a.b !== 'object') return add(width, binary(op, width, a.a, b), a.b);
    if (b.op === Op.Add && typeof b.b !== 'object') return binary(op, width, binary(op, width, a, b.a), b.b);
    if (op === Op.Sub && a.op === Op.Add && same(a.a, b)) return a.b;
    if (op === Op.Sub && a.op === Op.Add && same(a.b, b)) return a.a;
  }
  return isCommutative(op) && a.id > b.id ? make(op, width, b, a, 0, 0) : make(op, width, a, b, 0, 0);
}

function exponentOf(value: Concrete): number | undefined {
  return typeof value === 'number' && value > 0 && value <= 1 << 30 && (value & (value - 1)) === 0
    ? 31 - Math.clz32(value)
    : undefined;
}

function withConstant(op: Op, width: number, a: Term, b: Concrete): Int {
  if (choosesConstant(a)) return ite(width, a.a, fold(op, width, a.b, b), fold(op, width, a.c, b));
  if (a.op === op && isCommutative(op) && typeof a.b !== 'object') {
    return binary(op, width, a.a, fold(op, width, a.b, b));
  }
  switch (op) {
    case Op.Sub:
      return withConstant(Op.Add, width, a, fold(Op.Sub, width, 0, b));
    case Op.Mul:
      if (b === 0 || b === 1) return b === 0 ? 0 : a;
      if (a.op === Op.Add && typeof a.b !== 'object') {
        return add(width, binary(op, width, a.a, b), fold(op, width, a.b, b));
      }
      break;
    case Op.And:
      if (b === 0) return 0;
      if (b === allOnes(width)) return a;
      if (a.low >= 0 && a.high <= b && typeof b === 'number' && exponentOf(b + 1) !== undefined) return a;
      break;
    case Op.Or:
      if (b === 0 || b === allOnes(width)) return b === 0 ? a : b;
      break;
    case Op.Xor:
      if (b === 0) return a;
      if (width === 1) return not(a);
      break;
    case Op.SDiv:
    case Op.SRem:
      if (a.low >= 0 && b > 0 && width > 1) return withConstant(op === Op.SDiv ? Op.UDiv : Op.URem, width, a, b);
      break;
    case Op.UDiv:
    case Op.URem: {
      const exponent = exponentOf(b);
      if (exponent === undefined) break;
      return op === Op.UDiv ? binary(Op.LShr, width, a, exponent) : binary(Op.And, width, a, Number(b) - 1);
    }
    default:
      if (b === 0) return a;
  }
  return make(op, width, a, b, 0, 0);
}

export function add(width: number, a: Int, b: Int): Int {
  return binary(Op.Add, width, a, b);
}

export function subtract(width: number, a: Int, b: Int): Int {
  return binary(Op.Sub, width, a, b);
}

export function multiply(width: number, a: Int, b: Int): Int {
  return binary(Op.Mul, width, a, b);
}

export function not(a: Int): Int {
  if (typeof a !== 'object') return a === 0 ? 1 : 0;
  return a.op === Op.Not ? a.a : intern(Op.Not, 1, a, 0, 0, 0);
}

export function and(a: Int, b: Int): Int {
  return binary(Op.And, 1, a, b);
}

export function or(a: Int, b: Int): Int {
  return binary(Op.Or, 1, a, b);
}

export function ite(width: number, condition: Int, a: Int, b: Int): Int {
  if (typeof condition !== 'object') return condition === 0 ? b : a;
  if (a === b) return a;
  if (condition.op === Op.Not) return ite(width, condition.a, b, a);
  if (width === 1) {
    if (typeof a !== 'object') return a === 0 ? and(not(condition), b) : or(condition, b);
    if (typeof b !== 'object') return b === 0 ? and(condition, a) : or(not(condition), a);
  }
  return make(Op.Ite, width, condition, a, b, 0);
}

/** Changes the width of `a`, filling new bits with zeros or with its sign. */
export function resize(a: Int, from: number, to: number, isSigned: boolean): Int {
  if (to <= from) return to === from ? a : extract(a, 0, to);
  if (typeof a !== 'object') return isSigned ? signed(from, a) : wrap(to, unsigned(from, a));
  if (from === 1) return ite(to, a, isSigned ? -1 : 1, 0);
  if (choosesConstant(a)) return ite(to, a.a, resize(a.b, from, to, isSigned), resize(a.c, from, to, isSigned));
  if (a.op === Op.ZExt) return resize(a.a, a.n, to, false);
  if (a.op === Op.SExt && isSigned) return resize(a.a, a.n, to, true);
  if (a.op === Op.Extract && a.n === 0 && a.low >= 0 && lowOf(a.a) === a.low && highOf(a.a) === a.high) {
    return resize(a.a, (a.a as Term).width, to, false);
  }
  return make(isSigned && a.low < 0 ? Op.SExt : Op.ZExt, to, a, 0, 0, from);
}

/** The `width` bits of `a` from bit `low` upwards. */
export function extract(a: Int, low: number, width: number): Int {
  if (typeof a !== 'object') return extractBits(a, low, width);
  if (width === a.width) return a;
  if (choosesConstant(a)) return ite(width, a.a, extractBits(a.b, low, width), extractBits(a.c, low, width));
  switch (a.op) {
    case Op.Unset:
      return unset(width, a.data);
    case Op.Extract:
      return extract(a.a, a.n + low, width);
    case Op.Concat:
      if (low >= a.n) return extract(a.a, low - a.n, width);
      if (low + width <= a.n) return extract(a.b, low, width);
      return concat(extract(a.a, 0, low + width - a.n), low + width - a.n, extract(a.b, low, a.n - low), a.n - low);
    case Op.ZExt:
    case Op.SExt:
      if (low + width <= a.n) return extract(a.a, low, width);
      if (low === 0) return resize(a.a, a.n, width, a.op === Op.SExt);
      if (low >= a.n && a.op === Op.ZExt) return 0;
  }
  return make(Op.Extract, width, a, 0, 0, low);
}

export function concat(high: Int, highWidth: number, low: Int, lowWidth: number): Int {
  const width = highWidth + lowWidth;
  if (typeof high !== 'object' && typeof low !== 'object') return concatBits(width, high, low, lowWidth);
  if (high === 0) return resize(low, lowWidth, width, false);
  if (typeof high === 'object' && typeof low === 'object') {
    if (high.op === Op.Unset && low.op === Op.Unset) return unset(width, low.data);
    if (high.op === Op.Extract && high.n >= lowWidth && extract(high.a, high.n - lowWidth, lowWidth) === low) {
      return extract(high.a, high.n - lowWidth, width);
    }
  }
  return make(Op.Concat, width, high, low, 0, lowWidth);
}

/** Little-endian bytes as one integer. */
export function joinBytes(bytes: readonly Int[]): Int {
  let value = bytes[0];
  for (let i = 1; i < bytes.length; i++) value = concat(bytes[i], 8, value, i * 8);
  return value;
}

export function lookupTable(values: Concrete[], name: string): LookupTable {
  const low = values.reduce((least: number, value) => Math.min(least, lowOf(value)), Infinity);
  const high = values.reduce((most: number, value) => Math.max(most, highOf(value)), -Infinity);
  return { id: newId(), values, low, high, name };
}

export function lookup(width: number, table: LookupTable, index: Int, indexWidth: number): Int {
  if (typeof index !== 'object') return entryAt(table, unsigned(indexWidth, index));
  return make(Op.Lookup, width, index, 0, 0, indexWidth, table);
}

export function float(operation: FloatOperation, a: Int, b: Int): Int {
  if (typeof a !== 'object' && typeof b !== 'object') return operation.apply(a, b);
  return make(Op.Float, operation.width, a, b, 0, 0, operation);
}
