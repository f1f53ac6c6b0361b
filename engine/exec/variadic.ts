// Variadic arguments. Clang expands `va_arg` inline for each target, so a call lays its arguments out as that
// target would, and `va_start` builds that target's `va_list`.
import type { Int } from '../expr/term';
import { alignUp, type Type } from '../ir/types';
import { namedOrigin } from '../memory/object';
import { Pointer, type Value } from '../memory/value';
import { at, load, reach, resolve, store, write } from './access';
import { copyMemory } from './bulk';
import { allocateLocal } from './stack';
import type { Step } from './step';

export interface Argument {
  value: Value;
  type: Type;
  /** What it points at, if that is passed by value. */
  copied: Type | undefined;
}

/** How far the arguments so far reach: on the stack, and among the saved integer and float registers. */
interface Position {
  stack: number;
  integers: number;
  floats: number;
}

/** Where a call put its variadic arguments. */
export interface VariadicArguments {
  stack: Pointer;
  registers: Pointer | undefined;
  first: Position;
}

interface Convention {
  /**
   * Only x86-64 needs real registers: clang splits a struct into scalars if they fit there, and its alignment is
   * lost. Elsewhere a list that says no register is left serves, with everything on the stack.
   */
  list: 'x86-64' | 'aarch64' | 'pointer';
  listSize: number;
  /** Where in the `va_list` the pointer into the stack is. */
  cursor: number;
  /** The most that an argument is aligned to. */
  align: number;
}

const AREA = namedOrigin('the variadic arguments');
const INTEGERS_END = 48;
const FLOATS_END = 176;
/** The offsets of the other fields of each kind of list. */
const X86_64 = { integers: 0, floats: 4, registers: 16 };
const AARCH64_REGISTERS_LEFT = [24, 28];

function conventionOf(step: Step): Convention {
  const { triple, pointer, isWindows, isApple } = step.state.machine.image.layout;
  if (triple.startsWith('x86_64') && !isWindows) return { list: 'x86-64', listSize: 24, cursor: 8, align: Infinity };
  if (/^(aarch64|arm64)/.test(triple) && !isWindows && !isApple)
    return { list: 'aarch64', listSize: 32, cursor: 0, align: 16 };
  const align = /^i\d86/.test(triple) ? 4 : isWindows ? 8 : pointer.size * 2;
  return { list: 'pointer', listSize: pointer.size, cursor: 0, align };
}

/** Where the next argument goes. It moves the position past it. */
function place(step: Step, position: Position, type: Type, isCopy = false): ['stack' | 'registers', number] {
  const { list, align } = conventionOf(step);
  const slot = step.width / 8;
  const size = alignUp(type.size, slot);
  const take = (field: keyof Position, bytes: number): number => (position[field] += bytes) - bytes;
  if (list === 'x86-64' && !isCopy && size <= 16) {
    const isInteger = type.kind === 'int' || type.kind === 'pointer';
    const isFloat = type.kind === 'vector' || (type.kind === 'float' && type.bits !== 80);
    if (isInteger && position.integers + size <= INTEGERS_END) return ['registers', take('integers', size)];
    if (isFloat && position.floats < FLOATS_END) return ['registers', take('floats', 16)];
  }
  // Older data layouts leave out the alignment of `__int128`.
  const own = type.kind === 'int' && type.bits === 128 ? 16 : type.align;
  position.stack = alignUp(position.stack, Math.max(slot, Math.min(own, align)));
  return ['stack', take('stack', size)];
}

