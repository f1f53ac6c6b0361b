// A function checked on its own sees globals at their initial values, though its callers may have set them up.
import type { Fault } from '../exec/fault';
import type { Routine, Site } from '../exec/routine';
import { SourcePhrases } from '../inspect/source-phrase';
import { DataSymbol } from '../ir/module';
import type { Operand } from '../ir/syntax';

/** Whether a value is loaded from a global that other code may have set up before the call. */
function comesFromGlobal(routine: Routine, operand: Operand): boolean {
  if (operand.kind === 'global') {
    const symbol = routine.image.program.resolve(routine.symbol.module, operand.name);
    return symbol instanceof DataSymbol && symbol.kind === 'global';
  }
  const definition = new SourcePhrases(routine).definitionOf(operand);
  if (definition?.op === 'alloca') {
    const stores = routine.plan.usesOf(definition.result).filter(({ op }) => op === 'store');
    return (
      stores.length === 1 && stores[0].operands[0].kind === 'local' && isLoadOfGlobal(routine, stores[0].operands[0])
    );
  }
  const isTraced = definition && definition.op !== 'call' && definition.op !== 'phi';
  return !!isTraced && definition.operands.some((inner) => comesFromGlobal(routine, inner));
}

function isLoadOfGlobal(routine: Routine, operand: Operand): boolean {
  const phrases = new SourcePhrases(routine);
  const load = phrases.definitionOf(operand);
  return load?.op === 'load' && phrases.rootOf(load.operands[0]).kind === 'global';
}

/** Whether the fault is that a pointer or a divisor from a global is still zero. */
export function restsOnGlobal({ kind }: Fault, { routine, instruction }: Site): boolean {
  const operands =
    instruction.op === 'store' || kind === 'division-by-zero' ? instruction.operands.slice(1) : instruction.operands;
  return (
    ['null-dereference', 'invalid-call', 'division-by-zero'].includes(kind) &&
    operands.some((each) => comesFromGlobal(routine, each))
  );
}
