import type { Image } from '../exec/image';
import { type Driver, type InputOptions, Machine } from '../exec/machine';
import type { State } from '../exec/state';
import { start } from '../inputs/start';
import type { FunctionSymbol } from '../ir/module';
import { Frontier } from './frontier';
import { Records } from './records';

export interface ExplorerOptions extends InputOptions {
  entry: FunctionSymbol;
  /** Fixed arguments for the entry, its name first. */
  commandLine?: readonly string[];
  /** Depth-first search is the quickest way through every path, and the worst if they never end. */
  isDepthFirst?: boolean;
}

/** The instructions in one turn. */
const TURN = 20_000;
/** A fork counts as this many, so that a turn among short paths also ends soon. */
const FORK_COST = 500;
/** With more paths waiting, the search finishes those it has before it makes more. */
const MOST_WAITING = 50_000;

/** Explores the paths from one entry, a turn at a time. */
export class Explorer {
  readonly machine: Machine;
  /** The path that ran last. */
  current: State | undefined;
  /** The forks of this turn, which run newest first. */
  private readonly stack: State[] = [];
  private readonly frontier = new Frontier();
  private readonly records = new Records();
  /** The forks that set a record. They get every other turn, oldest first. */
  private readonly promising: State[] = [];
  private turns = 0;

  constructor(
    image: Image,
    private readonly options: ExplorerOptions,
    driver: Omit<Driver, 'forked'>,
  ) {
    const forked = (state: State): void => {
      if (options.isDepthFirst) return void this.stack.push(state);
      (this.records.isSetBy(state.decisions!) ? this.promising : this.stack).push(state);
      this.machine.spend(FORK_COST);
    };
    this.machine = new Machine(image, { ...driver, forked }, options);
    this.stack.push(start(this.machine, options.entry, options.commandLine));
  }

  get isDone(): boolean {
    return this.stack.length + this.promising.length === 0 && this.frontier.size === 0;
  }

  waiting(): State[] {
    return [...this.stack, ...this.promising, ...this.frontier.all()];
  }

  turn(): void {
    const { machine, stack, frontier, promising } = this;
    const favoursRecords = this.turns++ % 2 === 1;
    for (let fuel = TURN; fuel > 0; fuel = machine.fuel) {
      const state =
        (favoursRecords ? promising.shift() : undefined) ?? stack.pop() ?? frontier.take() ?? promising.shift();
      if (state === undefined) return;
      // A path that gets its turn at all gets enough of it to reach its next fork.
      machine.run((this.current = state), Math.max(fuel, TURN / 10));
      if (state.ending === undefined) stack.push(state);
    }
    if (this.options.isDepthFirst || frontier.size > MOST_WAITING) return;
    for (const state of stack.splice(0)) frontier.add(state);
  }
}
