import { add, ite } from '../expr/build';
import { type Int, Term } from '../expr/term';
import { type MemoryObject, NOWHERE, WILD } from './object';

/** A place in an object. It keeps the object through casts and copies, however far the offset strays. */
export class Pointer {
  constructor(
    readonly object: MemoryObject,
    readonly offset: Int,
  ) {}
}

/** A pointer into one of several objects: the one whose address `base` equals. */
export class PointerChoice {
  constructor(
    readonly base: Term,
    readonly offset: Int,
    readonly objects: readonly MemoryObject[],
  ) {}
}

/**
 * Pointers and pointer-sized integers are interchangeable: a null or invented pointer is an `Int`, and a
 * pointer cast to an integer stays a `Pointer`. A known `float` or `double` is a plain number. Any other
 * float is an `Int` of its bits.
 */
export type Scalar = Int | Pointer | PointerChoice;

/** Structs, arrays and vectors are arrays of their members. */
export type Value = Scalar | Value[];

export function isInt(value: Value): value is Int {
  return typeof value !== 'object' || value instanceof Term;
}

/** The value as a plain integer, which for a pointer is its address. */
export function toInt(width: number, value: Value): Int {
  if (isInt(value)) return value;
  if (value instanceof Pointer) return add(width, value.object.address, value.offset);
  return add(width, (value as PointerChoice).base, (value as PointerChoice).offset);
}

export function offsetOf(value: Scalar): Int {
  return isInt(value) ? value : value.offset;
}

export function baseOf(value: Scalar): Int {
  return isInt(value) ? 0 : value instanceof Pointer ? value.object.address : value.base;
}

/** An integer other than zero may be the address of anything, which `WILD` stands for. */
export function objectsOf(value: Scalar): readonly MemoryObject[] {
  return isInt(value) ? [value === 0 ? NOWHERE : WILD] : value instanceof Pointer ? [value.object] : value.objects;
}

export function withOffset(value: Pointer | PointerChoice, offset: Int): Pointer | PointerChoice {
  return value instanceof Pointer
    ? new Pointer(value.object, offset)
    : new PointerChoice(value.base, offset, value.objects);
}

/** The pointer `delta` bytes further on. Arithmetic on null stays a kind of null. */
export function advance(width: number, pointer: Value, delta: Int): Scalar {
  if (pointer === 0) return delta === 0 ? 0 : new Pointer(NOWHERE, delta);
  if (isInt(pointer)) return add(width, pointer, delta);
  const known = pointer as Pointer | PointerChoice;
  return withOffset(known, add(width, known.offset, delta));
}

/** `condition ? a : b`, for integers and pointers. */
export function choose(width: number, condition: Int, a: Scalar, b: Scalar): Scalar {
  if (typeof condition !== 'object') return condition === 0 ? b : a;
  if (isInt(a) && isInt(b)) return ite(width, condition, a, b);
  const offset = ite(width, condition, offsetOf(a), offsetOf(b));
  const base = ite(width, condition, baseOf(a), baseOf(b));
  const objects = [...new Set([...objectsOf(a), ...objectsOf(b)])];
  return typeof base === 'object' ? new PointerChoice(base, offset, objects) : new Pointer(objects[0], offset);
}
