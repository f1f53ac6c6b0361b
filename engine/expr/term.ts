import type { Concrete } from './concrete';
import type { FloatOperation } from './float';
import { bounds, highOf, lowOf, narrow } from './interval';
import { Op } from './op';

/** An integer that is either known or a term over input bytes. Its width is known from context. */
export type Int = Concrete | Term;

/** The constants behind a `Lookup`. Indexes past the end read the last entry. */
export interface LookupTable {
  id: number;
  values: Concrete[];
  low: number;
  high: number;
  /** What to call the table when showing the term. */
  name: string;
}

export const NO_VARIABLE = -1;
export const MANY_VARIABLES = -2;

let nextId = 1;

export function newId(): number {
  return nextId++;
}

/**
 * A node in a shared graph of bit-vector operations. Build terms through `build.ts`, which keeps them
 * canonical:
 *
 * - Constants are not terms, and a term always has a term among its operands.
 * - A constant operand of a commutative operation comes second, and `x - c` is `x + -c`.
 * - The comparisons are `Eq`, `Ult` and `Slt`; the others are these under `Not`.
 *
 * Equal terms are usually the same object. Nothing may rely on it, since the pool forgets old ones.
 */
export class Term {
  readonly id: number = nextId++;
  /** The one input byte that this term depends on, or `NO_VARIABLE` or `MANY_VARIABLES`. */
  readonly variable: number;
  /** Whether an `Unset` lies below. */
  readonly unset: boolean;
  /** Signed bounds that hold for every input. */
  readonly low: number;
  readonly high: number;

  /** Scratch space for graph walks. */
  visit = 0;
  position = 0;
  /** The next term in this one's bucket of the pool. */
  next: Term | undefined = undefined;
  /** Caches, filled on first use: the input bytes below, and the value for each value of the only one. */
  variables: number[] | undefined = undefined;
  byByte: Concrete[] | undefined = undefined;

  constructor(
    readonly op: Op,
    readonly width: number,
    readonly a: Int,
    readonly b: Int,
    readonly c: Int,
    /**
     * `Variable`: its index. `Extract`: the lowest bit. `Concat`: the width of `b`, the low part.
     * Comparisons, extensions and `Lookup`: the width of `a`.
     */
    readonly n: number,
    /** `Lookup`: the table. `Float`: the operation. `Unset`: the variable that was read, if known. */
    readonly data: LookupTable | FloatOperation | { id: number; name: string } | undefined,
  ) {
    this.variable = op === Op.Variable ? n : joinVariable(joinVariable(joinVariable(NO_VARIABLE, a), b), c);
    this.unset = op === Op.Unset || hasUnset(a) || hasUnset(b) || hasUnset(c);
    narrow(this, lowOf(a), highOf(a), lowOf(b), highOf(b), lowOf(c), highOf(c));
    this.low = bounds[0];
    this.high = bounds[1];
  }
}

export function hasUnset(value: Int): boolean {
  return typeof value === 'object' && value.unset;
}

function joinVariable(variable: number, value: Int): number {
  if (typeof value !== 'object' || value.variable === NO_VARIABLE) return variable;
  return variable === NO_VARIABLE || variable === value.variable ? value.variable : MANY_VARIABLES;
}

/** Past this size the pool starts afresh, so that a long run does not keep every term alive. */
const POOL_LIMIT = 1 << 18;
let pool = new Array<Term | undefined>(1 << 12).fill(undefined);
let pooled = 0;

function hashOf(value: Int): number {
  if (typeof value === 'object') return Math.imul(value.id, 0x2c1b3c6d);
  return typeof value === 'number' ? value | 0 : Number(BigInt.asIntN(32, value ^ (value >> 32n)));
}

function bucketOf(op: Op, width: number, a: Int, b: Int, c: Int, n: number, data: Term['data']): number {
  let hash = Math.imul(op + width * 32 + n * 8191 + (data ? data.id : 0), 0x9e3779b1);
  hash = Math.imul(hash ^ hashOf(a), 0x85ebca6b);
  hash = Math.imul((hash ^ (hash >>> 15)) + hashOf(b), 0xc2b2ae35);
  hash = Math.imul((hash ^ (hash >>> 15)) + hashOf(c), 0x85ebca6b);
  return (hash ^ (hash >>> 16)) & (pool.length - 1);
}

function insert(term: Term): void {
  const bucket = bucketOf(term.op, term.width, term.a, term.b, term.c, term.n, term.data);
  term.next = pool[bucket];
  pool[bucket] = term;
}

function makeRoom(): void {
  const old = pool;
  const forget = pooled >= POOL_LIMIT;
  pool = new Array<Term | undefined>(forget ? old.length : old.length * 4).fill(undefined);
  if (forget) pooled = 0;
  for (let term of old) {
    while (term) {
      const next: Term | undefined = term.next;
      if (forget) term.next = undefined;
      else insert(term);
      term = next;
    }
  }
}

/** The shared term with exactly these parts, with no simplification. */
export function intern(op: Op, width: number, a: Int, b: Int, c: Int, n: number, data?: Term['data']): Term {
  for (let term = pool[bucketOf(op, width, a, b, c, n, data)]; term; term = term.next) {
    const sameHead = term.op === op && term.width === width && term.n === n && term.data === data;
    if (sameHead && term.a === a && term.b === b && term.c === c) return term;
  }
  if (pooled >= pool.length) makeRoom();
  const term = new Term(op, width, a, b, c, n, data);
  insert(term);
  pooled++;
  return term;
}

const variableTerms: Term[] = [];

/** The input byte with this index. */
export function variable(index: number): Term {
  while (variableTerms.length <= index) {
    variableTerms.push(new Term(Op.Variable, 8, 0, 0, 0, variableTerms.length, undefined));
  }
  return variableTerms[index];
}

export function unset(width: number, origin?: Term['data']): Term {
  return intern(Op.Unset, width, 0, 0, 0, 0, origin);
}
