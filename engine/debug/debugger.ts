import { type Compiled, link } from '../compile/compile';
import { Sources } from '../compile/sources';
import { evaluate } from '../expr/evaluate';
import { Image } from '../exec/image';
import { Machine } from '../exec/machine';
import type { State } from '../exec/state';
import type { Witness } from '../findings/finding';
import { optionsFor } from '../findings/witness';
import { entriesOf } from '../inputs/entries';
import { start } from '../inputs/start';
import { stackOf } from '../inspect/stack';
import { library } from '../libc/library';
import { isMemoryShort } from '../limits';
import { Breakpoints } from './breakpoints';
import { depthOf, Path, type Position } from './path';

export interface DebugOptions {
  function?: string;
  /** A line of the first file, in the function to start at. */
  line?: number;
  /** An input for the first path to follow. */
  witness?: Witness;
}

export interface DebugHooks {
  /** What the running path prints, under its example input. */
  wrote(descriptor: number, bytes: Uint8Array): void;
  /** A remark of the debugger's own. */
  note(text: string): void;
}

export type Motion = 'entry' | 'continue' | 'over' | 'into' | 'out';

/** Where a motion ended. */
export interface Stop {
  path: Path;
  reason: 'entry' | 'step' | 'breakpoint' | 'exception' | 'pause';
}

/** The bytes that strings, buffers and streams may hold when there is no witness to say. */
const CAPACITY = 32;
const QUERY_TIME = 2000;
const FUEL = 20_000;
const YIELD_PERIOD = 20;
const MOST_NOTES = 20;

/** Steps through the paths of one entry. At a fork the moving path takes one side, and the other is a new path. */
export class Debugger {
  readonly paths = new Map<number, Path>();
  readonly breakpoints: Breakpoints;
  readonly sources: Sources;
  /** Set it to end the motion under way. */
  shouldPause = false;
  private readonly machine: Machine;
  private readonly order: Path[] = [];
  private nextId = 1;
  private moving: Path;
  /** The path that has kept to the witness. */
  private witnessed: Path | undefined;
  /** Paths that forked off into a fault during the last run. */
  private faulted: Path[] = [];
  private notes = 0;
  private nextYield = 0;

  constructor(
    compiled: Compiled,
    { function: name, line, witness }: DebugOptions,
    private readonly hooks: DebugHooks,
  ) {
    const image = new Image(link(compiled), library, true);
    this.breakpoints = new Breakpoints(image);
    const [entry] = entriesOf(image.program, name ?? witness?.function, line);
    this.sources = new Sources(compiled.units);
    const options = witness ? optionsFor(witness, false) : { capacity: CAPACITY };
    this.machine = new Machine(
      image,
      {
        queryTime: QUERY_TIME,
        shouldStop: () => false,
        forked: (state) => void this.add(state),
        ended: (state) => void (state !== this.moving.state && this.faulted.push(this.add(state))),
        limited: ({ reason }) => this.note(`Note: ${reason}.`),
        wrote: (state, descriptor, render) =>
          hooks.wrote(
            descriptor,
            render((value) => evaluate(value, state.constraints.model())),
          ),
      },
      options,
    );
    this.moving = this.add(start(this.machine, entry));
    this.witnessed = witness && this.moving;
  }

  /**
   * Moves a path, yielding now and then so that the caller can listen for a pause. Returns nothing once no
   * path is left. If the path exits, `continue` goes on with the others, and a step stops in one of them.
   */
  *move(first: Path, motion: Motion): Generator<void, Stop | undefined> {
    this.shouldPause = false;
    this.notes = 0;
    let path: Path | undefined = first;
    for (; path; path = this.newest()) {
      const isElsewhere = path !== first && motion !== 'continue' && motion !== 'entry';
      if (path.trouble && !path.isEndingShown) return this.stopAtEnding(path);
      if (isElsewhere && !path.state.ending) return { path, reason: 'step' };
      const stop = path.state.ending ? undefined : yield* this.run(path, motion);
      if (stop) return stop;
      this.retire(path);
    }
    return undefined;
  }

  private *run(path: Path, motion: Motion): Generator<void, Stop | undefined> {
    const top = stackOf(path.state, 1).at(0);
    const from: Position | undefined = top && { site: top.site, depth: depthOf(top.frame) };
    this.moving = path;
    for (;;) {
      this.machine.run(path.state, FUEL);
      const fault = this.settleFaults(path);
      if (path.state.ending) return path.trouble && this.stopAtEnding(path);
      if (fault && motion === 'continue') return this.stopAtEnding(fault);

      if (this.machine.hasStopped) {
        const { frame } = path.state;
        const [before, here] = [path.last, { site: frame.code.siteAt(frame.pc), depth: depthOf(frame) }];
        path.last = here;
        if (motion === 'entry') return { path, reason: 'entry' };
        const isArrival =
          !before || here.depth > before.depth || (here.depth === before.depth && !isFurtherOnLine(before, here));
        if (isArrival && this.breakpoints.has(here.site.location!)) return { path, reason: 'breakpoint' };
        if (endsStep(motion, from, here)) return { path, reason: 'step' };
        if (this.shouldPause) return { path, reason: 'pause' };
      }
      if (performance.now() < this.nextYield) continue;
      yield;
      this.nextYield = performance.now() + YIELD_PERIOD;
      if (isMemoryShort()) {
        this.hooks.note('Paused, since memory is running short.');
        this.shouldPause = true;
      }
    }
  }

  /** Tells of the faults that forked off, and returns one to stop at. The witness's own fault takes over its path. */
  private settleFaults(path: Path): Path | undefined {
    const faulted = this.faulted.splice(0);
    for (const fork of faulted) {
      if (path === this.witnessed && this.machine.startsWith(fork.state.decisions!)) {
        [path.state, fork.state] = [fork.state, path.state];
        this.witnessed = undefined;
      } else this.note(`Path ${fork.id} faults: ${fork.trouble!.message}`);
    }
    return path === this.witnessed ? undefined : faulted.find((fork) => fork.trouble);
  }

  private newest(): Path | undefined {
    while (this.order.length > 0 && !this.paths.has(this.order.at(-1)!.id)) this.order.pop();
    return this.order.at(-1);
  }

  private add(state: State): Path {
    const path = new Path(this.nextId++, state);
    path.last = (this.moving as Path | undefined)?.last;
    this.paths.set(path.id, path);
    this.order.push(path);
    return path;
  }

  private stopAtEnding(path: Path): Stop {
    path.isEndingShown = true;
    return { path, reason: 'exception' };
  }

  private retire({ id, state }: Path): void {
    this.paths.delete(id);
    if (state.ending?.kind === 'exit') this.note(`Path ${id} finished.`);
  }

  /** One motion can pass thousands of paths. */
  private note(text: string): void {
    if (++this.notes <= MOST_NOTES) this.hooks.note(text);
  }
}

function isSameLine(a: Position, b: Position): boolean {
  return a.site.routine === b.site.routine && a.site.location?.line === b.site.location?.line;
}

/** Whether a path only moved on within a line, as it does between the halves of an `&&`. */
function isFurtherOnLine(before: Position, here: Position): boolean {
  return isSameLine(before, here) && here.site.label > before.site.label;
}

function endsStep(motion: Motion, from: Position | undefined, here: Position): boolean {
  if (motion === 'continue' || !from) return motion !== 'continue';
  if (here.depth !== from.depth) return here.depth < from.depth || motion === 'into';
  return motion !== 'out' && !isSameLine(from, here);
}
