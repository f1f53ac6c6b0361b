// Stores at symbolic offsets. They wait in a list, since a load has far fewer of them to look at than cells.
import { add, ite, joinBytes, subtract } from '../expr/build';
import { equal, less } from '../expr/compare';
import type { Int } from '../expr/term';
import type { Contents } from './contents';
import { byteOf } from './page';
import { gcd, type Span } from './span';
import { choose, isInt, type Scalar } from './value';

/** A load or store, with its offset and what that can be. */
export interface Access {
  offset: Int;
  size: number;
  span: Span;
}

export interface Write extends Access {
  value: Scalar;
  older: Write | undefined;
  /** The length of the list from here on, and the offsets that its writes can reach. */
  length: number;
  reach: number;
  /** The contents' `plain` before the first write. */
  plain: number;
}

const LONGEST_LIST = 24;
const MOST_CELLS_TO_SETTLE = 1 << 14;

/** Adds a store to contents that the caller owns. */
export function addWrite(contents: Contents, width: number, access: Access, value: Scalar): void {
  const older = contents.writes;
  const length = (older?.length ?? 0) + 1;
  const reach = (older?.reach ?? 0) + access.span.count;
  contents.writes = { ...access, value, older, length, reach, plain: older?.plain ?? contents.plain };
  contents.plain = 0;
  if (length > LONGEST_LIST && reach <= MOST_CELLS_TO_SETTLE) settle(contents, width);
}

function oldestFirst(newest: Write | undefined): Write[] {
  const writes: Write[] = [];
  for (let write = newest; write; write = write.older) writes.push(write);
  return writes.reverse();
}

/** Moves the list into the cells, so that accesses at known offsets are quick again. */
function settle(contents: Contents, width: number): void {
  for (const { offset, size, span, value } of oldestFirst(contents.writes)) {
    for (let i = 0, at = span.first; i < span.count; i++, at += span.stride) {
      contents.set(at, size, choose(size * 8, equal(width, offset, at), value, contents.get(at, size)));
    }
  }
  contents.plain = contents.writes!.plain;
  contents.writes = undefined;
}

/** Whether two accesses never overlap, overlap only by coinciding, or may overlap in part. */
function overlap(a: Access, b: Access): 'never' | 'whole' | 'part' {
  const end = ({ span, size }: Access): number => span.first + (span.count - 1) * span.stride + size;
  if (end(a) <= b.span.first || end(b) <= a.span.first) return 'never';
  const strideOf = ({ span }: Access): number => (span.count > 1 ? span.stride : 0);
  const stride = gcd(strideOf(a), strideOf(b)) || Infinity;
  const distance = (b.span.first - a.span.first) % stride;
  const ahead = distance < 0 ? distance + stride : distance;
  if (distance === 0 && a.size === b.size && stride >= a.size) return 'whole';
  return stride < Infinity && ahead >= a.size && stride - ahead >= b.size ? 'never' : 'part';
}

/** What a load sees through the list, given what it would see in the cells. */
export function readThrough(newest: Write, width: number, load: Access, below: Scalar): Scalar {
  let value = below;
  for (const write of oldestFirst(newest)) {
    const kind = overlap(load, write);
    if (kind === 'whole') value = choose(load.size * 8, equal(width, load.offset, write.offset), write.value, value);
    if (kind !== 'part') continue;
    const bytes = Array.from({ length: load.size }, (_, i) => {
      let byte = byteOf(load.size, value, i);
      for (let j = 0; j < write.size; j++) {
        const isHere = equal(width, add(width, load.offset, i - j), write.offset);
        byte = ite(8, isHere, byteOf(write.size, write.value, j), byte);
      }
      return byte;
    });
    const distance = add(width, subtract(width, write.offset, load.offset), write.size - 1);
    // A pointer keeps its object on the inputs for which the store misses it.
    const touches = isInt(value) ? 1 : less(width, distance, load.size + write.size - 1, false);
    value = choose(load.size * 8, touches, joinBytes(bytes), value);
  }
  return value;
}
