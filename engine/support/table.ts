const BITS = 4;
const MASK = (1 << BITS) - 1;

/** Slot 0 names the owner, who alone may write in place. Children or values follow. */
type Node = unknown[];

let lastOwner = 0;

/** A token that no other holder of shared data has. */
export function newOwner(): number {
  return ++lastOwner;
}

/** A sparse array that forks in constant time, and copies only the nodes on the way to a write. */
export class Table<T> {
  /** Zero until the first write since the last fork. */
  private owner = 0;

  constructor(
    private root: Node = [-1],
    private shift = 0,
  ) {}

  fork(): Table<T> {
    this.owner = 0;
    return new Table(this.root, this.shift);
  }

  get(index: number): T | undefined {
    let node: Node | undefined = this.root;
    if (index >>> this.shift > MASK) return undefined;
    for (let shift = this.shift; shift > 0; shift -= BITS) {
      const slot = ((index >>> shift) & MASK) + 1;
      node = slot < node.length ? (node[slot] as Node | undefined) : undefined;
      if (node === undefined) return undefined;
    }
    const slot = (index & MASK) + 1;
    return slot < node.length ? (node[slot] as T | undefined) : undefined;
  }

  set(index: number, value: T | undefined): void {
    if (this.owner === 0) this.owner = newOwner();
    while (index >>> this.shift > MASK) {
      this.root = [this.owner, this.root];
      this.shift += BITS;
    }
    let node = (this.root = this.owned(this.root, ((index >>> this.shift) & MASK) + 1));
    for (let shift = this.shift; shift > 0; shift -= BITS) {
      const slot = ((index >>> shift) & MASK) + 1;
      const below = ((index >>> (shift - BITS)) & MASK) + 1;
      node = node[slot] = this.owned((node[slot] as Node | undefined) ?? [this.owner, undefined], below);
    }
    node[(index & MASK) + 1] = value;
  }

  /** Calls `visit` with each value and its index, in order. */
  forEach(visit: (value: T, index: number) => void): void {
    const walk = (node: Node, shift: number, first: number): void => {
      for (let slot = 1; slot < node.length; slot++) {
        if (node[slot] === undefined) continue;
        const index = first + (slot - 1) * 2 ** shift;
        if (shift === 0) visit(node[slot] as T, index);
        else walk(node[slot] as Node, shift - BITS, index);
      }
    };
    walk(this.root, this.shift, 0);
  }

  private owned(node: Node, slot: number): Node {
    if (node[0] !== this.owner) {
      node = node.slice();
      node[0] = this.owner;
    }
    while (node.length <= slot) node.push(undefined);
    return node;
  }
}
