// Values of C types, as a sane caller would pass them.
import { ite, joinBytes, multiply, add } from '../expr/build';
import { any, atMost, equal, less, notEqual } from '../expr/compare';
import { wrap } from '../expr/concrete';
import type { Int } from '../expr/term';
import type { Piece } from '../exec/bulk';
import type { Input } from '../exec/input';
import type { Step } from '../exec/step';
import { C_BOOL, C_BYTE, cArray, type CType, isText } from '../ir/c-types';
import { parameterStream } from '../libc/streams';
import { choose, type Pointer, type Scalar } from '../memory/value';
import { InputOrigin, objectHolding, stringInput } from './objects';
import { countOf } from './sizes';

/** How many elements a pointer with no length gets. */
const GUESSED_COUNT = 64;
const MOST_BYTES = 1 << 16;
const MOST_OBJECTS = 64;

const FILE_TYPE = /^(const )?(FILE|struct (_IO_FILE|__sFILE|_iobuf))$/;

const isRecord = (type: CType): boolean => type.kind === 'record';

function holdsPointers(type: CType): boolean {
  if (type.kind === 'record') return !type.isUnion && type.members.some((member) => holdsPointers(member.type));
  return type.kind === 'array' ? holdsPointers(type.element) : type.kind === 'pointer';
}

/** Builds the inputs for one call. Pointers are valid and unaliased, and linked structures finite and unshared. */
export class ValueBuilder {
  private objects = 0;
  private readonly capacity: number;

  constructor(private readonly step: Step) {
    this.capacity = step.state.machine.options.capacity;
  }

  /** A value's bytes and pointers. `open` lists the structs that it lies inside, outermost first. */
  value(name: string, type: CType, open: readonly CType[] = []): Piece[] {
    const shifted = (pieces: Piece[], by: number): Piece[] =>
      pieces.map((piece) => ({ ...piece, offset: piece.offset + by }));
    if (type.kind === 'pointer') return [{ offset: 0, tag: type.size, value: this.pointer(name, type.target(), open) }];
    if (type.kind === 'record' && !type.isUnion && type.members.every(({ bitSize }) => bitSize === undefined)) {
      const prefix = name.startsWith('*') ? `${name.slice(1)}->` : `${name}.`;
      return type.members.flatMap((member) =>
        shifted(this.value(prefix + member.name, member.type, open), member.bitOffset / 8),
      );
    }
    if (type.kind === 'array' && holdsPointers(type)) {
      const { element, count = 0 } = type;
      return Array.from({ length: count }, (_, i) =>
        shifted(this.value(`${name}[${i}]`, element, open), i * element.size),
      ).flat();
    }
    if (type.size > MOST_BYTES) this.step.cut(`${name} is too large to make symbolic`);
    const { state } = this.step;
    // What a `void *` with no length points at has a form that we cannot know.
    const role = open.at(-1)?.kind === 'void' ? 'invented' : 'value';
    const { bytes } = state.machine.input(state, { name, type, role, isField: open.some(isRecord) });
    this.constrain(type, bytes);
    return bytes.map((value, offset) => ({ offset, tag: 1, value }));
  }

  private constrain(type: CType, bytes: readonly Int[]): void {
    const bits = type.size * 8;
    if (type.kind === 'enum') {
      this.step.assume(any(type.enumerators.map(({ value }) => equal(bits, joinBytes(bytes), wrap(bits, value)))));
    } else if (type.kind === 'int' && type.flavour === 'bool') this.step.assume(atMost(8, bytes[0], 1, false));
  }

  /** A pointer with no length beside it. */
  pointer(name: string, target: CType, open: readonly CType[] = []): Scalar {
    const { step, capacity } = this;
    if (FILE_TYPE.test(target.name)) return parameterStream(step, name);
    if (target.kind === 'function') return step.state.machine.image.unknownCode(name);
    // Text inside a struct is as often a cursor with a separate end as it is a string.
    const guessedFor = open.some(isRecord) ? 'all' : target.isConst ? 'none' : 'writes';
    if (isText(target)) return stringInput(step, { name, role: 'string' }, capacity, guessedFor);
    const depth = open.filter(
      (outer) => outer.kind === 'record' && target.kind === 'record' && outer.members === target.members,
    ).length;
    if (depth > 0) step.state.machine.isBounded = true;
    if (depth > Math.log2(capacity + 1) / 2 + 1 || (depth > 0 && this.objects >= MOST_OBJECTS)) return 0;
    this.objects++;

    // What we know nothing about gets no bytes, so that any use of it is only a hint.
    const isOpaque = (target.kind === 'record' && target.size === 0) || open.length > 8;
    const element = target.kind === 'void' ? C_BYTE : target;
    const isSingle = element.kind === 'record' || element.kind === 'pointer' || element.kind === 'array';
    const type = isOpaque ? cArray(C_BYTE, 0) : isSingle ? element : cArray(element, GUESSED_COUNT);
    const pointer = this.holding(
      this.value(isSingle ? `*${name}` : name, type, [...open, target]),
      type.size,
      new InputOrigin(name, type, 'all'),
    );
    return depth > 0 ? this.maybeNull(name, pointer) : pointer;
  }

  /** A buffer of as many elements as `length` says. If it must also be a string, a zero follows them. */
  buffer(name: string, target: CType, length: Input, isTerminated: boolean): Scalar {
    const { step } = this;
    const { state, width } = step;
    const element = target.kind === 'void' ? C_BYTE : target;
    const count = countOf(length, width);
    const most = typeof count === 'object' ? Math.min(count.high, this.capacity) : Number(count);
    const size = add(width, multiply(width, count, element.size), isTerminated ? 1 : 0);
    const origin = new InputOrigin(name, cArray(element, undefined), target.kind === 'void' ? 'start' : 'none');
    if (holdsPointers(element))
      return this.holding(this.value(name, cArray(element, most), isRecord(element) ? [element] : []), size, origin);
    const { bytes } = state.machine.input(state, {
      name,
      type: cArray(element, most),
      role: 'buffer',
      length,
      isField: isRecord(element),
    });
    for (let at = 0; at < bytes.length; at += element.size) this.constrain(element, bytes.slice(at, at + element.size));
    const held = isTerminated ? bytes.map((byte, i) => ite(8, less(width, i, count, true), byte, 0)) : bytes;
    return objectHolding(step, held, size, origin, 'heap');
  }

  /** The most elements that a buffer of this type gets. */
  mostElements(target: CType): number {
    return Math.min(this.capacity, holdsPointers(target) ? 4 : Math.floor(MOST_BYTES / Math.max(target.size, 1)));
  }

  /** `mayBeNull` is the condition under which a caller could pass null. */
  maybeNull(name: string, pointer: Scalar, mayBeNull: Int = 1): Scalar {
    const { state, width } = this.step;
    const [flag] = state.machine.input(state, { name: `${name} != NULL`, type: C_BOOL, role: 'link', hint: [1] }).bytes;
    this.step.assume(any([notEqual(8, flag, 0), mayBeNull]));
    return choose(width, notEqual(8, flag, 0), pointer, 0);
  }

  /** Objects are on the heap, so that the function may free them. */
  holding(pieces: Piece[], size: Int, origin: InputOrigin): Pointer {
    const pointer = objectHolding(this.step, [], size, origin, 'heap');
    const contents = this.step.state.memory.contentsOf(pointer.object)!;
    for (const { offset, tag, value } of pieces) contents.set(offset, tag, value);
    return pointer;
  }
}
