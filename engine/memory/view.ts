import { lookup, lookupTable } from '../expr/build';
import { less } from '../expr/compare';
import { type Concrete, wrap } from '../expr/concrete';
import type { Int, Term } from '../expr/term';
import { capacityOf, type Contents } from './contents';
import type { Memory } from './memory';
import { fromBits, PAGE_SIZE, sizeOfTag, type Tag, toBits } from './page';
import { indexIn, type Span, spanOf } from './span';
import { choose, type Pointer, type Scalar } from './value';
import { addWrite, readThrough } from './write-list';

/** What the path's conditions say about an offset. */
export interface OffsetOracle {
  /** The same value in simpler terms, and often a known one. It is cheap. */
  simplify(offset: Term): Int;
  /** Bounds within the given ones. It costs solver queries. */
  range(offset: Term, low: number, high: number): [number, number];
}

/** From this index of a span on, until the next run, a load gives this value. */
interface Run {
  from: number;
  value: Scalar;
}

const FEW_CHOICES = 16;
const LONGEST_TABLE = 1 << 16;

/**
 * Loads and stores at any offset, known or not, that has passed its checks. A range of symbolic size also makes
 * some that lie past the object on the inputs where they do not count. There a load gives anything.
 */
export class MemoryView {
  constructor(
    private readonly memory: Memory,
    private readonly width: number,
    private readonly oracle: OffsetOracle,
  ) {}

  read({ object, offset }: Pointer, tag: Tag): Scalar {
    const contents = this.memory.contentsOf(object)!;
    if (typeof offset !== 'object' && !contents.writes) return contents.get(Number(offset), tag);
    const size = sizeOfTag(tag);
    const cached = typeof offset === 'object' ? contents.reads?.get(offset) : undefined;
    return fromBits(tag, cached?.size === size ? cached.value : this.readBits(contents, offset, size));
  }

  write({ object, offset }: Pointer, tag: Tag, value: Scalar): void {
    const contents = this.memory.writable(this.memory.contentsOf(object)!);
    const at = typeof offset === 'object' ? this.oracle.simplify(offset) : offset;
    const size = sizeOfTag(tag);
    const span = spanOf(at, 0, capacityOf(object) - size);
    if (span.count <= 0) return;
    if (typeof at !== 'object' && !contents.writes) contents.set(Number(at), tag, value);
    else addWrite(contents, this.width, { offset: at, size, span }, toBits(tag, value));
  }

  private readBits(contents: Contents, original: Int, size: number): Scalar {
    const offset = typeof original === 'object' ? this.oracle.simplify(original) : original;
    let span = spanOf(offset, 0, capacityOf(contents.object) - size);
    if (span.count <= 0) return 0;
    let holdsOnAnyPath = offset === original;
    let value: Scalar;
    if (typeof offset === 'object') {
      let runs = span.count <= LONGEST_TABLE ? runsOf(contents, span, size) : undefined;
      // Each symbolic choice would tie its bytes to the offset's, so it pays to rule most of them out.
      if (!runs || (runs.length > FEW_CHOICES && !areKnown(runs))) {
        const last = span.first + (span.count - 1) * span.stride;
        const [low, high] = this.oracle.range(offset, span.first, last);
        span = spanOf(offset, Math.max(low, span.first), Math.min(high, last));
        if (span.count <= 0) return 0;
        runs = runsOf(contents, span, size);
        holdsOnAnyPath = false;
      }
      value = select(contents, runs, span, offset, size * 8);
    } else value = contents.get(Number(offset), size);

    if (contents.writes) value = readThrough(contents.writes, this.width, { offset, size, span }, value);
    if (typeof offset === 'object' && holdsOnAnyPath) {
      this.memory.freeze(contents);
      (contents.reads ??= new Map()).set(offset, { size, value });
    }
    return value;
  }
}

function areKnown(runs: Run[]): boolean {
  return runs.every(({ value }) => typeof value !== 'object');
}

function runsOf(contents: Contents, { first, stride, count }: Span, size: number): Run[] {
  const runs: Run[] = [];
  const pages = contents.writtenPages();
  for (let index = 0, page = 0; index < count; index++) {
    const offset = first + index * stride;
    const value = contents.get(offset, size);
    if (runs.at(-1)?.value !== value) runs.push({ from: index, value });
    while (page < pages.length && pages[page] + PAGE_SIZE <= offset) page++;
    // Up to the next written page, every load gives the same.
    const nextWritten = page < pages.length ? pages[page] : Infinity;
    index = Math.max(index, Math.floor((nextWritten - size - first) / stride));
  }
  return runs;
}

function select(contents: Contents, runs: Run[], span: Span, offset: Term, width: number): Scalar {
  const { index, bits } = indexIn(span, offset);
  if (runs.length > 3 && span.count <= LONGEST_TABLE && areKnown(runs)) {
    const values = new Array<Concrete>(span.count);
    runs.forEach(({ from, value }, i) => values.fill(value as Concrete, from, runs[i + 1]?.from));
    return lookup(width, lookupTable(values, contents.object.origin.describe().name ?? 'table'), index, bits);
  }
  const search = (first: number, end: number): Scalar => {
    if (end - first === 1) return runs[first].value;
    const middle = (first + end) >> 1;
    return choose(
      width,
      less(bits, index, wrap(bits, runs[middle].from), false),
      search(first, middle),
      search(middle, end),
    );
  };
  return search(0, runs.length);
}
