// Inputs that are counts, and inputs that a path may ask for many times.
import { joinBytes, resize } from '../expr/build';
import { atMost } from '../expr/compare';
import type { Int } from '../expr/term';
import type { Input, InputSpec } from '../exec/input';
import { WorldEntry } from '../exec/state';
import type { Step } from '../exec/step';
import { C_INT } from '../ir/c-types';

/** An input from 0 to `most`, tried first at `likely`. */
export function countInput(
  step: Step,
  spec: Omit<InputSpec, 'type'> & Partial<InputSpec>,
  most: number,
  likely: number,
): Input {
  const { state } = step;
  const hint = [likely & 255, likely >> 8];
  const input = state.machine.input(state, { type: C_INT, ...spec, openBytes: most < 256 ? 1 : 2, hint });
  step.assume(atMost(32, countOf(input, 32), most, false));
  return input;
}

export function countOf({ bytes, openBytes }: Input, width: number): Int {
  const open = bytes.slice(0, openBytes);
  return resize(joinBytes(open), open.length * 8, width, false);
}

const REQUESTS = new WorldEntry<Readonly<Record<string, number | undefined>>>('input requests', {});

/** An input that differs from any earlier one of its name. The second `x` on a path is `x#2`. */
export function freshInput({ state }: Step, spec: InputSpec): Input {
  const key = ` ${spec.name}`;
  const count = (REQUESTS.get(state)[key] ?? 0) + 1;
  REQUESTS.set(state, { ...REQUESTS.get(state), [key]: count });
  return state.machine.input(state, count === 1 ? spec : { ...spec, name: `${spec.name}#${count}` });
}
