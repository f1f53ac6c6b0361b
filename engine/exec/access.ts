// The checks on every use of memory, and loads and stores of any type.
import { add, and, not, or, resize, subtract } from '../expr/build';
import { all, any, atMost, equal, less, notEqual } from '../expr/compare';
import { DOUBLE, SINGLE } from '../expr/ieee';
import type { Int } from '../expr/term';
import { isScalar, memberCount, memberOf, storeSize, type Type } from '../ir/types';
import { capacityOf, type Contents } from '../memory/contents';
import { type MemoryObject, NOWHERE, WILD } from '../memory/object';
import { DOUBLE_TAG, FLOAT_TAG, type Tag } from '../memory/page';
import { advance, isInt, Pointer, type PointerChoice, type Scalar, toInt, type Value } from '../memory/value';
import type { Access, AccessFault } from './fault';
import { hasLeftScope } from './stack';
import type { Step } from './step';

/** Addresses below this are a null pointer plus a small offset. */
const NULL_PAGE = 4096;

/** The tag of a type whose values fill their bytes and fit in one cell. */
export function tagOf(type: Type): Tag | undefined {
  if (!isScalar(type) || type.bits % 8 !== 0) return undefined;
  const format = type.kind === 'float' ? type.format : undefined;
  return format === SINGLE ? FLOAT_TAG : format === DOUBLE ? DOUBLE_TAG : type.bits / 8;
}

/** The pointer with its object settled. It forks once for each object that the pointer can be in. */
export function resolve(step: Step, value: Value, argument?: number): Pointer {
  if (isInt(value)) return objectAt(step, step.defined(value, 'address', argument));
  const offset = step.defined((value as Pointer | PointerChoice).offset, 'address', argument);
  if (value instanceof Pointer) return offset === value.offset ? value : new Pointer(value.object, offset);
  const { base, objects } = value as PointerChoice;
  const address = step.concretize(step.defined(base, 'address', argument));
  if (address === 0 && objects.includes(WILD)) return objectAt(step, offset);
  return new Pointer(objects.find((object) => object.address === address) ?? WILD, offset);
}

/** Finds the object for an address that has lost its own, such as one built from bytes. */
function objectAt(step: Step, address: Int): Pointer {
  const { state, width } = step;
  if (step.decide(less(width, address, NULL_PAGE, false))) return new Pointer(NOWHERE, address);
  const objects = [...state.memory.objects(), ...state.machine.image.objects];
  const holds = (object: MemoryObject, at: Int): Int =>
    atMost(width, subtract(width, at, object.address), object.kind === 'code' ? 0 : object.size, false);
  if (typeof address === 'object' && !step.decide(any(objects.map((object) => holds(object, address))))) {
    return new Pointer(WILD, address);
  }
  const example = step.example(address);
  const found = objects.find((object) => example >= object.address && step.example(holds(object, example)) === 1);
  if (!found) return new Pointer(WILD, address);
  step.decide(holds(found, address));
  return new Pointer(found, subtract(width, address, found.address));
}

/** What a pointer's object holds, after checking that it is one that the access may touch at all. */
function liveContents(step: Step, access: Access, guard: Int): Contents | undefined {
  const { object } = access.pointer;
  const contents = step.state.memory.contentsOf(object);
  const refuse = (kind: AccessFault): undefined => void step.require(not(guard), { kind, access });
  if (object === NOWHERE) return refuse('null-dereference');
  if (object === WILD || object.kind === 'code') return refuse('out-of-bounds');
  if (!contents && object.kind === 'heap') return refuse('use-after-free');
  if (!contents) return refuse(hasLeftScope(step.state, object) ? 'use-after-scope' : 'use-after-return');
  if (!contents.isLive) return refuse('use-after-scope');
  return access.isWrite && object.kind === 'constant' ? refuse('write-to-constant') : contents;
}

