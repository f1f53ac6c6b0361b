// The clocks. They never go back, and a run lasts at most a quarter of an hour by them, apart from its sleep.
import { add, binary, ite, multiply, resize } from '../../expr/build';
import { atMost, equal, less } from '../../expr/compare';
import { Op } from '../../expr/op';
import type { Int } from '../../expr/term';
import { at } from '../../exec/access';
import type { Call, Model } from '../../exec/call';
import { WorldEntry } from '../../exec/state';
import type { Value } from '../../memory/value';
import { EINVAL, failWith } from '../errno';
import { giveWay } from '../threads/lifetime';
import { isSymbolic, platformOf, resultWithin } from './outside';

/** From September 2020 to July 2036, which leaves a 32-bit `time_t` room for a year more. */
const EARLIEST = 1_600_000_000;
const LATEST = 2_100_000_000;
/** In seconds. As microseconds it still fits in an `int`. */
const LONGEST_RUN = 900;
const LONGEST_WAIT = 86_400;
const MILLION = 1_000_000;
/** After so many readings a clock just ticks, so that a loop that waits for it ends. */
const MOST_SYMBOLIC = 16;
const TICK = 10_000;

interface Reading {
  seconds: Int;
  microseconds: Int;
}

const WALL = new WorldEntry<Reading & { count: number; deadline?: Int }>('wall clock', {
  seconds: EARLIEST,
  microseconds: 0,
  count: 0,
});
const PROCESSOR = new WorldEntry<{ ticks: Int; count: number }>('processor clock', { ticks: 0, count: 0 });

function isFree(call: Call, count: number): boolean {
  if (!isSymbolic(call)) return false;
  if (count >= MOST_SYMBOLIC)
    call.state.machine.limit(call.site, `only the first ${MOST_SYMBOLIC} readings of a clock were symbolic`);
  return count < MOST_SYMBOLIC;
}

function later({ seconds, microseconds }: Reading, by: Reading): Reading {
  const sum = add(32, microseconds, by.microseconds);
  const carries = atMost(32, MILLION, sum, false);
  return {
    seconds: add(32, add(32, seconds, by.seconds), resize(carries, 1, 32, false)),
    microseconds: ite(32, carries, add(32, sum, -MILLION), sum),
  };
}

function readWall(call: Call, isFine: boolean): Reading {
  const last = WALL.get(call.state);
  let now: Reading;
  if (isFree(call, last.count)) {
    const seconds = resultWithin(call, 'time()', last.seconds, LATEST);
    if (last.deadline !== undefined) call.assume(atMost(32, seconds, last.deadline, false));
    const least = ite(32, equal(32, last.seconds, seconds), last.microseconds, 0);
    now = { seconds, microseconds: isFine ? resultWithin(call, 'microseconds', least, MILLION - 1) : least };
  } else now = later(last, isFine ? { seconds: 0, microseconds: TICK } : { seconds: 1, microseconds: 0 });
  WALL.set(call.state, { ...now, count: last.count + 1, deadline: last.deadline ?? add(32, now.seconds, LONGEST_RUN) });
  return now;
}

/** Waiting takes no time, but the clock shows it. */
function wait(call: Call, asked: Int, microseconds: Int): Value {
  const last = WALL.get(call.state);
  const seconds = ite(32, less(32, asked, LONGEST_WAIT, false), asked, LONGEST_WAIT);
  const deadline = last.deadline && add(32, add(32, last.deadline, seconds), 1);
  WALL.set(call.state, { ...later(last, { seconds, microseconds }), count: last.count, deadline });
  return giveWay(call);
}

/** The width of `time_t`. */
export const timeBits = (call: Call): number =>
  platformOf(call) === 'linux' && /linux/.test(call.state.machine.image.layout.triple) ? call.width : 64;

/** Fills a `timeval` or a `timespec`, whose fraction counts so many units in a microsecond. */
function storeReading(
  call: Call,
  argument: number,
  units: number,
  fractionBits = call.state.machine.image.layout.long.bits,
  secondBits = timeBits(call),
): void {
  const { layout } = call.state.machine.image;
  const target = call.pin(call.scalar(argument), argument);
  const { seconds, microseconds } = readWall(call, true);
  call.store(target, layout.int(secondBits), resize(seconds, 32, secondBits, false), argument);
  const fraction = resize(multiply(32, microseconds, units), 32, fractionBits, false);
  call.store(at(call, target, secondBits / 8), layout.int(fractionBits), fraction, argument);
}

export const clockModels: Record<string, Model> = {
  time: (call) => {
    const { type } = call.site.instruction;
    const bits = type.kind === 'int' ? type.bits : timeBits(call);
    const seconds = resize(readWall(call, false).seconds, 32, bits, false);
    if (call.args.length > 0 && !call.isNull(0))
      call.store(call.scalar(0), call.state.machine.image.layout.int(bits), seconds, 0);
    return seconds;
  },
  clock: (call) => {
    const { ticks: last, count } = PROCESSOR.get(call.state);
    const perSecond = platformOf(call) === 'windows' ? 1000 : MILLION;
    const ticks = isFree(call, count)
      ? resultWithin(call, 'clock()', last, LONGEST_RUN * perSecond)
      : add(32, last, perSecond / 100);
    PROCESSOR.set(call.state, { ticks, count: count + 1 });
    return resize(ticks, 32, call.state.machine.image.layout.long.bits, false);
  },
  gettimeofday: (call) => {
    if (!call.isNull(0))
      storeReading(
        call,
        0,
        1,
        platformOf(call) === 'linux' ? call.width : 32,
        call.state.machine.image.layout.long.bits,
      );
    return 0;
  },
  clock_gettime: (call) => (call.int(0), storeReading(call, 1, 1000), 0),
  sleep: (call) => wait(call, call.int(0), 0),
  usleep: (call) => wait(call, binary(Op.UDiv, 32, call.int(0), MILLION), binary(Op.URem, 32, call.int(0), MILLION)),
  nanosleep: (call) => {
    const start = call.pin(call.scalar(0), 0);
    const [seconds, nanoseconds] = [0, timeBits(call) / 8].map((offset) =>
      call.defined(
        call.load(at(call, start, offset), call.state.machine.image.layout.int(32), 0) as Int,
        'argument',
        0,
      ),
    );
    if (!call.decide(less(32, nanoseconds, 1000 * MILLION, false))) return failWith(call, EINVAL);
    return wait(call, seconds, binary(Op.UDiv, 32, nanoseconds, 1000));
  },
  timespec_get: (call) => (storeReading(call, 0, 1000), call.int(1)),
};
