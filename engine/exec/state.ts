import type { Int, Term } from '../expr/term';
import type { Memory } from '../memory/memory';
import type { MemoryObject } from '../memory/object';
import type { Value } from '../memory/value';
import type { Constraints } from '../solver/constraints';
import type { List } from '../support/list';
import type { Fault } from './fault';
import type { Input } from './input';
import type { Machine } from './machine';
import type { Site } from './routine';
import type { VariadicArguments } from './variadic';

/** What a frame runs: a function of the program, or the rest of a library function. */
export interface Runnable {
  /** Runs until the top frame changes, the path ends or the machine's fuel is spent. */
  run(state: State, frame: Frame): void;
  siteAt(label: number): Site;
}

export class Frame {
  pc = 0;
  /** Whether another path's stack also holds it. It is then copied before it runs again. */
  isShared = false;
  /** Its variables that live in memory. */
  objects: List<MemoryObject> = undefined;
  variadic: VariadicArguments | undefined = undefined;

  constructor(
    readonly code: Runnable,
    readonly slots: Value[],
    readonly caller: Frame | undefined,
    /** The bytes of native stack in use, this frame's included. */
    public stackBytes: number,
  ) {}

  copy(): Frame {
    const copy = new Frame(this.code, this.slots.slice(), this.caller, this.stackBytes);
    copy.pc = this.pc;
    copy.objects = this.objects;
    copy.variadic = this.variadic;
    if (this.caller !== undefined) this.caller.isShared = true;
    return copy;
  }
}

/** A point where a path narrowed its inputs. */
export class Decision {
  /** How many times in a row the path has now decided its site this way, once a search has counted. */
  streak = 0;

  constructor(
    readonly previous: Decision | undefined,
    /** A branch of the program, a choice in a library function, a check that passed, or an assumption. */
    readonly kind: 'branch' | 'choice' | 'check' | 'assumption',
    readonly site: Site,
    readonly condition: Term,
    readonly holds: boolean,
    /** For a branch, the index of the target taken. */
    readonly target: number,
  ) {}
}

export type Ending =
  | { kind: 'exit'; status: Int }
  /** It is certain if no input at that point could have avoided it. */
  | { kind: 'fault'; fault: Fault; site: Site; isCertain: boolean }
  /** An assumption that cannot hold. The path does not count. */
  | { kind: 'excluded' }
  /** Something that the engine cannot follow, which the machine lists among its limits. */
  | { kind: 'cut'; reason: string; site: Site };

/** The library's state on one path: streams, handlers, output. It is replaced whole, never changed. */
export type World = Readonly<Record<string, unknown>>;

/** One entry of a `World`. */
export class WorldEntry<T> {
  constructor(
    private readonly key: string,
    private readonly initial: T,
  ) {}

  get(state: State): T {
    return (state.world[this.key] as T | undefined) ?? this.initial;
  }

  set(state: State, value: T): void {
    state.world = { ...state.world, [this.key]: value };
  }
}

/** One path: a whole process, and what it has assumed of its input. */
export class State {
  /** What the last call returned. */
  result: Value = 0;
  ending: Ending | undefined = undefined;
  /** Whether it entered a block that no path had, since it forked. */
  coversNew = false;

  constructor(
    readonly machine: Machine,
    public frame: Frame,
    readonly memory: Memory,
    readonly constraints: Constraints,
    public decisions: Decision | undefined,
    public inputs: List<Input>,
    public world: World,
  ) {}

  /** A copy that shares everything but the top frame. */
  fork(): State {
    const { machine, frame, memory, constraints, decisions, inputs, world } = this;
    return new State(machine, frame.copy(), memory.fork(), constraints.fork(), decisions, inputs, world);
  }

  /** The decisions, oldest first. */
  path(): Decision[] {
    const path: Decision[] = [];
    for (let decision = this.decisions; decision; decision = decision.previous) path.push(decision);
    return path.reverse();
  }
}
