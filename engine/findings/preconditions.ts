import type { State } from '../exec/state';
import { stackOf } from '../inspect/stack';
import { calleeName } from '../ir/syntax';
import { assertionModels } from '../libc/process';
import type { FaultEnding } from './causes';

/** Whether an assertion is one of those that a function starts with, which state what callers must ensure. */
export function isPrecondition(state: State, { fault, site }: FaultEnding): boolean {
  if (fault.kind !== 'assertion' || stackOf(state, 2).length > 1) return false;
  const { routine } = site;
  const { debugInfo } = routine.symbol.module;
  const instructions = routine.blocks.flatMap((block) => block.instructions);
  // All the code of a macro has the position of its name.
  const positions = instructions.map((each) => {
    const location =
      each.op === 'nop' || calleeName(each)?.startsWith('llvm.') ? undefined : debugInfo.location(each.debug);
    return location && location.line * 1e6 + location.column;
  });
  const assertions = new Set(
    positions.filter((_, i) => Object.hasOwn(assertionModels, calleeName(instructions[i]) ?? '')),
  );
  const own = positions[instructions.indexOf(site.instruction)] ?? 0;
  return positions.every((position) => position === undefined || position >= own || assertions.has(position));
}
