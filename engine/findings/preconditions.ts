import type { State } from '../exec/state';
import { stackOf } from '../inspect/stack';
import type { Location } from '../ir/debug-info';
import { calleeName } from '../ir/syntax';
import { assertionModels } from '../libc/process';
import type { FaultEnding } from './causes';

/** Whether an assertion is one of those that a function starts with, which state what callers must ensure. */
export function isPrecondition(state: State, { fault, site }: FaultEnding): boolean {
  if (fault.kind !== 'assertion' || !site.location || stackOf(state, 2).length > 1) return false;
  const { routine } = site;
  const { debugInfo } = routine.symbol.module;
  const instructions = routine.blocks.flatMap((block) => block.instructions);
  const located = instructions.flatMap((each) => {
    const location =
      each.op === 'nop' || calleeName(each)?.startsWith('llvm.') ? undefined : debugInfo.location(each.debug);
    return location ? [{ ...location, isAssertion: Object.hasOwn(assertionModels, calleeName(each) ?? '') }] : [];
  });
  // The code of a macro has the position of its name or, in newer clangs, of its argument.
  const isInAssertion = (place: Location): boolean =>
    located.some(({ isAssertion, line, column }) => isAssertion && line === place.line && column <= place.column);
  const own = site.location!;
  const isEarlier = ({ line, column }: Location): boolean =>
    line < own.line || (line === own.line && column < own.column);
  return located.filter(isEarlier).every(isInAssertion);
}