/** Lays out the arguments after the first `named`, in memory that belongs to the top frame. */
export function spill(step: Step, args: readonly Argument[], named: number): VariadicArguments {
  const { state, site } = step;
  const position = { stack: 0, integers: 0, floats: INTEGERS_END };
  const placeOf = ({ type, copied }: Argument): ReturnType<typeof place> =>
    place(step, position, copied ?? type, copied !== undefined);
  args.slice(0, named).forEach(placeOf);
  position.stack = 0;
  const first = { ...position };
  const places = args.slice(named).map(placeOf);

  const area = (size: number): Pointer => new Pointer(allocateLocal(state, site, state.frame, size, AREA), 0);
  // The areas end with the last argument, so that reading one too many is out of bounds.
  const saved = position.floats > first.floats ? position.floats : position.integers;
  const registers = conventionOf(step).list === 'x86-64' ? area(saved) : undefined;
  const spilled = { stack: area(position.stack), registers, first };
  places.forEach(([where, offset], i) => {
    const { value, type, copied } = args[named + i];
    const target = at(step, spilled[where]!, offset);
    if (copied) copyMemory(step, target, value as Pointer, copied.size);
    else write(step, target, type, value);
  });
  return spilled;
}

export function startList(step: Step, value: Value): void {
  const { layout } = step.state.machine.image;
  const { list, listSize, cursor } = conventionOf(step);
  const target = reach(step, value, listSize, true);
  const { stack, registers, first } = step.state.frame.variadic ?? spill(step, [], 0);
  const setCount = (offset: number, count: number): void =>
    write(step, at(step, target, offset), layout.int(32), count);
  write(step, at(step, target, cursor), layout.pointer, stack);
  if (list === 'aarch64') for (const offset of AARCH64_REGISTERS_LEFT) setCount(offset, 0);
  if (!registers) return;
  setCount(X86_64.integers, first.integers);
  setCount(X86_64.floats, first.floats);
  write(step, at(step, target, X86_64.registers), layout.pointer, registers);
}

export function copyList(step: Step, target: Value, source: Value): void {
  const { listSize } = conventionOf(step);
  copyMemory(step, reach(step, target, listSize, true), reach(step, source, listSize, false), listSize);
}

/** Reads the arguments of a `va_list` one after another, and leaves the list as it is. */
export class ArgumentCursor {
  private readonly areas: Pick<VariadicArguments, 'stack' | 'registers'>;
  private readonly position: Position;

  /** Takes the list in the form in which it is passed to a function. */
  constructor(
    private readonly step: Step,
    passed: Value,
  ) {
    const { layout } = step.state.machine.image;
    const { list, cursor } = conventionOf(step);
    const field = (offset: number, type: Type): Value => load(step, at(step, resolve(step, passed), offset), type);
    const known = (value: Value): number => Number(step.concretize(step.defined(value as Int, 'address')));
    const count = (offset: number): number => (list === 'x86-64' ? known(field(offset, layout.int(32))) : 0);
    const stack = resolve(step, list === 'pointer' ? [passed].flat()[0] : field(cursor, layout.pointer));
    const registers = list === 'x86-64' ? resolve(step, field(X86_64.registers, layout.pointer)) : undefined;
    this.areas = { stack: new Pointer(stack.object, 0), registers };
    this.position = { stack: known(stack.offset), integers: count(X86_64.integers), floats: count(X86_64.floats) };
  }

  next(type: Type): Value {
    const [where, offset] = place(this.step, this.position, type);
    return load(this.step, at(this.step, this.areas[where]!, offset), type);
  }

  /** Makes the list at an address go on from here. */
  save(list: Pointer): void {
    const { step, areas, position } = this;
    const { layout } = step.state.machine.image;
    store(step, at(step, list, conventionOf(step).cursor), layout.pointer, at(step, areas.stack, position.stack));
    if (!areas.registers) return;
    for (const kind of ['integers', 'floats'] as const)
      store(step, at(step, list, X86_64[kind]), layout.int(32), position[kind]);
  }
}

/** The `va_arg` instruction. */
export function nextArgument(step: Step, address: Value, type: Type): Value {
  const list = resolve(step, address);
  const { pointer } = step.state.machine.image.layout;
  const cursor = new ArgumentCursor(step, conventionOf(step).list === 'pointer' ? load(step, list, pointer) : list);
  const value = cursor.next(type);
  cursor.save(list);
  return value;
}
