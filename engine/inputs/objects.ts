// The memory that a caller would have passed in.
import { add, ite } from '../expr/build';
import { equal } from '../expr/compare';
import type { Int } from '../expr/term';
import type { InputSpec } from '../exec/input';
import type { Step } from '../exec/step';
import { C_CHAR, cArray, type CType } from '../ir/c-types';
import type { ObjectKind, Origin } from '../memory/object';
import { Pointer } from '../memory/value';

export class InputOrigin implements Origin {
  constructor(
    private readonly name: string,
    private readonly type: CType,
    /** The accesses for which its size is only our guess, so that going past it proves little. `start` is
     * for a `void *`, which may have a header before it. */
    readonly guessedFor: 'none' | 'start' | 'writes' | 'all',
  ) {}

  describe(): { name: string; type: CType } {
    return { name: this.name, type: this.type };
  }
}

export function objectHolding(
  { state }: Step,
  bytes: readonly Int[],
  size: Int,
  origin: Origin,
  kind: ObjectKind = 'input',
): Pointer {
  const object = state.memory.allocate(kind, size, 0, origin);
  const contents = state.memory.contentsOf(object)!;
  bytes.forEach((byte, i) => contents.set(i, 1, byte));
  return new Pointer(object, 0);
}

/** A string of any length up to `capacity`, in an object that ends with its zero. */
export function stringInput(
  step: Step,
  spec: Pick<InputSpec, 'name' | 'role' | 'length'>,
  capacity: number,
  guessedFor: InputOrigin['guessedFor'],
): Pointer {
  const { state, width } = step;
  const input = state.machine.input(state, { ...spec, type: cArray(C_CHAR, capacity) });
  const length = input.bytes.reduceRight((rest, byte, i) => ite(width, equal(8, byte, 0), i, rest), capacity);
  const size = add(width, length, 1);
  const bytes = typeof length === 'number' ? input.bytes.slice(0, length) : input.bytes;
  const pointer = objectHolding(
    step,
    bytes,
    size,
    new InputOrigin(spec.name, cArray(C_CHAR, undefined), guessedFor),
    spec.role === 'string' ? 'heap' : 'input',
  );
  if (typeof size === 'object') pointer.object.text = [...bytes, 0];
  return pointer;
}
