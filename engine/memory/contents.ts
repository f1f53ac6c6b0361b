import { joinBytes } from '../expr/build';
import { highOf, lowOf } from '../expr/interval';
import { type Int, type Term, unset } from '../expr/term';
import { Table } from '../support/table';
import type { MemoryObject } from './object';
import { byteOf, filledCells, fromBits, Page, PAGE_BITS, PAGE_SIZE, sizeOfTag, type Tag } from './page';
import type { Scalar } from './value';
import type { Write } from './write-list';

export const UNSET_BYTE = unset(8);

/** What an object holds on one path. It is its own first page, since most objects need no other. */
export class Contents extends Page {
  /** Accesses that end at or below this offset are in bounds, and need to look only at the pages. */
  plain = 0;
  /** The later pages that have been written. The others hold `fill`. */
  private pages: Table<Page> | undefined = undefined;
  /** Stores at symbolic offsets and all since, newest first. They lie over the pages. */
  writes: Write | undefined = undefined;
  /** Loads at symbolic offsets, kept only while the contents are shared and so cannot change. */
  reads: Map<Term, { size: number; value: Scalar }> | undefined = undefined;
  /** False for a local variable outside its scope. */
  isLive = true;
  /** For such a variable, what it held last. */
  former: Contents | undefined = undefined;

  private constructor(
    readonly object: MemoryObject,
    readonly fill: Int,
    owner: number,
    cells: Scalar[],
    tags?: Tag[],
  ) {
    super(owner, cells, tags);
  }

  static filled(object: MemoryObject, fill: Int, owner: number): Contents {
    const contents = new Contents(object, fill, owner, filledCells(pageLength(object, 0), fill));
    contents.plain = Math.max(lowOf(object.size), 0);
    return contents;
  }

  static outOfScope(object: MemoryObject): Contents {
    const contents = new Contents(object, UNSET_BYTE, -1, NO_CELLS);
    contents.isLive = false;
    return contents;
  }

  /** A copy for `owner` to write to. A copy for nobody shares its cells, and is only for changing `plain`. */
  copy(owner: number): Contents {
    const copy = new Contents(this.object, this.fill, owner, owner < 0 ? this.cells : this.cells.slice(), this.tags);
    copy.plain = this.plain;
    copy.pages = this.pages?.fork();
    copy.writes = this.writes;
    return copy;
  }

  /** The page that holds an offset, unless it has never been written. */
  pageAt(offset: number): Page | undefined {
    return offset < PAGE_SIZE ? this : this.pages?.get(pageNumber(offset));
  }

  /** The offsets at which the written pages start, in rising order. */
  writtenPages(): number[] {
    const starts = [0];
    this.pages?.forEach((_, number) => starts.push(number * PAGE_SIZE));
    return starts;
  }

  get(offset: number, tag: Tag): Scalar {
    const page = this.pageAt(offset);
    const index = offset & (PAGE_SIZE - 1);
    return page !== undefined && page.tags[index] === tag ? page.cells[index] : this.assemble(offset, tag);
  }

  private assemble(offset: number, tag: Tag): Scalar {
    const bytes: Int[] = [];
    let isZero = true;
    for (let at = offset; at < offset + sizeOfTag(tag); at++) {
      const byte = this.pageAt(at)?.byte(at & (PAGE_SIZE - 1)) ?? this.fill;
      isZero &&= byte === 0;
      bytes.push(byte);
    }
    return isZero ? 0 : fromBits(tag, joinBytes(bytes));
  }

  /** The tag of the whole value that starts at an offset, or that of a byte. */
  tagAt(offset: number): Tag {
    return this.pageAt(offset)?.tags[offset & (PAGE_SIZE - 1)] || 1;
  }

  set(offset: number, tag: Tag, value: Scalar): void {
    const index = offset & (PAGE_SIZE - 1);
    if (index + sizeOfTag(tag) <= PAGE_SIZE)
      (offset < PAGE_SIZE ? this : this.writablePage(offset)).put(index, tag, value);
    else for (let i = 0; i < sizeOfTag(tag); i++) this.set(offset + i, 1, byteOf(tag, value, i));
  }

  private writablePage(offset: number): Page {
    const number = pageNumber(offset);
    const page = (this.pages ??= new Table()).get(number);
    if (page !== undefined && page.owner === this.owner) return page;
    const cells = page ? page.cells.slice() : filledCells(pageLength(this.object, number * PAGE_SIZE), this.fill);
    const copy = new Page(this.owner, cells, page?.tags);
    this.pages.set(number, copy);
    return copy;
  }
}

const NO_CELLS = filledCells(0, 0);

function pageNumber(offset: number): number {
  return offset < 2 ** 31 ? offset >> PAGE_BITS : Math.floor(offset / PAGE_SIZE);
}

/** No object is larger, which keeps page numbers within a table's reach. */
export const LARGEST_OBJECT = 2 ** 38;

/** The most bytes that an object may have on any path. */
export function capacityOf({ size }: MemoryObject): number {
  return lowOf(size) < 0 ? LARGEST_OBJECT : Math.min(highOf(size), LARGEST_OBJECT);
}

function pageLength(object: MemoryObject, start: number): number {
  return Math.min(capacityOf(object) - start, PAGE_SIZE);
}
