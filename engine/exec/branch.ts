import { not } from '../expr/build';
import { any, equal } from '../expr/compare';
import type { Concrete } from '../expr/concrete';
import type { Int, Term } from '../expr/term';
import { laneOf } from '../ir/types';
import { toInt, type Value } from '../memory/value';
import type { Side } from '../solver/solver';
import type { Site } from './routine';
import { Decision, type State } from './state';
import { Step, take } from './step';

function forkTo(state: State, site: Site, side: Side, condition: Term, holds: boolean, target: number): void {
  const fork = state.fork();
  fork.frame.pc = site.targets[target];
  take(fork, side, new Decision(state.decisions, 'branch', site, condition, holds, target));
  state.machine.driver.forked(fork);
}

/** Branches on a symbolic condition, and returns the label to go on at. The path follows its own model. */
export function branch(state: State, site: Site, value: Term): number {
  const condition = value.unset ? new Step(state, site).defined(value, 'branch') : value;
  if (typeof condition !== 'object') return site.targets[condition === 0 ? 1 : 0];
  const { whenTrue, whenFalse, expected, undecided } = state.machine.split(state, site, condition);
  const target = expected ? 0 : 1;
  const other = expected ? whenFalse : whenTrue;
  if (other !== undefined) forkTo(state, site, other, condition, !expected, 1 - target);
  if (other !== undefined || undecided) {
    take(
      state,
      expected ? whenTrue : whenFalse,
      new Decision(state.decisions, 'branch', site, condition, expected, target),
    );
  }
  return site.targets[target];
}

interface Choice {
  target: number;
  condition: Int;
}

const MOST_REMEMBERED = 4096;

/** Compiles a `switch` or an `indirectbr`. It forks once for each distinct target that the value can reach. */
export function multiwayBranch(site: Site): (state: State, value: Value) => number {
  const { routine, instruction, targets } = site;
  const width = laneOf(instruction.operands[0].type).bits;
  const isSwitch = instruction.op === 'switch';
  const cases = new Map<Concrete, number>();
  instruction.labels.forEach((label, i) => {
    if (isSwitch && i === 0) return;
    const value = isSwitch
      ? routine.constant(instruction.operands[i])
      : routine.image.labelAddress(routine.symbol, label);
    cases.set(toInt(width, value) as Concrete, targets.indexOf(targets[i]));
  });

  const remembered = new Map<Term, Choice[]>();
  const choicesOf = (value: Term): Choice[] => {
    const tests = new Map<number, Int[]>();
    for (const [constant, target] of cases) {
      if (target !== 0) tests.set(target, [...(tests.get(target) ?? []), equal(width, value, constant)]);
    }
    const choices = [...tests].map(([target, each]) => ({ target, condition: any(each) }));
    choices.push({ target: 0, condition: not(any(choices.map(({ condition }) => condition))) });
    if (remembered.size === MOST_REMEMBERED) remembered.clear();
    remembered.set(value, choices);
    return choices;
  };

  return (state, given) => {
    let value = toInt(width, given);
    if (typeof value === 'object' && value.unset) value = new Step(state, site).defined(value, 'branch');
    if (typeof value !== 'object') return targets[cases.get(value) ?? 0];
    return targets[forkAmong(state, site, remembered.get(value) ?? choicesOf(value))];
  };
}

/** The choices exclude each other and cover every input. Returns the target that the path's model takes. */
function forkAmong(state: State, site: Site, choices: Choice[]): number {
  let own = choices[0];
  let ownSide: Side;
  for (const choice of choices) {
    const { condition, target } = choice;
    if (condition === 1) return target;
    if (typeof condition !== 'object') continue;
    const { whenTrue, expected } = state.machine.split(state, site, condition);
    if (expected) {
      own = choice;
      ownSide = whenTrue;
    } else if (whenTrue !== undefined) forkTo(state, site, whenTrue, condition, true, target);
  }
  if (ownSide!.length > 0) {
    take(state, ownSide, new Decision(state.decisions, 'branch', site, own.condition as Term, true, own.target));
  }
  return own.target;
}

export function reachUnreachable(state: State, site: Site): void {
  new Step(state, site).fail({ kind: 'unreachable' });
}
