// What a faulting path's fault depends on.
import type { Int } from '../expr/term';
import { variablesOf } from '../expr/walk';
import type { Fault } from '../exec/fault';
import type { Input } from '../exec/input';
import type { Decision, Ending, State } from '../exec/state';
import { toArray } from '../support/list';

export type FaultEnding = Extract<Ending, { kind: 'fault' }>;

/** The values that a fault is about. */
export function termsOf(fault: Fault): Int[] {
  if ('access' in fault) return [fault.access.pointer.offset, fault.access.size, fault.access.pointer.object.size];
  if ('terms' in fault) return [...fault.terms];
  if ('pointer' in fault) return [fault.pointer.offset];
  if ('index' in fault) return [fault.index];
  if (!('operands' in fault) || !fault.operands) return [];
  return fault.kind === 'division-by-zero' ? [fault.operands.b] : [fault.operands.a, fault.operands.b];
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

/** The path's inputs that these values are made from, in the order in which it met them. */
export function inputsIn(state: State, values: readonly Int[]): Input[] {
  const variables = variablesIn(values);
  return toArray(state.inputs).filter(({ bytes }) =>
    bytes.some((byte) => typeof byte === 'object' && variables.has(byte.n)),
  );
}

export function relevantInputs(state: State): Input[] {
  const values = [...causes(state).map(({ condition }) => condition), ...termsOf((state.ending as FaultEnding).fault)];
  const involved = new Set(inputsIn(state, values));
  // A length with no name of its own shows only in what it is the length of.
  return toArray(state.inputs).filter(
    (input) => involved.has(input) || (input.length?.role === 'length' && involved.has(input.length)),
  );
}
