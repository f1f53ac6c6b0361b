// How threads start, end and are joined.
import { resize } from '../../expr/build';
import { equal } from '../../expr/compare';
import { resolve } from '../../exec/access';
import { adapt } from '../../exec/bits';
import type { Call, Model } from '../../exec/call';
import { Continuation, leave } from '../../exec/calls';
import { Frame } from '../../exec/state';
import type { Value } from '../../memory/value';
import { exit } from '../process';
import { advanced } from './clock';
import { initialize, touch } from './locks';
import { c11, type Dialect, isApple, posix } from './outcomes';
import { MOST_THREADS, setSettled, switchPoint } from './schedule';
import { destroySpecifics } from './storage';
import { Sync } from './sync';
import {
  acquire,
  addThread,
  labelOf,
  publish,
  RUNNING,
  running,
  type Thread,
  threadOf,
  threadsOf,
  updateThread,
  type Wait,
} from './thread';

const settle: Model = ({ state }) => (setSettled(state, true), 0);

/** Ends the running thread, whose stack is empty by now. The one argument is its result. */
const finish: Model = (first) => {
  updateThread(first.state, { held: first.args[0] });
  return destroySpecifics(first, (call) => {
    const { state } = call;
    if (threadsOf(state).filter(({ isDone }) => !isDone).length === 1) return exit(call, 0);
    updateThread(state, { isDone: true, specifics: {} });
    return switchPoint(call, {}, settle);
  });
};

function create(call: Call, routineArgument: number, isClaimed: boolean): Value {
  const { state, site } = call;
  const id = threadsOf(state).length + 1;
  if (id > MOST_THREADS) call.cut(`the program creates more than ${MOST_THREADS} threads`);
  const routine = resolve(call, call.scalar(routineArgument), routineArgument);
  call.store(call.scalar(0), state.machine.image.layout.pointer, id, 0);
  const start: Model = (first) => {
    const argument = running(first.state).held!;
    updateThread(first.state, { held: undefined });
    settle(first);
    return first.invoke(routine, [argument], finish);
  };
  addThread(state, {
    id,
    name: routine.object.origin.describe().name ?? 'a function',
    clock: advanced(publish(state), id),
    paused: { frame: new Frame(new Continuation(site, start, []), [], undefined, 0), site },
    held: call.scalar(routineArgument + 1),
    specifics: {},
    isClaimed,
  });
  setSettled(state, false);
  // Without a choice here, a thread that nothing waits for would never run.
  return switchPoint(call, {}, settle);
}

const exitThread: Model = (call) => {
  const { state, site, args } = call;
  return call.transfer(() => {
    while (state.frame.caller) leave(state, state.frame, 0);
    new Continuation(site, finish, args).push(state);
  });
};

/** Takes the sole right to a thread's result, and then goes on with `next`. */
function claim(call: Call, dialect: Dialect, next: (thread: Thread) => Value): Value {
  const id = call.size(0);
  const thread = threadsOf(call.state).find((each) => call.decide(equal(call.width, id, each.id)));
  if (!thread) return dialect(call, 'noThread');
  if (thread.isClaimed) return dialect(call, 'invalid');
  return next(thread);
}

const join =
  (dialect: Dialect, resultBits?: number): Model =>
  (first) =>
    claim(first, dialect, ({ id }) => {
      if (id === RUNNING.get(first.state)) return dialect(first, 'deadlock');
      updateThread(first.state, { isClaimed: true }, id);
      const wait: Wait = {
        isOver: (state) => threadOf(state, id).isDone === true,
        describe: (state) => `for ${labelOf(threadOf(state, id))} to end`,
        isJoin: true,
      };
      const collect: Model = (call) => {
        const { state } = call;
        const { layout } = state.machine.image;
        const { clock, held } = threadOf(state, id);
        const type = resultBits ? layout.int(resultBits) : layout.pointer;
        acquire(state, clock);
        if (!call.isNull(1)) call.store(call.scalar(1), type, adapt(held!, type), 1);
        updateThread(state, { held: undefined }, id);
        return 0;
      };
      return wait.isOver(first.state) ? collect(first) : switchPoint(first, { wait }, collect);
    });

const detach =
  (dialect: Dialect): Model =>
  (call) =>
    claim(call, dialect, ({ id }) => (updateThread(call.state, { isClaimed: true }, id), 0));

const self: Model = ({ state }) => RUNNING.get(state);
const areEqual: Model = (call) => resize(equal(call.width, call.size(0), call.size(1)), 1, 32, false);
/** For yielding, and for sleeping, which takes no time. */
export const giveWay: Model = (call) => switchPoint(call, { yields: true }, () => 0);

export const lifetimeModels: Record<string, Model> = {
  // An attribute object's count says whether it is for detached threads.
  pthread_attr_init: initialize,
  pthread_attr_destroy: touch,
  pthread_attr_setstacksize: touch,
  pthread_attr_setdetachstate: (call) => {
    const isDetached = call.decide(equal(32, call.int(1), isApple(call) ? 2 : 1));
    return Sync.at(call, 0).reset(call.state, { count: Number(isDetached) });
  },
  pthread_create: (call) => create(call, 2, !call.isNull(1) && Sync.at(call, 1).get(call.state).count === 1),
  pthread_exit: exitThread,
  pthread_join: join(posix),
  pthread_detach: detach(posix),
  pthread_self: self,
  pthread_equal: areEqual,
  pthread_yield: giveWay,
  sched_yield: giveWay,
  thrd_create: (call) => create(call, 1, false),
  thrd_exit: exitThread,
  thrd_join: join(c11, 32),
  thrd_detach: detach(c11),
  thrd_current: self,
  thrd_equal: areEqual,
  thrd_yield: giveWay,
  thrd_sleep: giveWay,
};
