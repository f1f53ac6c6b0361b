// What a function's own code says about its parameters.
import type { Routine } from '../exec/routine';
import { calleeName, type Instruction, localName } from '../ir/syntax';

/** The instructions that use a value, seen through those whose opcodes match `through`. */
function usersOf(routine: Routine, name: string | undefined, through: RegExp): Instruction[] {
  return routine.plan
    .usesOf(name)
    .flatMap((use) => (through.test(use.op) ? usersOf(routine, use.result, through) : [use]));
}

function loadsOf(routine: Routine, address: string): Instruction[] {
  return routine.plan.usesOf(address).filter(({ op }) => op === 'load');
}

function comparesWithZero({ op, operands }: Instruction): boolean {
  return (
    op === 'icmp' &&
    operands.some((operand) => operand.kind === 'zero' || (operand.kind === 'bits' && operand.value === 0))
  );
}

export function isRead(routine: Routine, address: string): boolean {
  return routine.plan.usesOf(address).some((use) => use.op !== 'store' || localName(use.operands[0]) === address);
}

export function isTestedForNull(routine: Routine, address: string): boolean {
  return loadsOf(routine, address).some(({ result }) => routine.plan.usesOf(result).some(comparesWithZero));
}

const NEEDS_TERMINATOR = /^(str(?!n)|ato|f?puts$|\w*printf$|\w*sscanf$)/;

/** Whether the code looks for the end of the text that a pointer variable leads to. */
export function isUsedAsString(routine: Routine, address: string): boolean {
  const users = loadsOf(routine, address).flatMap(({ result }) => usersOf(routine, result, /^getelementptr$/));
  return users.some((use) => {
    if (use.op === 'load') return usersOf(routine, use.result, /^[sz]ext$/).some(comparesWithZero);
    return NEEDS_TERMINATOR.test(calleeName(use) ?? '');
  });
}
