import type { FloatFormat } from '../expr/ieee';
import { InputError } from '../support/errors';
import { alignUp, type FloatType, type IntType, laneOf, type SequenceType, type StructType, type Type } from './types';

/** Sizes and alignments on a target, read from a module's `target datalayout`. It makes the types. */
export class Layout {
  readonly pointer: IntType;
  /** Alignments in bytes, under keys such as `i64` and `f80`. LLVM's defaults come first. */
  private readonly alignments = new Map<string, number>([
    ['i8', 1],
    ['i16', 2],
    ['i32', 4],
    ['i64', 4],
  ]);
  private readonly ints = new Map<number, IntType>();

  constructor(
    description: string,
    readonly triple: string,
  ) {
    let pointerBits = 64;
    for (const entry of description.split('-')) {
      const [key, first] = entry.split(':');
      if (key === 'E') throw new InputError(`The target ${triple} is big-endian, which Forklight does not support.`);
      if (key === 'p' || key === 'p0') pointerBits = Number(first);
      else if (/^[ifv]\d+$/.test(key)) this.alignments.set(key, Number(first) / 8);
    }
    this.pointer = { kind: 'pointer', bits: pointerBits, size: pointerBits / 8, align: pointerBits / 8 };
  }

  get isWindows(): boolean {
    return /windows|mingw|cygwin/.test(this.triple);
  }

  get isApple(): boolean {
    return this.triple.includes('apple');
  }

  /** C's `long`. */
  get long(): IntType {
    return this.int(this.isWindows ? 32 : this.pointer.bits);
  }

  int(bits: number): IntType {
    let type = this.ints.get(bits);
    if (!type) {
      // An odd width is aligned like the next listed one up, or else like the widest.
      const listed = [8, 16, 32, 64, 128].filter((width) => this.alignments.has(`i${width}`));
      const align = this.alignments.get(`i${listed.find((width) => width >= bits) ?? listed.at(-1)}`)!;
      type = { kind: 'int', bits, size: alignUp(Math.ceil(bits / 8), align), align };
      this.ints.set(bits, type);
    }
    return type;
  }

  float(format: FloatFormat): FloatType {
    const align = this.alignments.get(`f${format.bits}`) ?? naturalAlignment(format.bits);
    return { kind: 'float', bits: format.bits, format, size: alignUp(format.bits / 8, align), align };
  }

  array(element: Type, count: number): SequenceType {
    return { kind: 'array', element, count, size: element.size * count, align: element.align };
  }

  vector(element: Type, count: number): SequenceType {
    const bits = laneOf(element).bits * count;
    const align = this.alignments.get(`v${bits}`) ?? naturalAlignment(bits);
    return { kind: 'vector', element, count, size: alignUp(bits / 8, align), align };
  }

  struct(fields: Type[], packed: boolean): StructType {
    let size = 0;
    let align = 1;
    const offsets = fields.map((field) => {
      const offset = packed ? size : alignUp(size, field.align);
      size = offset + field.size;
      if (!packed) align = Math.max(align, field.align);
      return offset;
    });
    return { kind: 'struct', fields, offsets, size: alignUp(size, align), align };
  }
}

function naturalAlignment(bits: number): number {
  return 2 ** Math.ceil(Math.log2(Math.ceil(bits / 8)));
}
