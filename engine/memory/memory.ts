import type { Int } from '../expr/term';
import type { List } from '../support/list';
import { newOwner, Table } from '../support/table';
import { capacityOf, Contents } from './contents';
import { MemoryObject, type ObjectKind, type Origin } from './object';
import { sizeOfTag, type Tag } from './page';
import { Pointer, type Scalar, type Value } from './value';

/** Room between objects, so that a pointer just past one is not also a pointer into the next. */
const GAP = 32;

/** The addresses that an object of this capacity takes up. */
export function footprint(capacity: number): number {
  return Math.ceil(capacity / 16) * 16 + GAP;
}

/** One path's objects. Forking shares everything, and a write copies only what it touches. */
export class Memory {
  private owner = newOwner();

  constructor(
    private nextSlot: number,
    public nextAddress: number,
    private readonly table = new Table<Contents>(),
    private freeSlots: List<number> = undefined,
  ) {}

  fork(): Memory {
    this.owner = newOwner();
    return new Memory(this.nextSlot, this.nextAddress, this.table.fork(), this.freeSlots);
  }

  /** What an object holds, or nothing if it has been released. */
  contentsOf(object: MemoryObject): Contents | undefined {
    const { latest } = object;
    if (latest !== undefined && latest.owner === this.owner) return latest;
    const contents = this.table.get(object.slot);
    if (contents === undefined) return object.initial?.();
    return contents.object === object ? contents : undefined;
  }

  writable(contents: Contents): Contents {
    return contents.owner === this.owner ? contents : this.install(contents.copy(this.owner));
  }

  /** Makes the next write copy the contents, so that what is cached on them stays true. */
  freeze(contents: Contents): void {
    if (contents.owner === this.owner) this.owner = newOwner();
  }

  /** Records that an object of symbolic size has at least `size` bytes on this path. */
  prove(contents: Contents, size: number): void {
    if (contents.writes || size <= contents.plain) return;
    (contents.owner === this.owner ? contents : this.install(contents.copy(-1))).plain = size;
  }

  /** The value at a pointer, or nothing unless the access is plainly valid. */
  load(pointer: Value, tag: Tag): Scalar | undefined {
    if (!(pointer instanceof Pointer)) return undefined;
    const { offset } = pointer;
    if (typeof offset !== 'number' || offset < 0) return undefined;
    const contents = this.contentsOf(pointer.object);
    return contents !== undefined && offset + sizeOfTag(tag) <= contents.plain ? contents.get(offset, tag) : undefined;
  }

  /** Stores a value if the access is plainly valid, and says whether it was. */
  store(pointer: Value, tag: Tag, value: Scalar): boolean {
    if (!(pointer instanceof Pointer)) return false;
    const { object, offset } = pointer;
    if (typeof offset !== 'number' || offset < 0 || object.kind === 'constant') return false;
    const contents = this.contentsOf(object);
    if (contents === undefined || offset + sizeOfTag(tag) > contents.plain) return false;
    this.writable(contents).set(offset, tag, value);
    return true;
  }

  /** A new object. Only the stack chooses its own addresses, which it uses again and again. */
  allocate(kind: ObjectKind, size: Int, fill: Int, origin: Origin, address?: number): MemoryObject {
    const slot = this.freeSlots ? this.freeSlots.item : this.nextSlot++;
    this.freeSlots = this.freeSlots?.rest;
    const object = new MemoryObject(kind, slot, address ?? this.nextAddress, size, origin);
    if (address === undefined)
      this.nextAddress += footprint(Math.min(capacityOf(object), typeof size === 'object' ? 2 ** 24 : Infinity));
    this.reset(object, fill);
    return object;
  }

  /** Gives every byte of an object one value. */
  reset(object: MemoryObject, fill: Int): Contents {
    return this.install(Contents.filled(object, fill, this.owner));
  }

  /** Marks a local variable as out of scope, until it is reset. */
  suspend(object: MemoryObject): void {
    const last = this.contentsOf(object);
    this.install(Contents.outOfScope(object)).former = last?.former ?? last;
  }

  /** Forgets an object that is freed, or whose function returns. Pointers to it still know that it is gone. */
  release(object: MemoryObject): void {
    object.latest = undefined;
    this.table.set(object.slot, undefined);
    this.freeSlots = { item: object.slot, rest: this.freeSlots };
  }

  /** The objects that this path has allocated or written. */
  objects(): MemoryObject[] {
    const found: MemoryObject[] = [];
    this.table.forEach((contents) => found.push(contents.object));
    return found;
  }

  private install(contents: Contents): Contents {
    this.table.set(contents.object.slot, contents);
    return (contents.object.latest = contents);
  }
}
