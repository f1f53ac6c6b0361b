// The inputs through which the world outside a process reaches it.
import { and, joinBytes } from '../../expr/build';
import { atMost, notEqual } from '../../expr/compare';
import type { Int } from '../../expr/term';
import type { Input, InputSpec, Subject } from '../../exec/input';
import type { Step } from '../../exec/step';
import { countInput, freshInput } from '../../inputs/sizes';
import { C_BOOL, C_CHAR, C_INT, cArray } from '../../ir/c-types';

/** With no room for input, the outside is empty and fixed, and only the program makes anything symbolic. */
export function isSymbolic({ state }: Step): boolean {
  return state.machine.options.capacity > 0;
}

export function platformOf({ state }: Step): 'windows' | 'apple' | 'linux' {
  const { layout } = state.machine.image;
  return layout.isWindows ? 'windows' : layout.isApple ? 'apple' : 'linux';
}

/** Paths share an input by its name, but each has its own subject for it. */
function about({ state }: Step, subject: Subject | undefined, change: Partial<Input> = {}): Input {
  const { item, rest } = state.inputs!;
  state.inputs = { item: { ...item, ...change, subject }, rest };
  return state.inputs.item;
}

function flag(step: Step, spec: Omit<InputSpec, 'type'>): boolean {
  if (!isSymbolic(step)) return false;
  freshInput(step, { ...spec, type: C_BOOL });
  return step.decide(notEqual(8, about(step, spec.subject).bytes[0], 0));
}

/** Forks on whether a file or a variable is there. */
export function isPresent(step: Step, subject: Subject): boolean {
  return flag(step, { name: `the ${subject.kind} exists`, role: 'presence', subject, hint: [1] });
}

/** Forks on something that need not happen, such as a failure. The name says it as a clause. */
export function happens(step: Step, name: string): boolean {
  return flag(step, { name, role: 'event' });
}

/** A 32-bit result of a library function, from `low` to `high`. */
export function resultWithin(step: Step, name: string, low: Int, high: number): Int {
  const hint = [0, 8, 16, 24].map((shift) => (Number(step.example(low)) >> shift) & 255);
  const value = joinBytes(freshInput(step, { name, type: C_INT, role: 'result', hint }).bytes);
  step.assume(and(atMost(32, low, value, false), atMost(32, value, high, false)));
  return value;
}

/** The bytes of a stream, as many as the capacity allows. */
export function streamInput(step: Step, name: string, subject?: Subject): Input {
  const { state } = step;
  const { capacity } = state.machine.options;
  countInput(step, { name: `length of ${name}`, role: 'length', subject }, capacity, capacity);
  const length = about(step, subject);
  state.machine.input(state, { name, type: cArray(C_CHAR, capacity), role: subject ? 'contents' : 'stdin', subject });
  return about(step, subject, { length });
}
