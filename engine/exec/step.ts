import { not } from '../expr/build';
import { atMost, equal } from '../expr/compare';
import type { Concrete } from '../expr/concrete';
import { evaluate } from '../expr/evaluate';
import { Op } from '../expr/op';
import { rebuild } from '../expr/rebuild';
import { hasUnset, type Int, type Term } from '../expr/term';
import { dependsOnUnset, withFiller } from '../expr/unset';
import { MemoryView, type OffsetOracle } from '../memory/view';
import { reduce } from '../solver/reduce';
import type { Side } from '../solver/solver';
import type { Fault, Use } from './fault';
import type { Site } from './routine';
import { Decision, type State } from './state';

/** In instructions. A model that reads a long string must use up its turn as a loop would. */
const SIMPLIFY_COST = 20;

/** Puts a path on one side of a split. */
export function take(state: State, side: Side, decision: Decision): void {
  state.constraints.adopt(side!);
  state.decisions = decision;
}

/** One instruction in progress on one path, with all that it may ask of the solver. */
export class Step implements OffsetOracle {
  constructor(
    readonly state: State,
    readonly site: Site,
  ) {}

  /** The width of pointers and sizes. */
  get width(): number {
    return this.state.machine.image.layout.pointer.bits;
  }

  get view(): MemoryView {
    return new MemoryView(this.state.memory, this.width, this);
  }

  /** Sets a fork of the path to do this step again from its start. */
  protected rewind(fork: State): void {
    fork.frame.pc = this.site.routine.labelOf(this.site);
  }

  /**
   * Whether the condition holds. Where it can go both ways, the other way becomes a path that does this step
   * again and finds the condition settled. So a step must decide everything before it changes anything.
   */
  decide(condition: Int): boolean {
    if (typeof condition !== 'object') return condition !== 0;
    const { state, site } = this;
    const { whenTrue, whenFalse, expected, undecided } = state.machine.split(state, site, condition);
    const record = (holds: boolean): Decision => new Decision(state.decisions, 'choice', site, condition, holds, 0);
    if (whenTrue && whenFalse) {
      const fork = state.fork();
      take(fork, expected ? whenFalse : whenTrue, record(!expected));
      this.rewind(fork);
      state.machine.driver.forked(fork);
    } else if (!undecided) return expected;
    take(state, expected ? whenTrue : whenFalse, record(expected));
    return expected;
  }

  /** A known value for a term. Each other value that it can have becomes a path of its own. */
  concretize(given: Int): Concrete {
    const value = this.followChoices(given);
    if (typeof value !== 'object') return value;
    const example = this.example(value);
    this.decide(equal(value.width, value, example));
    return example;
  }

  /** Decides a chain of choices, such as a string's length, link by link. Ruling out values would tie all its bytes together. */
  private followChoices(value: Int): Int {
    while (typeof value === 'object' && value.op === Op.Ite) value = this.decide(value.a) ? value.b : value.c;
    if (
      typeof value !== 'object' ||
      ![Op.Add, Op.ZExt, Op.SExt, Op.Extract].includes(value.op) ||
      typeof value.b === 'object'
    )
      return value;
    return rebuild(value, this.followChoices(value.a), value.b, value.c);
  }

  /** The value under the path's current model. */
  example(value: Int): Concrete {
    return evaluate(value, this.state.constraints.model());
  }

  /** Whether some input on this path makes the condition true. */
  may(condition: Int): boolean {
    if (typeof condition !== 'object') return condition !== 0;
    const { whenTrue, undecided } = this.state.machine.split(this.state, this.site, condition);
    return whenTrue !== undefined || undecided;
  }

  /** Narrows the path to the inputs that meet the condition, if there are any, and says whether there are. */
  tryAssume(condition: Int): boolean {
    if (typeof condition !== 'object') return condition !== 0;
    const { state, site } = this;
    const { whenTrue } = state.machine.split(state, site, condition);
    if (whenTrue?.length) take(state, whenTrue, new Decision(state.decisions, 'assumption', site, condition, true, 0));
    return whenTrue !== undefined;
  }

  assume(condition: Int): void {
    if (!this.tryAssume(condition)) this.state.machine.end(this.state, { kind: 'excluded' });
  }

  /** Reports the fault for the inputs that break the condition, and carries on with those that keep it. */
  require(condition: Int, fault: Fault): void {
    if (condition === 1) return;
    const { state, site } = this;
    const { machine } = state;
    const isTolerated = machine.driver.tolerates?.(fault, site) ?? false;
    if (isTolerated && machine.warnedAt.has(site)) return;
    const split = typeof condition === 'object' ? machine.split(state, site, condition) : undefined;
    const isCertain = !split || (!split.whenTrue && !split.undecided);
    if (isCertain && !isTolerated) this.fail(fault);
    const record = (holds: boolean): Decision =>
      new Decision(state.decisions, 'check', site, condition as Term, holds, 0);

    if (!split || split.whenFalse) {
      const failing = split?.whenTrue || isTolerated ? state.fork() : state;
      if (!isCertain) take(failing, split.whenFalse, record(false));
      if (failing === state) machine.end(state, { kind: 'fault', fault, site, isCertain });
      failing.ending = { kind: 'fault', fault, site, isCertain };
      if (isTolerated) {
        machine.warnedAt.add(site);
        return machine.driver.warned?.(failing);
      }
      machine.driver.ended(failing);
    }
    if (split!.whenTrue!.length > 0 && !isTolerated) take(state, split!.whenTrue, record(true));
  }

  fail(fault: Fault): never {
    return this.state.machine.end(this.state, { kind: 'fault', fault, site: this.site, isCertain: true });
  }

  /** Ends the path at something that the engine cannot follow. */
  cut(reason: string): never {
    const { state, site } = this;
    state.machine.limit(site, reason);
    return state.machine.end(state, { kind: 'cut', reason, site });
  }

  /** The value, after checking that none of its bits is unset. */
  defined(value: Int, use: Use, argument?: number): Int {
    if (!hasUnset(value)) return value;
    const term = value as Term;
    this.require(not(dependsOnUnset(term)), { kind: 'uninitialized-read', value: term, use, argument });
    return withFiller(term);
  }

  simplify(value: Int): Int {
    if (typeof value !== 'object') return value;
    this.state.machine.spend(SIMPLIFY_COST);
    return reduce(this.state.constraints, value);
  }

  /** The least and the greatest value of a term on this path, given that it lies from `low` to `high`. */
  range(value: Term, low: number, high: number): [number, number] {
    const example = Number(this.example(value));
    const search = (inside: number, outside: number, reaches: (bound: number) => Int): number => {
      while (Math.abs(outside - inside) > 1) {
        const middle = Math.floor((inside + outside) / 2);
        if (this.may(reaches(middle))) inside = middle;
        else outside = middle;
      }
      return inside;
    };
    return [
      search(example, low - 1, (bound) => atMost(value.width, value, bound, true)),
      search(example, high + 1, (bound) => atMost(value.width, bound, value, true)),
    ];
  }
}
