import { Term } from '../../expr/term';
import type { Value } from '../../memory/value';

const SIZE = 64;

/**
 * Remembers what a computation gave for symbolic operands. Paths run one instruction on the same terms over and
 * over, and a look-up is much cheaper than the simplifier.
 */
export function memoized(compute: (a: Value, b: Value) => Value): (a: Value, b: Value) => Value {
  let entries: (Value | undefined)[] | undefined;
  return (a, b) => {
    const term = a instanceof Term ? a : b instanceof Term ? b : undefined;
    if (term === undefined) return compute(a, b);
    const other = typeof b === 'number' ? b | 0 : b instanceof Term ? b.id : 0;
    const at = (Math.imul(term.id + Math.imul(other, 0x2c1b3c6d), 0x9e3779b1) >>> 26) * 3;
    entries ??= new Array<Value | undefined>(SIZE * 3).fill(undefined);
    if (Object.is(entries[at], a) && Object.is(entries[at + 1], b)) return entries[at + 2]!;
    entries[at] = a;
    entries[at + 1] = b;
    return (entries[at + 2] = compute(a, b));
  };
}
