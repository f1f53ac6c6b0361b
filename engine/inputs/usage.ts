// What a function's own code says about its parameters.
import type { Routine } from '../exec/routine';
import type { CType } from '../ir/c-types';
import { FunctionSymbol } from '../ir/module';
import { calleeName, type Instruction, localName } from '../ir/syntax';

export interface SourceParameter {
  name: string;
  type: CType;
  address: string;
}

export function sourceParameters(routine: Routine): SourceParameter[] {
  return routine
    .variables()
    .filter(({ variable }) => variable.parameter > 0)
    .sort((a, b) => a.variable.parameter - b.variable.parameter)
    .map(({ address, variable: { name, type } }) => ({ name, type, address }));
}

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

/** Whether the code, or a function that it calls, looks for the end of the text that a pointer variable leads to. */
export function isUsedAsString(routine: Routine, address: string, depth = 3): boolean {
  const isStringUse = (use: Instruction, value: string | undefined): boolean => {
    if (use.op === 'getelementptr') return isAnyStringUse(use.result);
    if (use.op === 'load') return usersOf(routine, use.result, /^[sz]ext$/).some(comparesWithZero);
    if (depth === 0) return false;
    const copy = use.op === 'store' ? localName(use.operands[1]) : undefined;
    if (copy !== undefined)
      return copy !== address && routine.plan.promoted.has(copy) && isUsedAsString(routine, copy, depth - 1);

    const name = calleeName(use);
    const { image, symbol } = routine;
    const callee = name === undefined ? undefined : image.program.resolve(symbol.module, name);
    if (!(callee instanceof FunctionSymbol) || !callee.hasBody) return NEEDS_TERMINATOR.test(name ?? '');
    const inner = image.routineOf(callee);
    const parameter = sourceParameters(inner).at(use.operands.findIndex((each) => localName(each) === value) - 1);
    return parameter !== undefined && isUsedAsString(inner, parameter.address, depth - 1);
  };
  const isAnyStringUse = (value: string | undefined): boolean =>
    routine.plan.usesOf(value).some((use) => isStringUse(use, value));
  return loadsOf(routine, address).some(({ result }) => isAnyStringUse(result));
}
