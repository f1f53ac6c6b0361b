import { resize } from '../expr/build';
import { equal, notEqual } from '../expr/compare';
import type { Concrete } from '../expr/concrete';
import { type Int, unset } from '../expr/term';
import type { Type } from '../ir/types';
import type { MemoryObject } from '../memory/object';
import { isInt, Pointer, type Scalar, toInt, type Value } from '../memory/value';
import { accessSize, isNull, reach, read, resolve, write } from './access';
import { adapt } from './bits';
import { call, Continuation, enter } from './calls';
import { CodeOrigin } from './image';
import type { Site } from './routine';
import type { State, World } from './state';
import { Step } from './step';

/**
 * A library function, written as straight-line code. Where it must branch on input it calls `decide`, and the
 * other side runs it again from the start. Its stores therefore wait until it returns, and it cannot read
 * them back.
 */
export type Model = (call: Call) => Value;

/** A model's view of the call that it serves. */
export class Call extends Step {
  private readonly worldAtEntry: World;
  private readonly inputsAtEntry: State['inputs'];
  private effects: (() => void)[] | undefined = undefined;
  private isOver = true;
  /** The block that it has allocated. A fork allocates its own, and must not seem to leak this one. */
  block: MemoryObject | undefined = undefined;

  constructor(
    state: State,
    site: Site,
    private readonly model: Model,
    readonly args: readonly Value[],
  ) {
    super(state, site);
    this.worldAtEntry = state.world;
    this.inputsAtEntry = state.inputs;
  }

  /** Returns true if the result is in the state, and false if the model called into the program or ended it. */
  run(): boolean {
    const result = this.model(this);
    if (this.effects) for (const effect of this.effects) effect();
    if (this.state.ending) return false;
    if (this.isOver) this.state.result = adapt(result, this.site.instruction.type);
    return this.isOver;
  }

  protected override rewind(fork: State): void {
    if (this.block) fork.memory.release(this.block);
    fork.world = this.worldAtEntry;
    fork.inputs = this.inputsAtEntry;
    new Continuation(this.site, this.model, this.args).push(fork);
  }

  /** Makes a change once the model has returned. */
  later(effect: () => void): void {
    (this.effects ??= []).push(effect);
  }

  /** Calls a function of the program, and then `next` with its result as the one argument. Return this. */
  invoke(callee: Value, args: Value[], next: Model): Value {
    const pointer = resolve(this, callee);
    const { origin } = pointer.object;
    if (!(origin instanceof CodeOrigin) || pointer.offset !== 0) return this.fail({ kind: 'invalid-call', pointer });
    const target = origin.target();
    const { state, site } = this;
    return this.invokeWith(
      () => (typeof target === 'function' ? call(state, site, pointer, args) : enter(state, site, target, args)),
      next,
    );
  }

  /** Like `invoke`, where `start` pushes the callee's frame. */
  invokeWith(start: () => void, next: Model): Value {
    return this.transfer(() => {
      new Continuation(this.site, next).push(this.state);
      start();
    });
  }

  /** Goes on wherever `move` leaves the stack, in place of returning to the caller. Return this. */
  transfer(move: () => void): Value {
    this.isOver = false;
    this.later(move);
    return 0;
  }

  /** Whether the program looks at what the call returns. */
  get isResultUsed(): boolean {
    return this.site.routine.plan.usesOf(this.site.instruction.result).length > 0;
  }

  scalar(index: number): Scalar {
    return index < this.args.length ? (this.args[index] as Scalar) : unset(this.width);
  }

  /** An integer argument, checked to be set. */
  int(index: number, width = 32): Int {
    const value = this.scalar(index);
    const int = this.defined(isInt(value) ? value : toInt(this.width, value), 'argument', index);
    return resize(int, typeof int === 'object' ? int.width : 128, width, true);
  }

  size(index: number): Int {
    return this.int(index, this.width);
  }

  /** One value for what no solver can follow. If it could have had another, the run says so. */
  fix(value: Int, reason: string): Concrete {
    if (typeof value !== 'object') return value;
    const example = this.example(value);
    if (this.may(notEqual(value.width, value, example))) this.state.machine.limit(this.site, reason);
    this.assume(equal(value.width, value, example));
    return example;
  }

  /** Whether a pointer argument is null, forking if it can be either. */
  isNull(index: number): boolean {
    return this.decide(this.defined(isNull(this.width, this.scalar(index)), 'argument', index));
  }

  /** A pointer at a known offset in a known object, forking for each that it can be. */
  pin(value: Value, argument?: number): Pointer {
    const pointer = resolve(this, value, argument);
    if (typeof pointer.offset !== 'object') return pointer;
    // Without this check first, an offset that can be anything would fork without end.
    reach(this, pointer, 0, false, argument);
    return new Pointer(pointer.object, this.concretize(pointer.offset));
  }

  load(pointer: Value, type: Type, argument?: number): Value {
    return read(this, reach(this, pointer, accessSize(type), false, argument), type);
  }

  store(pointer: Value, type: Type, value: Value, argument?: number): void {
    const target = reach(this, pointer, accessSize(type), true, argument);
    this.later(() => write(this, target, type, value));
  }
}
