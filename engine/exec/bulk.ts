// Copying and filling ranges of memory that have been checked.
import { atMost } from '../expr/compare';
import type { Int } from '../expr/term';
import { capacityOf } from '../memory/contents';
import { byteOf, sizeOfTag, type Tag, toBits } from '../memory/page';
import { gcd, spanOf } from '../memory/span';
import { choose, type Pointer, type Scalar } from '../memory/value';
import { at } from './access';
import type { Step } from './step';

/** Each byte takes a cell, so larger ranges would exhaust our own memory. */
const MOST_BYTES = 2 ** 25;
const MOST_SYMBOLIC_BYTES = 1 << 13;

/** A value to put at some distance from the start of a range. */
export interface Piece {
  offset: number;
  tag: Tag;
  value: Scalar;
}

/** The most bytes that a checked access of `size` can cover. */
export function mostBytes(step: Step, size: Int, ...pointers: Pointer[]): number {
  if (typeof size !== 'object') {
    if (size > MOST_BYTES) step.cut(`a library call covers more than ${MOST_BYTES / 2 ** 20} MB of memory`);
    return Number(size);
  }
  const room = pointers.map(
    ({ object, offset }) => capacityOf(object) - (typeof offset === 'object' ? 0 : Number(offset)),
  );
  const most = Math.min(size.low < 0 ? Infinity : size.high, ...room);
  if (most <= 64) return most;
  const [least, greatest] = step.range(size, 0, most);
  if (greatest <= MOST_SYMBOLIC_BYTES) return greatest;
  const kept = Math.max(least, MOST_SYMBOLIC_BYTES);
  step.state.machine.limit(step.site, `a size that depends on the input was kept to ${kept} bytes`);
  step.assume(atMost(step.width, size, kept, false));
  return mostBytes(step, kept);
}

/** The largest power of two, up to a pointer's size, that divides every value of these. */
function alignmentOf(step: Step, ...values: Int[]): number {
  const spans = values.map((value) => spanOf(value, 0, Infinity));
  return spans.reduce(
    (align, { first, stride, count }) => gcd(gcd(align, first), count > 1 ? stride : 0),
    step.width / 8,
  );
}

/** The values in a range, kept whole where they can be, so that pointers keep their objects. */
export function gather(step: Step, source: Pointer, size: Int, most: number): Piece[] {
  const { view } = step;
  const contents = step.state.memory.contentsOf(source.object)!;
  const isPlain = typeof source.offset === 'number' && typeof size === 'number' && !contents.writes;
  const unit = isPlain ? 1 : alignmentOf(step, source.offset, size);
  const pieces: Piece[] = [];
  for (let offset = 0; offset + unit <= most; offset += sizeOfTag(pieces[pieces.length - 1].tag)) {
    if (isPlain) {
      const whole = contents.tagAt(source.offset + offset);
      const tag = offset + sizeOfTag(whole) <= most ? whole : 1;
      pieces.push({ offset, tag, value: contents.get(source.offset + offset, tag) });
    } else pieces.push({ offset, tag: unit, value: view.read(at(step, source, offset), unit) });
  }
  return pieces;
}

/** The pieces, with those wider than `widest` cut into bytes. */
function* cutDown(pieces: Iterable<Piece>, widest: number): Generator<Piece> {
  for (const piece of pieces) {
    const { offset, tag, value } = piece;
    if (sizeOfTag(tag) <= widest) yield piece;
    else for (let i = 0; i < sizeOfTag(tag); i++) yield { offset: offset + i, tag: 1, value: byteOf(tag, value, i) };
  }
}

/** Stores the pieces that lie within the first `size` bytes. */
export function deposit(step: Step, target: Pointer, pieces: Iterable<Piece>, size: Int): void {
  const { view, width } = step;
  const { memory } = step.state;
  if (typeof target.offset === 'number' && typeof size === 'number' && !memory.contentsOf(target.object)!.writes) {
    const contents = memory.writable(memory.contentsOf(target.object)!);
    for (const { offset, tag, value } of pieces) if (offset < size) contents.set(target.offset + offset, tag, value);
    return;
  }
  const room =
    capacityOf(target.object) -
    (typeof target.offset === 'object' ? Math.max(target.offset.low, 0) : Number(target.offset));
  // A piece that is not written puts back what was there, which cannot be read across the object's end.
  const mayStraddle = typeof size === 'object' && typeof target.offset === 'object';
  const widest = mayStraddle ? alignmentOf(step, target.offset, capacityOf(target.object)) : Infinity;
  for (const { offset, tag, value } of cutDown(pieces, widest)) {
    const bytes = sizeOfTag(tag);
    const isWritten = atMost(width, offset + bytes, size, false);
    if (isWritten === 0 || offset + bytes > room) return;
    const pointer = at(step, target, offset);
    const old = isWritten === 1 ? 0 : view.read(pointer, bytes);
    view.write(pointer, bytes, choose(bytes * 8, isWritten, toBits(tag, value), old));
  }
}

export function copyMemory(step: Step, target: Pointer, source: Pointer, size: Int): void {
  deposit(step, target, gather(step, source, size, mostBytes(step, size, target, source)), size);
}

export function fillMemory(step: Step, target: Pointer, byte: Int, size: Int): void {
  const { object, offset } = target;
  if (offset === 0 && size === object.size) return void step.state.memory.reset(object, byte);
  const most = mostBytes(step, size, target);
  function* pieces(): Generator<Piece> {
    for (let i = 0; i < most; i++) yield { offset: i, tag: 1, value: byte };
  }
  deposit(step, target, pieces(), size);
}
