// The ways in which one thread waits for another's word: conditions, semaphores, barriers, once and atomics.
import { less } from '../../expr/compare';
import { resolve } from '../../exec/access';
import type { Call, Model } from '../../exec/call';
import { Pointer } from '../../memory/value';
import { setErrno } from '../errno';
import { attempt, dropMutex, initialize, type Patience, takeMutex, touch } from './locks';
import { c11, type Dialect, posix } from './outcomes';
import { switchPoint } from './schedule';
import { Sync } from './sync';
import { RUNNING, type Wait } from './thread';

/** Puts the running thread among the members, and waits for another to take it out. */
function enlist({ state }: Call, group: Sync, describe: () => string): Wait {
  const self = RUNNING.get(state);
  group.update(state, { members: [...group.get(state).members, self] });
  return { isOver: (later) => !group.get(later).members.includes(self), describe };
}

const waitOnCondition =
  (dialect: Dialect, canTimeOut: boolean): Model =>
  (first) => {
    const [condition, mutex] = [Sync.at(first, 0), Sync.at(first, 1)];
    const self = RUNNING.get(first.state);
    // A signal that is sent without the mutex can get lost just here.
    return switchPoint(first, {}, (call) => {
      const depth = mutex.get(call.state).count;
      dropMutex(call.state, mutex);
      const wait = enlist(call, condition, () => `for a signal on ${condition.name()}`);
      return switchPoint(call, { wait: { ...wait, canTimeOut } }, (woken) => {
        const { state } = woken;
        const result = wait.isOver(state) ? condition.acquire(state) : dialect(woken, 'timedOut');
        condition.update(state, { members: condition.get(state).members.filter((id) => id !== self) });
        return takeMutex(woken, mutex, depth, () => result);
      });
    });
  };

const wake =
  (most: number): Model =>
  (call) => {
    const condition = Sync.at(call, 0);
    return switchPoint(call, {}, ({ state }) =>
      condition.release(state, { members: condition.get(state).members.slice(most) }),
    );
  };

const takeUnit =
  (patience: Patience): Model =>
  (call) => {
    const semaphore = Sync.at(call, 0);
    return attempt(
      call,
      patience,
      { isOver: (state) => semaphore.get(state).count > 0, describe: () => `for a post to ${semaphore.name()}` },
      ({ state }) => semaphore.acquire(state, { count: semaphore.get(state).count - 1 }),
      (next) => (setErrno(next, posix(next, patience === 'none' ? 'again' : 'timedOut')), -1),
    );
  };

const initializeCount: Model = (call) =>
  Sync.at(call, 0).reset(call.state, { count: Number(call.fix(call.int(2), 'a count of threads was fixed')) });

const BARRIER_SERIAL_THREAD = -1;

const waitAtBarrier: Model = (call) => {
  const { state } = call;
  const barrier = Sync.at(call, 0);
  const { members, count } = barrier.get(state);
  barrier.release(state);
  if (members.length + 1 < count) {
    const wait = enlist(call, barrier, () => `for more threads to reach ${barrier.name()}`);
    return switchPoint(call, { wait }, (next) => barrier.acquire(next.state));
  }
  barrier.acquire(state, { members: [] });
  return BARRIER_SERIAL_THREAD;
};

const once: Model = (first) => {
  const flag = Sync.at(first, 0);
  if (flag.get(first.state).count === 1) return flag.acquire(first.state);
  const wait: Wait = {
    isOver: (state) => flag.get(state).owner === 0,
    describe: () => `for the function of ${flag.name()} to return`,
  };
  return switchPoint(first, { wait }, (call) => {
    if (flag.get(call.state).count === 1) return flag.acquire(call.state);
    flag.update(call.state, { owner: RUNNING.get(call.state) });
    return call.invoke(call.args[1], [], ({ state }) => flag.release(state, { owner: 0, count: 1 }));
  });
};

/** Comes before an atomic instruction. Whatever order it names, it is taken as sequentially consistent. */
export const beforeAtomic =
  ({ reads, writes, polls }: { reads?: boolean; writes?: boolean; polls?: boolean }): Model =>
  (first) =>
    switchPoint(first, { polls }, (call) => {
      const { object, offset } = resolve(call, call.scalar(0));
      // The instruction itself reports a bad address.
      if (!call.decide(less(call.width, offset, object.size, false))) return 0;
      const place = new Sync(new Pointer(object, call.concretize(offset)));
      if (reads) place.acquire(call.state);
      return writes ? place.release(call.state) : 0;
    });

export const signalModels: Record<string, Model> = {
  pthread_condattr_init: touch,
  pthread_condattr_destroy: touch,
  pthread_condattr_setclock: touch,
  pthread_cond_init: initialize,
  pthread_cond_destroy: touch,
  pthread_cond_wait: waitOnCondition(posix, false),
  pthread_cond_timedwait: waitOnCondition(posix, true),
  pthread_cond_signal: wake(1),
  pthread_cond_broadcast: wake(Infinity),
  cnd_init: initialize,
  cnd_destroy: touch,
  cnd_wait: waitOnCondition(c11, false),
  cnd_timedwait: waitOnCondition(c11, true),
  cnd_signal: wake(1),
  cnd_broadcast: wake(Infinity),
  sem_init: initializeCount,
  sem_destroy: touch,
  sem_wait: takeUnit('forever'),
  sem_trywait: takeUnit('none'),
  sem_timedwait: takeUnit('timed'),
  sem_post: (call) => {
    const semaphore = Sync.at(call, 0);
    return switchPoint(call, {}, ({ state }) => semaphore.release(state, { count: semaphore.get(state).count + 1 }));
  },
  sem_getvalue: (first) => {
    const semaphore = Sync.at(first, 0);
    return switchPoint(first, { polls: true }, (call) => {
      const { state } = call;
      call.store(call.scalar(1), state.machine.image.layout.int(32), semaphore.get(state).count, 1);
      return semaphore.acquire(state);
    });
  },
  pthread_barrier_init: initializeCount,
  pthread_barrier_destroy: touch,
  pthread_barrier_wait: waitAtBarrier,
  pthread_once: once,
  call_once: once,
};
