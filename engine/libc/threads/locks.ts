// Mutexes, spin locks and read-write locks.
import { at } from '../../exec/access';
import type { Call, Model } from '../../exec/call';
import type { State } from '../../exec/state';
import type { Value } from '../../memory/value';
import { merged } from './clock';
import { c11, type Dialect, isApple, posix } from './outcomes';
import { switchPoint } from './schedule';
import { type Fields, Sync } from './sync';
import { acquire, labelOf, publish, RUNNING, threadOf, type Wait } from './thread';

/** How long a call waits for what it cannot have at once. */
export type Patience = 'forever' | 'timed' | 'none';

/** Runs `take` once the wait is over, or `refuse` if the call gives up first. */
export function attempt(call: Call, patience: Patience, wait: Wait, take: Model, refuse: Model): Value {
  const point = patience === 'none' ? { polls: true } : { wait: { ...wait, canTimeOut: patience === 'timed' } };
  return switchPoint(call, point, (next) => (wait.isOver(next.state) ? take(next) : refuse(next)));
}

function refusal(dialect: Dialect, patience: Patience): Model {
  return (call) => dialect(call, patience === 'none' ? 'busy' : 'timedOut');
}

function waitFor(lock: Sync, thread: number, holders: (fields: Fields) => readonly number[]): Wait {
  return {
    isOver: (state) => holders(lock.get(state)).length === 0,
    describe(state) {
      const holder = threadOf(state, holders(lock.get(state))[0]);
      if (holder.id === thread) return `for ${lock.name()}, which it already holds`;
      return `for ${lock.name()}, which ${labelOf(holder)} ${holder.isDone ? 'held when it ended' : 'holds'}`;
    },
  };
}

const ownerOf = ({ owner }: Fields): number[] => (owner === 0 ? [] : [owner]);

function kindNumbered(call: Call, number: Value | undefined): Fields['kind'] {
  const [recursive, checked] = isApple(call) ? [2, 1] : [1, 2];
  return number === recursive ? 'recursive' : number === checked ? 'checked' : 'normal';
}

function kindOf(call: Call, mutex: Sync): Fields['kind'] {
  const { state, width } = call;
  const { kind } = mutex.get(state);
  if (kind) return kind;
  // A caller that we never saw may have made it recursive.
  if (mutex.pointer.object.kind === 'input') return 'recursive';
  // Static initializers leave the kind in Apple's signature, or in a field of glibc's.
  const word = state.memory.load(at(call, mutex.pointer, isApple(call) ? 0 : width === 64 ? 16 : 12), 4);
  return kindNumbered(call, isApple(call) && typeof word === 'number' ? word - 0x32aaaba0 : word);
}

/** Takes a mutex `depth` times, and then goes on with `next`. */
export function takeMutex(call: Call, mutex: Sync, depth: number, next: Model): Value {
  const owner = RUNNING.get(call.state);
  return switchPoint(call, { wait: waitFor(mutex, owner, ownerOf) }, (after) => {
    mutex.acquire(after.state, { owner, count: depth });
    return next(after);
  });
}

export function dropMutex(state: State, mutex: Sync): 0 {
  return mutex.release(state, { owner: 0, count: 0 });
}

const lockMutex =
  (dialect: Dialect, patience: Patience): Model =>
  (call) => {
    const { state } = call;
    const mutex = Sync.at(call, 0);
    const self = RUNNING.get(state);
    const { owner, count } = mutex.get(state);
    const kind = owner === self ? kindOf(call, mutex) : undefined;
    if (kind === 'recursive') return mutex.acquire(state, { count: count + 1 });
    if (kind === 'checked' && patience !== 'none') return dialect(call, 'deadlock');
    const take: Model = (next) => mutex.acquire(next.state, { owner: self, count: 1 });
    return attempt(call, patience, waitFor(mutex, self, ownerOf), take, refusal(dialect, patience));
  };

/** Only a call that can give up sees that a lock is held, so only then is a switch before an unlock of use. */
function beforeUnlock(call: Call, unlock: Model): Value {
  return call.state.machine.image.mentions(IMPATIENT) ? switchPoint(call, {}, unlock) : unlock(call);
}

