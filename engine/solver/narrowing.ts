import { not } from '../expr/build';
import { equal } from '../expr/compare';
import { extractBits } from '../expr/concrete';
import { Op } from '../expr/op';
import { type Int, MANY_VARIABLES, type Term } from '../expr/term';
import { variablesOf } from '../expr/walk';
import { foldBounds } from './bounded-input';
import { truthSet } from './byte-set';
import type { Constraints } from './constraints';
import type { InputByte } from './query';

/** Conditions that together mean `condition`, split so that as many as possible are on one byte. */
function conjunctsOf(condition: Term): Int[] {
  const conjuncts: Int[] = [];
  const pending: Int[] = [condition];
  const seen = new Set<Int>();
  for (let term = pending.pop(); term !== undefined; term = pending.pop()) {
    if (seen.has(term)) continue;
    seen.add(term);
    if (typeof term !== 'object' || term.variable !== MANY_VARIABLES) {
      conjuncts.push(term);
      continue;
    }
    const { op, a, b } = term;
    if (op === Op.And) pending.push(b, a);
    else if (op === Op.Not && (a as Term).op === Op.Or) pending.push(not((a as Term).b), not((a as Term).a));
    else if (op === Op.Eq && typeof a === 'object' && a.op === Op.Concat && typeof b !== 'object') {
      const highWidth = a.width - a.n;
      pending.push(equal(highWidth, a.a, extractBits(b, a.n, highWidth)), equal(a.n, a.b, extractBits(b, 0, a.n)));
    } else conjuncts.push(term);
  }
  return conjuncts;
}

/** Whether two conditions bound the same term by a constant, from the same side. */
function areParallel(x: Term, y: Term): boolean {
  if (x.op !== y.op) return false;
  if (x.op === Op.Not) return areParallel(x.a as Term, y.a as Term);
  if (x.op !== Op.Ult && x.op !== Op.Slt) return false;
  const isConstant = (value: Int): boolean => typeof value !== 'object';
  if (isConstant(x.a)) return isConstant(y.a) && x.b === y.b;
  return isConstant(x.b) && isConstant(y.b) && x.a === y.a;
}

/** Whether `x` implies the parallel bound `y`. */
function isTighter(x: Term, y: Term): boolean {
  if (x.op === Op.Not) return isTighter(y.a as Term, x.a as Term);
  const isLower = typeof x.a !== 'object';
  const [p, q] = isLower ? [y.a, x.a] : [x.b, y.b];
  return x.op === Op.Ult && p < (0 as Int) !== q < (0 as Int) ? p > q : p <= q;
}

/** A group in the making. Its values need not satisfy it yet. */
export interface Draft {
  bytes: Map<number, InputByte>;
  constraints: Term[];
}

/** The groups that change when a condition is added, or nothing if the domains alone rule it out. */
export function draftGroups(constraints: Constraints, condition: Term): Draft[] | undefined {
  const drafts = new Map<number, Draft>();
  const draftOf = (variable: number): Draft => {
    if (!drafts.has(variable)) {
      const group = constraints.groupOf(variable);
      const draft: Draft = { bytes: new Map(), constraints: group.constraints.slice() };
      for (const byte of group.bytes) {
        draft.bytes.set(byte.variable, byte);
        drafts.set(byte.variable, draft);
      }
    }
    return drafts.get(variable)!;
  };

  for (const conjunct of conjunctsOf(condition)) {
    if (typeof conjunct !== 'object') {
      if (conjunct === 0) return undefined;
    } else if (conjunct.variable >= 0) {
      const { bytes } = draftOf(conjunct.variable);
      const byte = narrowByte(bytes.get(conjunct.variable)!, conjunct, true);
      if (!byte) return undefined;
      bytes.set(byte.variable, byte);
    } else {
      const variables = variablesOf(conjunct);
      const draft = draftOf(variables[0]);
      for (const variable of variables) {
        const other = draftOf(variable);
        if (other === draft) continue;
        draft.constraints = draft.constraints.concat(other.constraints);
        for (const byte of other.bytes.values()) {
          draft.bytes.set(byte.variable, byte);
          drafts.set(byte.variable, draft);
        }
      }
      // A loop that counts up to an input would otherwise leave a bound for each of its rounds.
      draft.constraints = draft.constraints.filter((old) => !(areParallel(conjunct, old) && isTighter(conjunct, old)));
      draft.constraints.push(conjunct);
      foldBounds(draft, conjunct);
    }
  }
  return [...new Set(drafts.values())];
}

/** The byte on one side of a condition on it alone, or nothing if that side is empty. */
export function narrowByte(byte: InputByte, condition: Term, side: boolean): InputByte | undefined {
  const domain = byte.domain.filter(truthSet(condition), side);
  if (domain.size === 0) return undefined;
  return { variable: byte.variable, domain, value: domain.has(byte.value) ? byte.value : domain.first() };
}
