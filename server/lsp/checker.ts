import { basename } from 'node:path';
import type { CancellationToken, WorkDoneProgressReporter } from 'vscode-languageserver';
import type { CheckOptions } from '../../engine/check';
import { CompileError } from '../../engine/compile/clang';
import { compile } from '../../engine/compile/compile';
import { MissingClangError } from '../../engine/compile/find-clang';
import type { Finding } from '../../engine/findings/finding';
import { messageOf } from '../../engine/support/errors';
import type { Outcome } from '../protocol';
import { count, summaryOf } from '../summary';
import { findingItems, problemItems, type Results, type Subject } from './results';
import { Workers } from './workers';

const STALE: Outcome = { status: 'stale', message: 'The file changed while it was being checked.', limits: [] };

/** Runs "Find Bugs" on documents, one run at a time for each. */
export class Checker {
  private readonly workers = new Workers();
  private readonly runs = new Map<string, AbortController>();

  constructor(private readonly results: Results) {}

  /** Ends a document's run, which then publishes nothing more. */
  discard(uri: string): void {
    this.runs.get(uri)?.abort();
    this.runs.delete(uri);
  }

  async check(
    subject: Subject,
    options: CheckOptions,
    token: CancellationToken,
    progress: WorkDoneProgressReporter,
  ): Promise<Outcome> {
    const { uri, program, text, flags, clang } = subject;
    const run = new AbortController();
    const isCurrent = (): boolean => this.runs.get(uri) === run;
    this.discard(uri);
    this.runs.set(uri, run);
    this.results.set(uri, []);
    token.onCancellationRequested(() => run.abort());
    progress.begin(`Finding bugs in ${basename(program)}`, undefined, 'Compiling', true);

    let found = 0;
    const publish = (findings: Finding[]): void => {
      found = findings.length;
      if (isCurrent()) this.results.set(uri, findingItems(subject, findings));
    };
    try {
      this.workers.warmUp();
      const compiled = await compile([{ path: program, text }], {
        clang,
        flags,
        keepsUnused: options.line !== undefined,
        signal: run.signal,
      });
      const report = (paths: number): void => progress.report(`${count(paths, 'path')}, ${count(found, 'finding')}`);
      const result = await this.workers.check(compiled, options, { found: publish, progress: report }, run.signal);
      if (!isCurrent()) return STALE;
      const hasBugs = result.findings.some(({ severity }) => severity !== 'hint');
      return { status: hasBugs ? 'bugs' : 'clean', message: summaryOf(result), limits: result.limits };
    } catch (error) {
      return isCurrent() ? this.failure(subject, run.signal.aborted ? new Error('Cancelled.') : error) : STALE;
    } finally {
      if (isCurrent()) this.runs.delete(uri);
      progress.done();
    }
  }

  private failure(subject: Subject, error: unknown): Outcome {
    const outcome: Outcome = { status: 'failed', message: messageOf(error), limits: [] };
    if (error instanceof MissingClangError) return { ...outcome, installCommand: error.command };
    if (!(error instanceof CompileError) || error.problems.length === 0) return outcome;
    this.results.set(subject.uri, problemItems(subject, error.problems));
    const [{ file, line, message }] = error.problems;
    return {
      ...outcome,
      message: `${basename(subject.program)} does not compile: ${message} (${basename(file)}:${line}).`,
    };
  }
}
