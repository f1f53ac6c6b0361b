// Finds two accesses to one place, at least one of them a write, that no synchronisation puts in order.
import { add, not } from '../../expr/build';
import { all, less } from '../../expr/compare';
import type { Concrete } from '../../expr/concrete';
import { highOf, lowOf } from '../../expr/interval';
import type { Int } from '../../expr/term';
import type { Access } from '../../exec/fault';
import type { Site } from '../../exec/routine';
import type { State } from '../../exec/state';
import type { Step } from '../../exec/step';
import { isAtomic } from '../../exec/threading';
import { calleeOf } from '../../findings/describe-memory';
import { capacityOf } from '../../memory/contents';
import { timeOf } from './clock';
import { placeName } from './names';
import { labelOf, running, threadOf, threadsOf } from './thread';
import { WorldTable } from './world-table';

/** Accesses are filed under each cell of this many bytes that they may touch. */
const CELL = 8;
/** These bound the cost of one access. Forgetting can hide a race, but never invent one. */
const MOST_CELLS = 512;
const MOST_VISITS = 32;

interface Visit {
  access: Access;
  guard: Int;
  site: Site;
  thread: number;
  time: number;
}

const VISITS = new WorldTable<readonly Visit[]>('past accesses');

export function observe(step: Step, access: Access, guard: Int): void {
  const { state, site } = step;
  const { object } = access.pointer;
  if (threadsOf(state).length === 1 || object.kind === 'constant' || isAtomic(site.instruction)) return;
  const { id, clock } = running(state);
  const visit: Visit = { access, guard, site, thread: id, time: timeOf(clock, id) };
  const [first, last] = cellsOf(access);
  for (let cell = first; cell <= last; cell++) {
    const past = VISITS.get(state, cell) ?? [];
    for (const other of past) {
      const conflicts = other.access.pointer.object === object && (access.isWrite || other.access.isWrite);
      if (conflicts && other.time > timeOf(clock, other.thread)) requireApart(step, visit, other);
    }
    const repeated = past.find((other) => isRepeat(visit, other));
    if (repeated?.time === visit.time) continue;
    VISITS.set(state, cell, [...past.filter((other) => other !== repeated).slice(1 - MOST_VISITS), visit]);
  }
}

function cellsOf({ pointer: { object, offset }, size }: Access): [number, number] {
  const most = (value: Int): number => (lowOf(value) < 0 ? Infinity : highOf(value));
  const first = Math.floor((object.address + Math.max(lowOf(offset), 0)) / CELL);
  const end = object.address + Math.min(most(offset) + most(size), capacityOf(object));
  return [first, Math.min(Math.ceil(end / CELL), first + MOST_CELLS) - 1];
}

function isRepeat({ access: a, thread, guard }: Visit, other: Visit): boolean {
  const b = other.access;
  const isSamePlace = a.pointer.object === b.pointer.object && a.pointer.offset === b.pointer.offset;
  return (
    thread === other.thread && guard === other.guard && a.isWrite === b.isWrite && a.size === b.size && isSamePlace
  );
}

function requireApart(step: Step, visit: Visit, other: Visit): void {
  const { width, state } = step;
  const reaches = ({ access, guard }: Visit, { access: { pointer } }: Visit): Int =>
    all([
      guard,
      less(width, 0, access.size, false),
      less(width, pointer.offset, add(width, access.pointer.offset, access.size), false),
    ]);
  step.require(not(all([reaches(visit, other), reaches(other, visit)])), {
    kind: 'data-race',
    terms: [visit, other].flatMap(({ access }) => [access.pointer.offset, access.size]),
    describe: (example) => describeRace(state, visit, other, example),
  });
}

function describeRace(state: State, visit: Visit, other: Visit, example: (value: Int) => Concrete): string {
  const { site, access } = visit;
  const { op } = site.instruction;
  const size = Number(example(access.size));
  const operand = op === 'call' ? access.argument : op === 'store' ? 1 : 0;
  const name = placeName(
    access.pointer.object,
    Number(example(access.pointer.offset)),
    ({ type }) => type.size <= size || op === 'call',
    site,
    op === 'call' && operand !== undefined ? operand + 1 : operand,
    size,
  );
  const verb = ({ access: { isWrite } }: Visit): string => (isWrite ? 'writes' : 'reads');
  const who = ({ thread }: Visit): string => labelOf(threadOf(state, thread));
  const callee = calleeOf(site);
  const action = callee ? `${callee} ${verb(visit)}` : access.isWrite ? 'Writes' : 'Reads';
  const rival = `${who(other)} ${verb(other)} it at line ${other.site.location?.line}`;
  return `${action} ${name} in ${who(visit)} while ${rival}, and nothing orders the two`;
}
