// Environment variables. One that the program has not set may be absent, or any string.
import { add } from '../../expr/build';
import { equal } from '../../expr/compare';
import type { Int } from '../../expr/term';
import { at } from '../../exec/access';
import type { Call, Model } from '../../exec/call';
import { WorldEntry } from '../../exec/state';
import { objectHolding, stringInput } from '../../inputs/objects';
import { namedOrigin } from '../../memory/object';
import type { Pointer } from '../../memory/value';
import { EINVAL, failWith } from '../errno';
import { code, exactBytes, readText } from '../text';
import { isPresent } from './outside';

interface Environment {
  variables: ReadonlyMap<string, Pointer | 0>;
  /** Whether the variables that the process started with are gone. */
  isCleared: boolean;
}

const ENVIRONMENT = new WorldEntry<Environment>('environment', { variables: new Map(), isCleared: false });

function define({ state }: Call, name: string, value: Pointer | 0): Pointer | 0 {
  const { variables, isCleared } = ENVIRONMENT.get(state);
  ENVIRONMENT.set(state, { variables: new Map(variables).set(name, value), isCleared });
  return value;
}

function nameOf(call: Call, bytes: readonly Int[]): string {
  const reason = 'the name of an environment variable was fixed at one value';
  return Buffer.from(bytes.map((byte) => Number(call.fix(byte, reason)))).toString('latin1');
}

const nameArgument = (call: Call): string => nameOf(call, exactBytes(call, readText(call, 0)));
const isValid = (name: string): boolean => name !== '' && !name.includes('=');
const labelOf = (name: string): string => `getenv(${JSON.stringify(name)})`;

function valueOf(call: Call, name: string): Pointer | 0 {
  const { variables, isCleared } = ENVIRONMENT.get(call.state);
  const known = variables.get(name);
  if (known !== undefined || isCleared || !isValid(name)) return known ?? 0;
  const spec = { name: labelOf(name), role: 'variable', subject: { kind: 'variable', name } } as const;
  const { capacity } = call.state.machine.options;
  return define(call, name, isPresent(call, spec.subject) ? stringInput(call, spec, capacity, 'none') : 0);
}

const getenv: Model = (call) => valueOf(call, nameArgument(call));

export const environmentModels: Record<string, Model> = {
  getenv,
  secure_getenv: getenv,
  setenv: (call) => {
    const name = nameArgument(call);
    const { bytes, length } = readText(call, 1);
    if (!isValid(name)) return failWith(call, EINVAL);
    if (call.decide(equal(32, call.int(2), 0)) && valueOf(call, name) !== 0) return 0;
    define(call, name, objectHolding(call, bytes, add(call.width, length, 1), namedOrigin(labelOf(name))));
    return 0;
  },
  unsetenv: (call) => {
    const name = nameArgument(call);
    return isValid(name) ? define(call, name, 0) : failWith(call, EINVAL);
  },
  // The string itself becomes part of the environment, so later changes to its value show.
  putenv: (call) => {
    const { bytes, ends, start } = readText(call, 0);
    const end = bytes.findIndex((byte, i) => call.decide(ends[i]) || call.decide(equal(8, byte, code('='))));
    const hasValue = end >= 0 && !call.decide(ends[end]);
    define(call, nameOf(call, end < 0 ? bytes : bytes.slice(0, end)), hasValue ? at(call, start, end + 1) : 0);
    return 0;
  },
  clearenv: ({ state }) => (ENVIRONMENT.set(state, { variables: new Map(), isCleared: true }), 0),
};
