import type { Concrete } from '../expr/concrete';
import { evaluate } from '../expr/evaluate';
import { type Int, type Term, variable } from '../expr/term';
import type { Location } from '../ir/debug-info';
import { Constraints, Variables } from '../solver/constraints';
import type { Patience, Rung } from '../solver/query';
import { Solver, type Split } from '../solver/solver';
import { InputError } from '../support/errors';
import type { Fault } from './fault';
import type { Image } from './image';
import type { Input, InputSpec, InputValues } from './input';
import type { Site } from './routine';
import { type Decision, type Ending, Frame, type Runnable, State } from './state';

/** Something that kept a run from being complete. */
export interface Limit {
  reason: string;
  location: Location | undefined;
}

/** Makes the bytes of some output, given a value for each term in it. */
export type Render = (example: (value: Int) => Concrete) => Uint8Array;

/** Whoever drives a machine. It owns the paths: the machine only runs the one that it is given. */
export interface Driver extends Patience {
  /** A new path, ready to run. */
  forked(state: State): void;
  ended(state: State): void;
  limited(limit: Limit): void;
  /** A tolerated fault ends a copy of the path, passed to `warned`, and the path itself goes on. */
  tolerates?(fault: Fault, site: Site): boolean;
  warned?(state: State): void;
  ignoresLeaks?: boolean;
  /** Takes the program's output as it is written. */
  wrote?(state: State, descriptor: number, render: Render): void;
}

export interface InputOptions {
  /** The most bytes that a string, a buffer or a stream holds. */
  capacity: number;
  /** The most arguments that `main` gets. By default it follows the capacity. */
  argumentCount?: number;
  /** Whether each allocation may fail. */
  mayRunOutOfMemory?: boolean;
  values?: InputValues;
  /** Whether `values` are the input itself, and not just the first model of it. */
  isConcrete?: boolean;
}

/** Thrown to leave generated code at once. Made once, since a stack trace would be wasted. */
const INTERRUPT = new Error('The path ended, or the run did');

/** The fuel that work in the solver costs, so that a slice of fuel is also a bounded time. */
const WIDE_SPLIT_COST = 100;
const QUERY_COST = 2000;
/** One step that goes this far past its fuel is abandoned if the run is over. */
const OVERDRAFT = 10_000;

/** Runs the paths of one exploration, which share a solver and their inputs. */
export class Machine {
  /** Generated code counts this down, and returns at the next loop or call once it is spent. */
  fuel = 0;
  instructions = 0;
  /** Whether more input than the capacity allows could have made a difference. */
  isBounded = false;
  /** Whether stepping code returned at the start of a statement. */
  hasStopped = false;
  readonly solver: Solver;
  /** The sites of tolerated faults that have been reported. */
  readonly warnedAt = new Set<Site>();
  /** The inputs of all paths. */
  readonly inputs = new Map<string, Input>();
  private isRunning = false;
  private readonly variables = new Variables();

  constructor(
    readonly image: Image,
    readonly driver: Driver,
    readonly options: InputOptions,
    rungs?: Rung[],
  ) {
    this.solver = new Solver(driver, rungs);
  }

  /** A process that has yet to run `code`. */
  boot(code: Runnable): State {
    const frame = new Frame(code, [], undefined, 0);
    return new State(this, frame, this.image.newMemory(), new Constraints(this.variables), undefined, undefined, {});
  }

  /** Runs a path for about `fuel` instructions, or until it ends or stops. */
  run(state: State, fuel: number): void {
    this.fuel = fuel;
    this.hasStopped = false;
    this.isRunning = true;
    try {
      while (this.fuel > 0 && state.ending === undefined) state.frame.code.run(state, state.frame);
    } catch (error) {
      if (error !== INTERRUPT) this.abandon(state, error);
    }
    this.isRunning = false;
    this.instructions += fuel - this.fuel;
    if (state.ending !== undefined) this.driver.ended(state);
  }

  /** Whatever goes wrong on one path, the others and the findings so far are still worth having. */
  private abandon(state: State, error: unknown): void {
    // With given values there is only the one path, and a value of the wrong type is the user's to mend.
    if (error instanceof InputError && this.options.isConcrete) throw error;
    const { code, pc } = state.frame;
    const site = code.siteAt(pc);
    const reason = error instanceof InputError ? error.message : `Forklight failed on one path, with ${String(error)}`;
    this.limit(site, reason);
    state.ending = { kind: 'cut', reason, site };
  }

  /** Called by stepping code before each statement. */
  stop(frame: Frame, label: number): void {
    frame.pc = label;
    this.hasStopped = true;
    this.spend(this.fuel);
  }

  /** Takes fuel for work that is not instructions. */
  spend(fuel: number): void {
    this.fuel -= fuel;
    this.instructions -= fuel;
    if (this.isRunning && this.fuel < -OVERDRAFT && this.driver.shouldStop()) throw INTERRUPT;
  }

  split(state: State, site: Site, condition: Term): Split {
    const { solver } = this;
    const before = solver.queries;
    const split = solver.split(state.constraints, condition);
    if (solver.queries !== before) this.spend(QUERY_COST);
    else if (condition.variable < 0) this.spend(WIDE_SPLIT_COST);
    if (split.undecided && !this.driver.shouldStop())
      this.limit(site, 'the solver could not decide a condition in time');
    return split;
  }

  limit(site: Site, reason: string): void {
    this.driver.limited({ reason, location: site.location });
  }

  /** Whether the model that every path starts with, which is the given values, agrees with a decision. */
  startsWith({ condition, holds }: Decision): boolean {
    return (evaluate(condition, new Constraints(this.variables).model()) === 1) === holds;
  }

  /** Ends the running path at once. */
  end(state: State, ending: Ending): never {
    state.ending = ending;
    throw INTERRUPT;
  }

  /** The bytes of an input, which becomes part of the path's witness. */
  input(state: State, spec: InputSpec): Input {
    const key = `${spec.role} ${spec.type.size} ${spec.name}`;
    let input = this.inputs.get(key);
    if (!input) {
      const { values, isConcrete } = this.options;
      const known = values?.(spec) ?? (isConcrete ? [] : (spec.hint ?? []));
      const bytes = Array.from({ length: spec.type.size }, (_, i): Int => {
        const value = i < known.length ? known[i] : 0;
        if (isConcrete) return (value << 24) >> 24;
        return i < (spec.openBytes ?? Infinity) ? variable(this.variables.declare(value)) : 0;
      });
      this.inputs.set(key, (input = { ...spec, bytes }));
    }
    state.inputs = { item: input, rest: state.inputs };
    return input;
  }
}