const unlockMutex =
  (dialect: Dialect): Model =>
  (call) => {
    const mutex = Sync.at(call, 0);
    const { owner, count } = mutex.get(call.state);
    const isForeign = owner !== RUNNING.get(call.state);
    const isUnknown = mutex.pointer.object.kind === 'input';
    if (isForeign && !isUnknown && kindOf(call, mutex) !== 'normal') return dialect(call, 'notOwner');
    if (count > 1) return mutex.release(call.state, { count: count - 1 });
    return beforeUnlock(call, ({ state }) => dropMutex(state, mutex));
  };

const lockShared =
  (isWriter: boolean, patience: Patience): Model =>
  (call) => {
    const lock = Sync.at(call, 0);
    const self = RUNNING.get(call.state);
    if (lock.get(call.state).owner === self && patience !== 'none') return posix(call, 'deadlock');
    const wait = waitFor(lock, self, (fields) => [...ownerOf(fields), ...(isWriter ? fields.members : [])]);
    const take: Model = ({ state }) => {
      const { members, readClock } = lock.get(state);
      if (isWriter) acquire(state, readClock);
      return lock.acquire(state, isWriter ? { owner: self } : { members: [...members, self] });
    };
    return attempt(call, patience, wait, take, refusal(posix, patience));
  };

const unlockShared: Model = (call) => {
  const lock = Sync.at(call, 0);
  return beforeUnlock(call, ({ state }) => {
    const { members, readClock } = lock.get(state);
    const index = members.indexOf(RUNNING.get(state));
    if (index < 0) return dropMutex(state, lock);
    lock.update(state, { members: members.toSpliced(index, 1), readClock: merged(readClock, publish(state)) });
    return 0;
  });
};

export const initialize: Model = (call) => Sync.at(call, 0).reset(call.state);
/** For calls that change nothing that we model. The pointer is still checked. */
export const touch: Model = (call) => (Sync.at(call, 0), 0);

const impatientModels: Record<string, Model> = {
  pthread_mutex_trylock: lockMutex(posix, 'none'),
  pthread_mutex_timedlock: lockMutex(posix, 'timed'),
  pthread_spin_trylock: lockMutex(posix, 'none'),
  pthread_rwlock_tryrdlock: lockShared(false, 'none'),
  pthread_rwlock_trywrlock: lockShared(true, 'none'),
  pthread_rwlock_timedrdlock: lockShared(false, 'timed'),
  pthread_rwlock_timedwrlock: lockShared(true, 'timed'),
  mtx_trylock: lockMutex(c11, 'none'),
  mtx_timedlock: lockMutex(c11, 'timed'),
};
const IMPATIENT = Object.keys(impatientModels);
const MTX_RECURSIVE = 1;

export const lockModels: Record<string, Model> = {
  ...impatientModels,
  pthread_mutexattr_init: initialize,
  pthread_mutexattr_destroy: touch,
  pthread_mutexattr_setpshared: touch,
  pthread_mutexattr_settype: (call) =>
    Sync.at(call, 0).reset(call.state, { kind: kindNumbered(call, call.concretize(call.int(1))) }),
  pthread_mutex_init: (call) => {
    const kind = call.isNull(1) ? undefined : Sync.at(call, 1).get(call.state).kind;
    return Sync.at(call, 0).reset(call.state, { kind: kind ?? 'normal' });
  },
  pthread_mutex_destroy: (call) => (Sync.at(call, 0).get(call.state).owner === 0 ? 0 : posix(call, 'busy')),
  pthread_mutex_lock: lockMutex(posix, 'forever'),
  pthread_mutex_unlock: unlockMutex(posix),
  pthread_spin_init: (call) => Sync.at(call, 0).reset(call.state, { kind: 'normal' }),
  pthread_spin_destroy: touch,
  pthread_spin_lock: lockMutex(posix, 'forever'),
  pthread_spin_unlock: unlockMutex(posix),
  pthread_rwlock_init: initialize,
  pthread_rwlock_destroy: touch,
  pthread_rwlock_rdlock: lockShared(false, 'forever'),
  pthread_rwlock_wrlock: lockShared(true, 'forever'),
  pthread_rwlock_unlock: unlockShared,
  mtx_init: (call) => {
    const isRecursive = Number(call.concretize(call.int(1))) & MTX_RECURSIVE;
    return Sync.at(call, 0).reset(call.state, { kind: isRecursive ? 'recursive' : 'normal' });
  },
  mtx_destroy: touch,
  mtx_lock: lockMutex(c11, 'forever'),
  mtx_unlock: unlockMutex(c11),
};
