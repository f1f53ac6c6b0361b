import type { Image } from '../exec/image';
import { type Driver, type InputOptions, Machine } from '../exec/machine';
import type { State } from '../exec/state';
import { start } from '../inputs/start';
import type { FunctionSymbol } from '../ir/module';
import { Frontier } from './frontier';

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

  constructor(
    image: Image,
    private readonly options: ExplorerOptions,
    driver: Omit<Driver, 'forked'>,
  ) {
    const forked = (state: State): void => {
      this.stack.push(state);
      if (!options.isDepthFirst) this.machine.spend(FORK_COST);
    };
    this.machine = new Machine(image, { ...driver, forked }, options);
    this.stack.push(start(this.machine, options.entry, options.commandLine));
  }

  get isDone(): boolean {
    return this.stack.length === 0 && this.frontier.size === 0;
  }

  waiting(): State[] {
    return [...this.stack, ...this.frontier.all()];
  }

  turn(): void {
    const { machine, stack, frontier } = this;
    for (let fuel = TURN; fuel > 0; fuel = machine.fuel) {
      const state = stack.pop() ?? frontier.take();
      if (state === undefined) return;
      machine.run((this.current = state), fuel);
      if (state.ending === undefined) stack.push(state);
    }
    if (this.options.isDepthFirst || frontier.size > MOST_WAITING) return;
    for (const state of stack.splice(0)) frontier.add(state);
  }
}
