// Finding bugs: the engine's main job, behind both the command line and the editor.
import { basename } from 'node:path';
import { type Compiled, link } from './compile/compile';
import { Sources } from './compile/sources';
import { Image } from './exec/image';
import type { Limit } from './exec/machine';
import type { State } from './exec/state';
import { Collector, oneForEachFault, withSameFault } from './findings/collector';
import type { Finding, Witness } from './findings/finding';
import { Replayer } from './findings/replay';
import { findingOf } from './findings/report';
import { severityOf } from './findings/severity';
import type { Location } from './ir/debug-info';
import { library } from './libc/library';
import { entriesOf } from './inputs/entries';
import { isMemoryShort } from './limits';
import { Rounds } from './search/rounds';

export interface CheckOptions {
  /** The function to start at. */
  function?: string;
  /** A line of the first file, in the function to start at. */
  line?: number;
  seconds: number;
  /** Whether each allocation may fail. */
  mayRunOutOfMemory?: boolean;
  /** Runs just this input. */
  replay?: Witness;
}

export interface CheckHooks {
  /** A finding as soon as it is made. It replaces any earlier one of its kind and place. */
  found?(finding: Finding): void;
  progress?(paths: number): void;
  isCancelled?(): boolean;
}

export interface CheckResult {
  findings: Finding[];
  paths: number;
  /** Whether every path was explored, for input of any size. */
  complete: boolean;
  /** One of three sentences: all paths, all paths up to a size of input, or stopped early and why. */
  verdict: string;
  /** Everything that kept the run from being complete. */
  limits: string[];
}

const PROGRESS_PERIOD = 200;
/** How long past the time limit the replay of a last finding may take. */
const GRACE = 500;

function placeText({ file, line }: Location): string {
  return `${basename(file)}:${line}`;
}

function located({ reason, location }: Limit): string {
  return location ? `${reason} (${placeText(location)})` : reason;
}

/** Runs until the paths or the time run out. It blocks, so the editor calls it in a worker. */
export function check(compiled: Compiled, options: CheckOptions, hooks: CheckHooks = {}): CheckResult {
  const run = new CheckRun(compiled, options, hooks);
  return options.replay ? run.replay(options.replay) : run.explore();
}

class CheckRun {
  private readonly image: Image;
  private readonly sources: Sources;
  private readonly deadline: number;
  /** By reason, each with the first place that it came up. */
  private readonly limits = new Map<string, Limit>();

  constructor(
    compiled: Compiled,
    private readonly options: CheckOptions,
    private readonly hooks: CheckHooks,
  ) {
    this.deadline = performance.now() + options.seconds * 1000;
    this.image = new Image(link(compiled), library);
    this.sources = new Sources(compiled.units);
  }

  private readonly limited = (limit: Limit): void => {
    if (!this.limits.has(limit.reason)) this.limits.set(limit.reason, limit);
  };

  private isOver(grace = 0): boolean {
    return performance.now() > this.deadline + grace || (this.hooks.isCancelled?.() ?? false);
  }

  private stopReason(): string {
    if (this.hooks.isCancelled?.()) return 'it was cancelled';
    return this.isOver() ? `the time limit of ${this.options.seconds} s ran out` : 'memory ran short';
  }

  explore(): CheckResult {
    const { image, options, hooks, limited } = this;
    const collector = new Collector(this.sources, {
      found: (finding) => hooks.found?.(finding),
      limited,
      shouldStop: () => this.isOver(GRACE),
    });
    const queryTime = Math.max(1000, (options.seconds * 1000) / 4);
    const all = entriesOf(image.program, options.function, options.line).map((entry) => {
      const ended = (state: State): void => void (state.ending!.kind === 'fault' && collector.add(state, entry));
      return new Rounds(
        image,
        { entry, mayRunOutOfMemory: options.mayRunOutOfMemory },
        { queryTime, shouldStop: () => this.isOver(), ended, limited },
      );
    });
    const paths = (): number => all.reduce((sum, rounds) => sum + rounds.paths, 0);

    let open = all;
    for (let nextReport = performance.now() + PROGRESS_PERIOD; open.length > 0 && !this.isOver();) {
      const rounds = open.reduce((least, each) => (each.time < least.time ? each : least));
      rounds.turn();
      if (rounds.isDone) open = open.filter((each) => each !== rounds);
      if (performance.now() < nextReport) continue;
      nextReport = performance.now() + PROGRESS_PERIOD;
      hooks.progress?.(paths());
      if (isMemoryShort()) break;
    }

    const findings = collector.finish();
    const unfinished = open.find(({ exploredUpTo }) => exploredUpTo === undefined);
    if (unfinished) {
      const location = unfinished.busiestPlace();
      const where = location ? `, mostly at ${placeText(location)}` : '';
      return this.result(findings, paths(), Infinity, { reason: this.stopReason() + where, location: undefined });
    }
    const stop =
      hooks.isCancelled?.() && open.length > 0 ? { reason: this.stopReason(), location: undefined } : undefined;
    return this.result(findings, paths(), Math.min(...all.map(({ exploredUpTo }) => exploredUpTo!)), stop);
  }

  replay(witness: Witness): CheckResult {
    const [entry] = entriesOf(this.image.program, witness.function);
    const state = new Replayer(this.image, entry, () => this.isOver(), this.limited).replay(witness);
    const findings: Finding[] = [];
    for (const replayed of oneForEachFault(state)) {
      const traced = new Replayer(this.image, entry, () => this.isOver()).trace(witness);
      const path = withSameFault(traced, replayed) ?? replayed;
      findings.push(findingOf(path, { witness, replayed }, severityOf(path, entry), this.sources));
      this.hooks.found?.(findings.at(-1)!);
    }
    const reason = !state.ending
      ? this.stopReason()
      : state.ending.kind === 'excluded'
        ? 'the input breaks an assumption'
        : undefined;
    const result = this.result(findings, 1, Infinity, reason ? { reason, location: undefined } : undefined);
    return result.complete ? { ...result, verdict: 'The path of the given input was explored' } : result;
  }

  private result(findings: Finding[], paths: number, bound: number, stop: Limit | undefined): CheckResult {
    for (const name of this.image.undefinedVariables)
      this.limited({ reason: `${name} has no definition, and was read as zero`, location: undefined });
    const limits = [...(stop ? [stop] : []), ...this.limits.values()].map(located);
    const verdict =
      limits.length > 0
        ? `Stopped early, because ${limits[0]}`
        : `All paths explored${bound < Infinity ? ` for inputs up to ${bound} bytes` : ''}`;
    if (bound < Infinity) limits.push(`inputs were at most ${bound} bytes long`);
    return { findings, paths, complete: limits.length === 0, verdict, limits };
  }
}
