// A range check on a whole input, such as `0 <= n && n < 100`, usually fixes all of its bytes but the lowest.
// Saying so in their domains lets later questions about it be questions about one byte.
import { Op } from '../expr/op';
import type { Term } from '../expr/term';
import { bytesOf } from '../expr/walk';
import { ByteSet } from './byte-set';
import type { InputByte } from './query';

interface Bound {
  term: Term;
  isSigned: boolean;
  low: number;
  high: number;
}

/** The signed range to which a constraint confines a term, if that is all that it does. */
function boundOf(constraint: Term): Bound | undefined {
  const holds = constraint.op !== Op.Not;
  const { op, a, b } = holds ? constraint : (constraint.a as Term);
  const [term, constant] = typeof a === 'object' ? [a, b] : [b as Term, a];
  if ((op !== Op.Slt && op !== Op.Ult) || typeof constant !== 'number') return undefined;
  const isSigned = op === Op.Slt;
  const isUpper = (term === a) === holds;
  const gap = holds ? 1 : 0;
  if (!isSigned && constant < 0) return undefined;
  if (isUpper) return { term, isSigned, low: isSigned ? -Infinity : 0, high: constant - gap };
  return { term, isSigned, low: constant + gap, high: Infinity };
}

/** Moves the bounds on the term that `added` bounds into the domains of its bytes, if they fit there. */
export function foldBounds(draft: { bytes: Map<number, InputByte>; constraints: Term[] }, added: Term): void {
  const term = boundOf(added)?.term;
  const variables = term && bytesOf(term);
  if (!variables || new Set(variables).size < variables.length) return;
  const bounds = draft.constraints.map(boundOf).map((bound) => (bound?.term === term ? bound : undefined));
  const own = bounds.filter((bound) => bound !== undefined);
  // An unsigned lower bound also allows every negative value, so it counts only where another rules those out.
  const isNonNegative = own.some(({ isSigned, low, high }) => low >= 0 && (isSigned || high < Infinity));
  const low = Math.max(...own.map((bound) => bound.low));
  const high = Math.min(...own.map((bound) => bound.high));
  if (!isNonNegative || low > high || Math.floor(low / 256) !== Math.floor(high / 256)) return;

  const narrowed = variables.map((variable, i) => {
    const [first, last] = [low, high].map((bound) => Math.floor(bound / 256 ** i) % 256);
    const byte = draft.bytes.get(variable)!;
    const domain = byte.domain.filter(ByteSet.between(first, last), true);
    return { variable, domain, value: domain.has(byte.value) ? byte.value : domain.first() };
  });
  if (narrowed.some(({ domain }) => domain.size === 0)) return;
  for (const byte of narrowed) draft.bytes.set(byte.variable, byte);
  draft.constraints = draft.constraints.filter((_, i) => !bounds[i]);
}
