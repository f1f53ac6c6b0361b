import type { Image } from '../exec/image';
import type { Driver } from '../exec/machine';
import type { Site } from '../exec/routine';
import type { State } from '../exec/state';
import { stackOf } from '../inspect/stack';
import type { Location } from '../ir/debug-info';
import { Explorer, type ExplorerOptions } from './explorer';
import { largestSize } from './sizes';

/** The bytes that strings, buffers and streams may hold, in each round. The last two clear 1 KB and 4 KB buffers. */
const CAPACITIES = [4, 16, 64, 255, 1100, 4200];
/** Larger rounds than this run only if the code mentions a size that they reach and the one before does not. */
const USUAL_CAPACITY = 255;
/** Milliseconds that a round gets before the next one joins it. */
const HEAD_START = 40;

interface Round {
  capacity: number;
  explorer: Explorer;
  time: number;
  paths: number;
}

/** Explores one entry with inputs that grow. Rounds share the time, since a small one may never finish. */
export class Rounds {
  /** The capacity up to which every path has been explored. Infinite if no path cared about it. */
  exploredUpTo: number | undefined = undefined;
  time = 0;
  private finishedPaths = 0;
  private running: Round[] = [];
  private started = 0;
  /** The largest size in the code, as of when so many functions had run. */
  private sized = { routines: 0, largest: 0 };
  private readonly stops = new Map<Site, number>();

  constructor(
    private readonly image: Image,
    private readonly options: Omit<ExplorerOptions, 'capacity'>,
    private readonly driver: Omit<Driver, 'forked'>,
  ) {}

  get isDone(): boolean {
    return this.running.length === 0 && this.nextCapacity() === undefined;
  }

  /** Larger rounds repeat the paths of smaller ones, so only the round with the most counts. */
  get paths(): number {
    return Math.max(this.finishedPaths, ...this.running.map(({ paths }) => paths));
  }

  /** Where most turns ended, which is where the time went. */
  busiestPlace(): Location | undefined {
    return [...this.stops].sort(([, a], [, b]) => b - a)[0]?.[0].location;
  }

  turn(): void {
    const newest = this.running.at(-1);
    if (!newest || (newest.time > HEAD_START && newest.explorer.machine.isBounded)) this.startRound();
    const round = this.running.reduce((least, each) => (each.time < least.time ? each : least));
    const began = performance.now();
    round.explorer.turn();
    const taken = performance.now() - began;
    round.time += taken;
    this.time += taken;

    if (round.explorer.isDone) {
      this.exploredUpTo = round.explorer.machine.isBounded ? round.capacity : Infinity;
      this.finishedPaths = round.paths;
      this.running = this.running.filter(({ capacity }) => capacity > this.exploredUpTo!);
    }
    const state = round.explorer.current!;
    const site = state.ending ? state.decisions?.site : stackOf(state, 1).at(0)?.site;
    if (site) this.stops.set(site, (this.stops.get(site) ?? 0) + taken);
  }

  private nextCapacity(): number | undefined {
    const capacity = CAPACITIES.at(this.started);
    if (capacity === undefined || this.exploredUpTo === Infinity) return undefined;
    if (capacity <= USUAL_CAPACITY) return capacity;
    const { image, options } = this;
    if (this.sized.routines !== image.routines.size) {
      this.sized = { routines: image.routines.size, largest: largestSize(image, options.entry, CAPACITIES.at(-1)!) };
    }
    return this.sized.largest > CAPACITIES[this.started - 1] ? capacity : undefined;
  }

  private startRound(): void {
    const capacity = this.nextCapacity();
    if (capacity === undefined) return;
    this.started++;
    const ended = (state: State): void => {
      if (state.ending!.kind !== 'excluded') round.paths++;
      this.driver.ended(state);
    };
    const explorer = new Explorer(this.image, { ...this.options, capacity }, { ...this.driver, ended });
    const round: Round = { capacity, explorer, time: 0, paths: 0 };
    this.running.push(round);
  }
}
