// The state of mutexes and their like. It is kept beside memory, since their layout differs on each platform.
import { reach } from '../../exec/access';
import type { Call } from '../../exec/call';
import type { State } from '../../exec/state';
import type { MemoryObject } from '../../memory/object';
import type { Pointer } from '../../memory/value';
import { type Clock, merged } from './clock';
import { placeName } from './names';
import { setSettled } from './schedule';
import { acquire, publish } from './thread';
import { WorldTable } from './world-table';

export interface Fields {
  /** What has been released through it. */
  clock: Clock;
  /** What readers have released, which only a writer acquires. */
  readClock: Clock;
  /** The thread that holds it, or 0. */
  owner: number;
  /** A mutex's depth, a semaphore's value, a barrier's size, or 1 once a once has run. */
  count: number;
  /** The threads that wait on a condition or a barrier, or that hold a lock for reading. */
  members: readonly number[];
  /** Missing unless a call has set it. */
  kind?: 'normal' | 'recursive' | 'checked';
}

const FRESH: Fields = { clock: [], readClock: [], owner: 0, count: 0, members: [] };
const FIELDS = new WorldTable<{ object: MemoryObject; fields: Fields }>('synchronisation objects');
const TYPE_NAME = /^(pthread_\w+|mtx|cnd|sem)_t$|^once_flag$/;

/** A synchronisation object at a known place. It belongs to no path, so that a wait can keep it. */
export class Sync {
  private readonly address: number;

  constructor(
    readonly pointer: Pointer,
    readonly name: () => string = () => '',
  ) {
    this.address = pointer.object.address + Number(pointer.offset);
  }

  /** The one that an argument points at, after checking the pointer. */
  static at(call: Call, argument: number): Sync {
    const { site } = call;
    const pointer = reach(call, call.pin(call.scalar(argument), argument), 1, false, argument);
    return new Sync(pointer, () =>
      placeName(pointer.object, Number(pointer.offset), ({ type }) => TYPE_NAME.test(type.name), site, argument + 1),
    );
  }

  get(state: State): Fields {
    const entry = FIELDS.get(state, this.address);
    return entry?.object === this.pointer.object ? entry.fields : FRESH;
  }

  update(state: State, changes: Partial<Fields>): void {
    FIELDS.set(state, this.address, { object: this.pointer.object, fields: { ...this.get(state), ...changes } });
    setSettled(state, false);
  }

  reset(state: State, fields: Partial<Fields> = {}): 0 {
    this.update(state, { ...FRESH, kind: undefined, ...fields });
    return 0;
  }

  acquire(state: State, changes: Partial<Fields> = {}): 0 {
    acquire(state, this.get(state).clock);
    this.update(state, changes);
    return 0;
  }

  release(state: State, changes: Partial<Fields> = {}): 0 {
    this.update(state, { ...changes, clock: merged(this.get(state).clock, publish(state)) });
    return 0;
  }
}
