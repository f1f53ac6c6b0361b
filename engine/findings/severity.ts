// How much a finding can be trusted, by what its witness had to assume.
import { Op } from '../expr/op';
import type { Int } from '../expr/term';
import { variablesOf } from '../expr/walk';
import type { Fault } from '../exec/fault';
import type { Input } from '../exec/input';
import type { Routine, Site } from '../exec/routine';
import type { Decision, Ending, State } from '../exec/state';
import { InputOrigin } from '../inputs/objects';
import { SourcePhrases } from '../inspect/source-phrase';
import { stackOf } from '../inspect/stack';
import { DataSymbol } from '../ir/module';
import { calleeName, type Operand } from '../ir/syntax';
import { assertionModels } from '../libc/process';
import type { Severity } from './finding';

export type FaultEnding = Extract<Ending, { kind: 'fault' }>;

/** The values that a fault is about. */
export function termsOf(fault: Fault): Int[] {
  if ('access' in fault) return [fault.access.pointer.offset, fault.access.size, fault.access.pointer.object.size];
  if ('pointer' in fault) return [fault.pointer.offset];
  if ('index' in fault) return [fault.index];
  return 'operands' in fault && fault.operands ? [fault.operands.a, fault.operands.b] : [];
}

export function variablesIn(values: readonly Int[]): Set<number> {
  return new Set(values.flatMap((value) => (typeof value === 'object' ? variablesOf(value) : [])));
}

/** The decisions that the fault depends on: not the checks that passed, nor what was assumed. */
export function causes(state: State): Decision[] {
  return state
    .path()
    .filter(({ kind, holds }) => kind === 'branch' || kind === 'choice' || (kind === 'check' && !holds));
}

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

function restsOnGlobal({ kind }: Fault, { routine, instruction }: Site): boolean {
  const operands =
    instruction.op === 'store' || kind === 'division-by-zero' ? instruction.operands.slice(1) : instruction.operands;
  return (
    ['null-dereference', 'invalid-call', 'division-by-zero'].includes(kind) &&
    operands.some((each) => comesFromGlobal(routine, each))
  );
}

function restsOnGuessedSize(fault: Fault): boolean {
  const pointer = 'access' in fault ? fault.access.pointer : 'pointer' in fault ? fault.pointer : undefined;
  const origin = pointer?.object.origin;
  if (!(origin instanceof InputOrigin) || (fault.kind !== 'out-of-bounds' && fault.kind !== 'invalid-call'))
    return false;
  return origin.guessedFor === 'all' || (origin.guessedFor === 'writes' && 'access' in fault && fault.access.isWrite);
}

/** An overflow of values that the code never compared with anything, as in `add(a, b)`. */
function isLoneOverflow(fault: Fault, decisions: Decision[]): boolean {
  if (fault.kind !== 'signed-overflow' && fault.kind !== 'invalid-shift') return false;
  const { operands } = fault;
  if (
    !operands ||
    !(
      operands.op <= Op.Mul ||
      (operands.op === Op.Shl && typeof operands.b === 'number' && operands.b >>> 0 < operands.width)
    )
  )
    return false;
  const bounded = variablesIn(decisions.filter(({ kind }) => kind === 'branch').map(({ condition }) => condition));
  const involved = [...variablesIn(termsOf(fault))];
  return involved.length > 0 && !involved.some((variable) => bounded.has(variable));
}

/** `inputs` are those that the fault depends on. `isProgram` says that the run began at `main`. */
export function severityOf(
  state: State,
  { fault, site, isCertain }: FaultEnding,
  inputs: readonly Input[],
  isProgram: boolean,
): Severity {
  if (inputs.some(({ role }) => role === 'invented')) return 'hint';
  if (isProgram) return 'error';
  const decisions = causes(state);
  if (restsOnGuessedSize(fault) || restsOnGlobal(fault, site) || isLoneOverflow(fault, decisions)) return 'hint';
  return isCertain && decisions.length === 0 ? 'error' : 'warning';
}
