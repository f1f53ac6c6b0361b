// Variadic arguments. Clang expands `va_arg` inline for each target, so `va_start` builds that target's
// `va_list`, marked as having no registers left: every argument then comes from one area of memory.
import { alignUp, type Type } from '../ir/types';
import { namedOrigin } from '../memory/object';
import { Pointer, type Value } from '../memory/value';
import { at, load, reach, resolve, store, write } from './access';
import { copyMemory } from './bulk';
import { allocateLocal } from './stack';
import type { Step } from './step';

export type VariadicArguments = readonly { value: Value; type: Type; copied: Type | undefined }[];

interface Convention {
  listSize: number;
  /** Where in the `va_list` the pointer into the area is. */
  cursor: number;
  /** The 32-bit fields that say no register is left, by offset. */
  spent: [offset: number, value: number][];
  /** The most that an argument is aligned to. */
  align: number;
}

const AREA = namedOrigin('the variadic arguments');

function conventionOf(step: Step): Convention {
  const { triple, pointer } = step.state.machine.image.layout;
  const isWindows = /windows|mingw|cygwin/.test(triple);
  if (triple.startsWith('x86_64') && !isWindows)
    return {
      listSize: 24,
      cursor: 8,
      spent: [
        [0, 48],
        [4, 176],
      ],
      align: 16,
    };
  if (/^(aarch64|arm64)/.test(triple) && !isWindows && !triple.includes('apple')) {
    return {
      listSize: 32,
      cursor: 0,
      spent: [
        [24, 0],
        [28, 0],
      ],
      align: 16,
    };
  }
  return {
    listSize: pointer.size,
    cursor: 0,
    spent: [],
    align: /^i\d86/.test(triple) ? 4 : isWindows ? 8 : pointer.size * 2,
  };
}

/** Where the argument of this type goes, at or after `offset`, and where the next may start. */
function place(step: Step, offset: number, type: Type): [start: number, end: number] {
  const slot = step.width / 8;
  const start = alignUp(offset, Math.max(slot, Math.min(type.align, conventionOf(step).align)));
  return [start, start + alignUp(type.size, slot)];
}

export function startList(step: Step, list: Value): void {
  const { state, site } = step;
  const { layout } = state.machine.image;
  const { listSize, cursor, spent } = conventionOf(step);
  const target = reach(step, list, listSize, true);
  let size = 0;
  const placed = (state.frame.variadic ?? []).map((argument) => {
    const [start, end] = place(step, size, argument.copied ?? argument.type);
    size = end;
    return { ...argument, start };
  });
  const area = new Pointer(allocateLocal(state, site, state.frame, size, AREA), 0);
  for (const { value, type, copied, start } of placed) {
    if (copied) copyMemory(step, at(step, area, start), value as Pointer, copied.size);
    else write(step, at(step, area, start), type, value);
  }
  write(step, at(step, target, cursor), layout.pointer, area);
  for (const [offset, value] of spent) write(step, at(step, target, offset), layout.int(32), value);
}

export function copyList(step: Step, target: Value, source: Value): void {
  const { listSize } = conventionOf(step);
  copyMemory(step, reach(step, target, listSize, true), reach(step, source, listSize, false), listSize);
}

/** Reads arguments one after another, starting at a pointer into the area. */
export class ArgumentCursor {
  position: Pointer;

  constructor(
    private readonly step: Step,
    start: Value,
  ) {
    this.position = resolve(step, start);
  }

  /** The cursor of a `va_list` that was passed to a library function. */
  static ofArgument(step: Step, list: Value): ArgumentCursor {
    const { spent, cursor } = conventionOf(step);
    const { pointer } = step.state.machine.image.layout;
    if (spent.length === 0) return new ArgumentCursor(step, Array.isArray(list) ? list[0] : list);
    return new ArgumentCursor(step, load(step, at(step, resolve(step, list), cursor), pointer));
  }

  next(type: Type): Value {
    const { object, offset } = this.position;
    const [start, end] = place(this.step, Number(this.step.concretize(offset)), type);
    this.position = new Pointer(object, end);
    return load(this.step, new Pointer(object, start), type);
  }
}

/** The `va_arg` instruction. */
export function nextArgument(step: Step, list: Value, type: Type): Value {
  const { pointer } = step.state.machine.image.layout;
  const field = at(step, resolve(step, list), conventionOf(step).cursor);
  const cursor = new ArgumentCursor(step, load(step, field, pointer));
  const value = cursor.next(type);
  store(step, field, pointer, cursor.position);
  return value;
}