/** The condition under which an access lies within its object. */
function isWithin(step: Step, contents: Contents, { pointer: { object, offset }, size }: Access): Int {
  const { width } = step;
  if (typeof offset === 'number' && typeof size === 'number' && size >= 0) {
    if (offset < 0 || offset + size > capacityOf(object)) return 0;
    if (offset + size <= contents.plain) return 1;
    // A string reaches an offset if no byte before it is zero, and that is a condition on each byte alone.
    if (object.text)
      return all(
        object.text.slice(Math.max(contents.plain - 1, 0), offset + size - 1).map((byte) => notEqual(8, byte, 0)),
      );
    return atMost(width, offset + size, object.size, false);
  }
  if (size === 1) return less(width, offset, object.size, false);
  return and(atMost(width, size, object.size, false), atMost(width, offset, subtract(width, object.size, size), false));
}

/** Checks an access for the inputs where `guard` holds, and says whether there are any left. */
export function check(step: Step, access: Access, guard: Int = 1): boolean {
  const contents = liveContents(step, access, guard);
  if (!contents) return false;
  const { object, offset } = access.pointer;
  const inBounds = isWithin(step, contents, access);
  step.require(or(not(guard), inBounds), { kind: 'out-of-bounds', access });
  if (typeof object.size === 'object') {
    const end = add(step.width, offset, access.size);
    if (typeof end === 'number' && guard === 1) step.state.memory.prove(contents, end);
    if (object.text && (typeof end !== 'number' || end >= object.text.length)) step.state.machine.isBounded = true;
  }
  if (inBounds === 0) return false;
  step.state.machine.image.threading?.observe(step, access, guard);
  return true;
}

/** The pointer, resolved and checked for an access of `size` bytes. */
export function reach(step: Step, value: Value, size: Int, isWrite: boolean, argument?: number): Pointer {
  const pointer = resolve(step, value, argument);
  check(step, { pointer, size, isWrite, argument });
  return pointer;
}

export function accessSize(type: Type): number {
  if (isScalar(type)) return storeSize(type);
  return type.kind === 'vector' ? type.count * type.element.size : type.size;
}

export function at(step: Step, pointer: Pointer, offset: Int): Pointer {
  return offset === 0 ? pointer : (advance(step.width, pointer, offset) as Pointer);
}

/** Loads a value from memory that has been checked. */
export function read(step: Step, pointer: Pointer, type: Type): Value {
  if (!isScalar(type)) {
    return Array.from({ length: memberCount(type) }, (_, i) => {
      const member = memberOf(type, i);
      return read(step, at(step, pointer, member.offset), member.type);
    });
  }
  const tag = tagOf(type);
  if (tag !== undefined) return step.view.read(pointer, tag);
  const bits = storeSize(type) * 8;
  return resize(toInt(bits, step.view.read(pointer, bits / 8)), bits, type.bits, false);
}

/** Calls `put` with each scalar of a value, as memory holds it. */
export function scatter(
  type: Type,
  value: Value,
  offset: number,
  put: (offset: number, tag: Tag, value: Scalar) => void,
): void {
  if (!isScalar(type)) {
    return (value as Value[]).forEach((item, i) => {
      const member = memberOf(type, i);
      scatter(member.type, item, offset + member.offset, put);
    });
  }
  const tag = tagOf(type);
  if (tag !== undefined) put(offset, tag, value as Scalar);
  else put(offset, storeSize(type), resize(value as Int, type.bits, storeSize(type) * 8, false));
}

/** Stores a value to memory that has been checked. */
export function write(step: Step, pointer: Pointer, type: Type, value: Value): void {
  const { view } = step;
  scatter(type, value, 0, (offset, tag, scalar) => view.write(at(step, pointer, offset), tag, scalar));
}

export function load(step: Step, pointer: Value, type: Type): Value {
  return read(step, reach(step, pointer, accessSize(type), false), type);
}

export function store(step: Step, pointer: Value, type: Type, value: Value): void {
  write(step, reach(step, pointer, accessSize(type), true), type, value);
}

/** The condition under which a pointer is null. */
export function isNull(width: number, value: Value): Int {
  if (isInt(value)) return equal(width, value, 0);
  if (value instanceof Pointer) return value.object === NOWHERE ? equal(width, value.offset, 0) : 0;
  const { base, offset } = value as PointerChoice;
  return and(equal(width, base, 0), equal(width, offset, 0));
}
