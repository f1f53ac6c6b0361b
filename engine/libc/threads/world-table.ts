import { type State, WorldEntry } from '../../exec/state';
import { Table } from '../../support/table';

const KEYS = 2 ** 28;

/** A part of the world that is too large to copy at each change. Far-apart keys may share a place. */
export class WorldTable<T> {
  private readonly entry: WorldEntry<Table<T>>;

  constructor(name: string) {
    this.entry = new WorldEntry(name, new Table<T>());
  }

  get(state: State, key: number): T | undefined {
    return this.entry.get(state).get(key % KEYS);
  }

  set(state: State, key: number, value: T): void {
    const table = this.entry.get(state).fork();
    table.set(key % KEYS, value);
    this.entry.set(state, table);
  }
}
