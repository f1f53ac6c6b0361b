import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { asset } from '../../engine/assets';
import type { CheckOptions, CheckResult } from '../../engine/check';
import type { Compiled } from '../../engine/compile/compile';
import { type Finding, withFinding } from '../../engine/findings/finding';
import { MEMORY_LIMIT } from '../../engine/limits';
import { InputError } from '../../engine/support/errors';

/** To a worker. */
export interface Job {
  compiled: Compiled;
  options: CheckOptions;
  cancelled: Int32Array;
}

/** From a worker. */
export type Report =
  | { kind: 'found'; finding: Finding }
  | { kind: 'progress'; paths: number }
  | { kind: 'done'; result: CheckResult }
  | { kind: 'refused'; message: string };

export interface Listener {
  /** All the findings so far. */
  found(findings: Finding[]): void;
  progress(paths: number): void;
}

const MOST_WORKERS = Math.min(Math.max(availableParallelism() >> 1, 1), 4);
const IDLE_TIME = 60_000;
/** How long a worker may take to notice that it should stop, before it is stopped by force. */
const PATIENCE = 1500;

/** Runs checks in threads, which share one memory limit and stay warm for a while. */
export class Workers {
  private readonly idle = new Map<Worker, NodeJS.Timeout>();
  private readonly queue = new Set<() => void>();
  private busy = 0;

  /** Starts a worker ahead of need, so that it loads while clang runs. */
  warmUp(): void {
    if (this.idle.size === 0 && this.busy < MOST_WORKERS) this.rest(this.spawn());
  }

  async check(
    compiled: Compiled,
    options: CheckOptions,
    listener: Listener,
    signal: AbortSignal,
  ): Promise<CheckResult> {
    while (this.busy >= MOST_WORKERS && !signal.aborted) {
      await new Promise<void>((wake) => {
        this.queue.add(wake);
        signal.addEventListener('abort', () => wake(), { once: true });
      });
    }
    signal.throwIfAborted();
    this.busy++;
    try {
      return await this.run(this.take(), compiled, options, listener, signal);
    } finally {
      this.busy--;
      for (const wake of this.queue) wake();
      this.queue.clear();
    }
  }

  private spawn(): Worker {
    const resourceLimits = { maxOldGenerationSizeMb: MEMORY_LIMIT / Math.min(MOST_WORKERS, 2), stackSizeMb: 8 };
    const worker = new Worker(asset('dist', 'check-worker.js'), { resourceLimits });
    worker.on('error', () => this.idle.delete(worker)).unref();
    return worker;
  }

  private take(): Worker {
    for (const [worker, timer] of this.idle) {
      clearTimeout(timer);
      this.idle.delete(worker);
      return worker;
    }
    return this.spawn();
  }

  private rest(worker: Worker): void {
    const retire = (): void => {
      this.idle.delete(worker);
      void worker.terminate();
    };
    this.idle.set(worker, setTimeout(retire, IDLE_TIME).unref());
  }

  /** However the worker ends, the findings that it has reported are kept. */
  private run(
    worker: Worker,
    compiled: Compiled,
    options: CheckOptions,
    listener: Listener,
    signal: AbortSignal,
  ): Promise<CheckResult> {
    const job: Job = { compiled, options, cancelled: new Int32Array(new SharedArrayBuffer(4)) };
    let findings: Finding[] = [];
    let paths = 0;
    return new Promise((succeed, fail) => {
      const detach = (): void => {
        clearTimeout(watchdog);
        signal.removeEventListener('abort', cancel);
        worker.off('message', receive).off('error', crash);
      };
      const abandon = (reason: string): void => {
        detach();
        void worker.terminate();
        succeed({ findings, paths, complete: false, verdict: `Stopped early, because ${reason}`, limits: [reason] });
      };
      const crash = (error: Error): void => abandon(`the engine failed: ${error.message}`);
      const cancel = (): void => {
        Atomics.store(job.cancelled, 0, 1);
        clearTimeout(watchdog);
        watchdog = setTimeout(abandon, PATIENCE, 'it was cancelled');
      };
      const receive = (report: Report): void => {
        if (report.kind === 'found') return listener.found((findings = withFinding(findings, report.finding)));
        if (report.kind === 'progress') return listener.progress((paths = report.paths));
        detach();
        this.rest(worker);
        if (report.kind === 'done') succeed(report.result);
        else fail(new InputError(report.message));
      };

      const time = Math.min(options.seconds * 1000 + PATIENCE, 2 ** 31 - 1);
      let watchdog = setTimeout(abandon, time, `the time limit of ${options.seconds} s ran out`);
      signal.addEventListener('abort', cancel);
      worker.on('message', receive).on('error', crash).postMessage(job);
    });
  }
}
