// Which thread runs next. In the usual schedule a thread runs until it waits, and then the next in order does.
// Each departure from that is an input, so the search forks on it and a witness replays it.
import { equal } from '../../expr/compare';
import type { Call, Model } from '../../exec/call';
import { Continuation } from '../../exec/calls';
import type { Site } from '../../exec/routine';
import { type State, WorldEntry } from '../../exec/state';
import { countOf } from '../../inputs/sizes';
import { framesFrom } from '../../inspect/stack';
import { C_INT } from '../../ir/c-types';
import type { Value } from '../../memory/value';
import { labelOf, RUNNING, running, type Thread, threadsOf, updateThread, type Wait } from './thread';

const MOST_DEPARTURES = 2;
/** A loop would otherwise fork in every round. */
const MOST_CHOICES_AT_SITE = 32;
/** After this many switch points in a row a thread gives way, so that none starves. */
const LONGEST_TURN = 64;
/** A choice is one byte. */
export const MOST_THREADS = 255;

interface Schedule {
  readonly choices: number;
  readonly choicesAt: ReadonlyMap<Site, number>;
  readonly departures: number;
  /** The switch points that the running thread has passed since it last gave way. */
  readonly turn: readonly Site[];
  /** Whether nothing that another thread can see has happened since the last choice. */
  readonly isSettled: boolean;
}

const SCHEDULE = new WorldEntry<Schedule>('schedule', {
  choices: 0,
  choicesAt: new Map(),
  departures: 0,
  turn: [],
  isSettled: false,
});

function update(state: State, changes: Partial<Schedule>): void {
  SCHEDULE.set(state, { ...SCHEDULE.get(state), ...changes });
}

/** Says whether a choice at the next switch point would only repeat the last one. */
export function setSettled(state: State, isSettled: boolean): void {
  if (SCHEDULE.get(state).isSettled !== isSettled) update(state, { isSettled });
}

export interface SwitchPoint {
  wait?: Wait;
  /** Whether the thread asks to let others run. */
  yields?: boolean;
  /** Whether coming here twice in a turn looks like waiting in a loop. */
  polls?: boolean;
}

/** Lets other threads run, and then goes on with `next`: once the wait is over, or has timed out. Return this. */
export function switchPoint(call: Call, { wait, yields, polls }: SwitchPoint, next: Model): Value {
  const { state, site } = call;
  const self = running(state);
  const { turn, isSettled } = SCHEDULE.get(state);
  const threads = threadsOf(state);
  const isReady = !self.isDone && (wait?.isOver(state) ?? true);
  if (isReady && threads.length === 1) return next(call);

  const others = [...threads.slice(self.id), ...threads.slice(0, self.id - 1)].filter(({ paused }) => paused);
  const ready = others.filter(({ paused }) => paused!.wait?.isOver(state) ?? true);
  const timed = others.filter((other) => other.paused!.wait?.canTimeOut && !ready.includes(other));
  const givesWay = !isReady || yields || turn.length >= LONGEST_TURN || (polls && turn.includes(site));
  const own = isReady || wait?.canTimeOut ? [self] : [];
  const candidates = givesWay ? [...ready, ...timed, ...own] : isSettled ? own : [self, ...ready, ...timed];
  if (candidates.length === 0) return deadlock(call, wait);

  const chosen = choose(call, candidates);
  update(state, { turn: givesWay || chosen !== self ? [] : [...turn, site], isSettled: false });
  if (chosen === self) return next(call);
  return call.transfer(() => {
    if (!self.isDone) {
      new Continuation(site, next, call.args).push(state);
      updateThread(state, { paused: { frame: state.frame, site, wait } });
    }
    RUNNING.set(state, chosen.id);
    updateThread(state, { paused: undefined });
    state.frame = chosen.paused!.frame.copy();
  });
}

/** The first candidate is the usual one. */
function choose(call: Call, [usual, ...others]: Thread[]): Thread {
  if (others.length === 0) return usual;
  const { state, site } = call;
  const { machine, inputs } = state;
  const { choices, choicesAt, departures } = SCHEDULE.get(state);
  const earlier = choicesAt.get(site) ?? 0;
  if (departures === MOST_DEPARTURES || earlier === MOST_CHOICES_AT_SITE) {
    const reason =
      departures === MOST_DEPARTURES
        ? `schedules with more than ${MOST_DEPARTURES} forced thread switches were left out`
        : `thread switches were tried only the first ${MOST_CHOICES_AT_SITE} times at one place`;
    if (!machine.options.isConcrete) machine.limit(site, reason);
    return usual;
  }
  const input = machine.input(state, { name: `schedule[${choices}]`, type: C_INT, role: 'value', openBytes: 1 });
  const chosen = others.find(({ id }) => call.decide(equal(32, countOf(input, 32), id)));
  // A witness lists only the departures: an input that it leaves out is zero, which is no thread.
  if (!chosen) state.inputs = inputs;
  update(state, {
    choices: choices + 1,
    choicesAt: new Map(choicesAt).set(site, earlier + 1),
    departures: departures + (chosen ? 1 : 0),
  });
  return chosen ?? usual;
}

function deadlock(call: Call, own: Wait | undefined): never {
  const { state } = call;
  const stuck = threadsOf(state)
    .filter(({ isDone }) => !isDone)
    .map((thread) => ({ thread, ...(thread.paused ?? { frame: state.frame, site: call.site, wait: own }) }));
  const causes = stuck.filter(({ wait }) => !wait!.isJoin);
  const told = causes.length > 0 ? causes : stuck;
  const waits = told.map(({ thread, site, wait }) => {
    const where = told.length > 1 ? `at line ${site.location?.line} ` : '';
    return `${labelOf(thread)} waits ${where}${wait!.describe(state)}`;
  });
  const describe = (): string => `No thread can go on: ${waits.join('; ')}`;
  const { frame, site: at } = told.at(-1)!;
  const stack = framesFrom(frame).map(({ site }) => site);
  return call.fail({ kind: 'deadlock', terms: [], describe, at, stack });
}
