// The arguments of main.
import { add, multiply } from '../expr/build';
import { less } from '../expr/compare';
import type { Int } from '../expr/term';
import type { Call } from '../exec/call';
import { C_CHAR, cArray, type CType } from '../ir/c-types';
import { choose, type Pointer, type Scalar, type Value } from '../memory/value';
import { InputOrigin, objectHolding, stringInput } from './objects';
import { countInput, countOf } from './sizes';

/** How many arguments to allow beside strings of this capacity. */
export function argumentCapacity(capacity: number): number {
  return Math.min(Math.ceil(Math.log2(capacity + 1)), 8);
}

function vector(call: Call, name: string, items: Scalar[], count: Int): Pointer {
  const size = call.width / 8;
  const element: CType = { kind: 'pointer', name: 'char *', size, isConst: false, target: () => C_CHAR };
  const origin = new InputOrigin(name, cArray(element, undefined), 'none');
  const bytes = multiply(call.width, add(call.width, count, 1), size);
  const pointer = objectHolding(call, [], bytes, origin);
  const contents = call.state.memory.contentsOf(pointer.object)!;
  items
    .slice(0, typeof count === 'number' ? count : undefined)
    .forEach((item, i) => contents.set(i * size, size, item));
  return pointer;
}

function fixedString(call: Call, index: number, text: string): Pointer {
  const bytes = [...new Int8Array(Buffer.from(text))];
  return objectHolding(
    call,
    bytes,
    bytes.length + 1,
    new InputOrigin(`argv[${index}]`, cArray(C_CHAR, undefined), 'none'),
  );
}

/** `argc`, `argv` and `envp`. The arguments after the program's name are symbolic unless they are given. */
export function mainArguments(call: Call, given: readonly string[] | undefined): Value[] {
  const { width, state } = call;
  const environment = vector(call, 'envp', [], 0);
  if (given) {
    return [
      given.length,
      vector(
        call,
        'argv',
        given.map((text, i) => fixedString(call, i, text)),
        given.length,
      ),
      environment,
    ];
  }
  const { capacity, argumentCount = argumentCapacity(capacity) } = state.machine.options;
  const length = countInput(call, { name: 'argc - 1', role: 'length' }, argumentCount, Math.min(argumentCount, 1));
  const count = countOf(length, width);
  const strings = Array.from({ length: argumentCount }, (_, i) => {
    const text = stringInput(call, { name: `argv[${i + 1}]`, role: 'argument', length }, capacity, 'none');
    return choose(width, less(width, i, count, true), text, 0);
  });
  state.machine.isBounded = true;
  const argv = vector(call, 'argv', [fixedString(call, 0, 'program'), ...strings], add(width, count, 1));
  return [add(32, countOf(length, 32), 1), argv, environment];
}
