import { extract } from '../expr/build';
import { DOUBLE, SINGLE } from '../expr/ieee';
import type { Int } from '../expr/term';
import { bitsOfHeld, heldFloat } from './held-float';
import { type Scalar, toInt } from './value';

export const PAGE_BITS = 8;
export const PAGE_SIZE = 1 << PAGE_BITS;

/** Says what a cell holds: an integer or pointer of so many bytes, a float, or nothing of its own. */
export type Tag = number;
const TAIL: Tag = 0;
export const FLOAT_TAG: Tag = -4;
export const DOUBLE_TAG: Tag = -8;

export function sizeOfTag(tag: Tag): number {
  return tag < 0 ? -tag : tag;
}

/** The value as bits. Pointers stay pointers. */
export function toBits(tag: Tag, value: Scalar): Scalar {
  return tag < 0 && typeof value !== 'object' ? bitsOfHeld(tag === FLOAT_TAG ? SINGLE : DOUBLE, value) : value;
}

export function fromBits(tag: Tag, bits: Scalar): Scalar {
  if (tag > 0) return bits;
  return heldFloat(tag === FLOAT_TAG ? SINGLE : DOUBLE, toInt(-tag * 8, bits));
}

export function byteOf(tag: Tag, value: Scalar, index: number): Int {
  return extract(toInt(sizeOfTag(tag) * 8, toBits(tag, value)), index * 8, 8);
}

// Slices of these keep the one kind of array that the optimizing compiler has seen.
const BLANK_CELLS: Scalar[] = Array.from({ length: PAGE_SIZE }, () => 0n);
const BYTE_TAGS: Tag[] = Array.from({ length: PAGE_SIZE }, () => 1);

export function filledCells(length: number, byte: Int): Scalar[] {
  const cells = BLANK_CELLS.slice(0, length);
  for (let i = 0; i < length; i++) cells[i] = byte;
  return cells;
}

/**
 * A run of memory with one cell for each byte. A stored value stays whole in its first cell, so that loading
 * it back is one read, and is cut into bytes only when something overlaps it.
 */
export class Page {
  /** Most writes keep the tags as they are, so copies of a page share them. */
  private ownsTags = false;

  constructor(
    /** The token of the `Memory` that may write to it in place. */
    public owner: number,
    readonly cells: Scalar[],
    public tags: Tag[] = BYTE_TAGS,
  ) {}

  byte(index: number): Int {
    let head = index;
    while (this.tags[head] === TAIL) head--;
    return this.tags[head] === 1 ? (this.cells[head] as Int) : byteOf(this.tags[head], this.cells[head], index - head);
  }

  put(index: number, tag: Tag, value: Scalar): void {
    if (this.tags[index] !== tag) {
      const end = index + sizeOfTag(tag);
      if (!this.ownsTags) this.tags = this.tags.slice(0, this.cells.length);
      this.ownsTags = true;
      this.cutAt(index);
      if (end < this.cells.length) this.cutAt(end);
      this.tags[index] = tag;
      for (let i = index + 1; i < end; i++) this.tags[i] = TAIL;
    }
    this.cells[index] = value;
  }

  /** Cuts the value that spans the boundary before `index` into bytes. */
  private cutAt(index: number): void {
    const { cells, tags } = this;
    if (tags[index] !== TAIL) return;
    let head = index;
    while (tags[head] === TAIL) head--;
    const [tag, value] = [tags[head], cells[head]];
    for (let i = 0; i < sizeOfTag(tag); i++) {
      cells[head + i] = byteOf(tag, value, i);
      tags[head + i] = 1;
    }
  }
}
