import type { Sources } from '../compile/sources';
import type { Limit } from '../exec/machine';
import type { Site } from '../exec/routine';
import type { State } from '../exec/state';
import type { FunctionSymbol } from '../ir/module';
import { isProgramEntry } from '../inputs/entries';
import { toArray } from '../support/list';
import type { FaultEnding } from './causes';
import type { Finding, Severity, Witness } from './finding';
import { isPrecondition } from './preconditions';
import { Replayer } from './replay';
import { findingOf, userSite } from './report';
import { severityOf } from './severity';
import { shrink } from './shrink';
import { trim } from './trim';
import { witnessOf } from './witness';

const RANK: Record<Severity, number> = { hint: 0, warning: 1, error: 2 };
/** How many paths to a known fault are looked at for a graver or a reproducible one. */
const MOST_ATTEMPTS = 30;

export interface CollectorHooks {
  /** A finding, which replaces any earlier one of its kind and place. */
  found(finding: Finding): void;
  limited(limit: Limit): void;
  /** Whether a replay has taken too long. */
  shouldStop(): boolean;
}

/** Turns faulting paths into findings: one for each kind and place, and only once its witness replays. */
export class Collector {
  private readonly records = new Map<string, { attempts: number; finding?: Finding; unconfirmed?: Site }>();

  constructor(
    private readonly sources: Sources,
    private readonly hooks: CollectorHooks,
  ) {}

  add(state: State, entry: FunctionSymbol): void {
    for (const each of oneForEachFault(state)) this.addOne(each, entry);
  }

  private addOne(state: State, entry: FunctionSymbol): void {
    const ending = state.ending as FaultEnding;
    const { fault, site } = ending;
    const { file, line, column } = userSite(state, ending).location ?? {};
    const key = [fault.kind, file, line, column].join(':');
    const record = this.records.get(key) ?? { attempts: 0 };
    this.records.set(key, record);
    const best = record.finding?.severity;
    if (best === 'error' || (best === 'warning' && record.finding!.input.function === entry.name)) return;
    if (best && ++record.attempts > MOST_ATTEMPTS) return;
    if (!isProgramEntry(entry) && isPrecondition(state, ending)) return;

    const severity = severityOf(state, entry);
    if (best && RANK[severity] <= RANK[best]) return;
    if (!best && ++record.attempts > MOST_ATTEMPTS) return;

    const replayer = new Replayer(state.machine.image, entry, () => this.hooks.shouldStop());
    const witness = witnessOf(entry.name, toArray(state.inputs), shrink(state, fault));
    const reproduce = (candidate: Witness, deadline?: number): State | undefined =>
      withSameFault(replayer.replay(candidate, deadline), state);
    const replayed = reproduce(witness);
    if (!replayed) return void (record.unconfirmed = site);

    const short = trim({ witness, replayed }, reproduce);
    const traced = short.witness === witness ? undefined : withSameFault(replayer.trace(short.witness), state);
    const [path, proof] = traced ? [traced, short] : [state, { witness, replayed }];
    record.finding = findingOf(path, proof, severity, this.sources);
    this.hooks.found(record.finding);
  }

  /** The findings in order of place. A fault that never replayed is reported as a limit. */
  finish(): Finding[] {
    const records = [...this.records.values()];
    for (const { finding, unconfirmed } of records) {
      if (finding || !unconfirmed) continue;
      this.hooks.limited({
        reason: 'a possible fault was left out, since its input did not replay',
        location: unconfirmed.location,
      });
    }
    const findings = records.flatMap(({ finding }) => finding ?? []);
    return findings.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column);
  }
}

/** The path once for each fault that it ends with. It can lose several blocks. */
export function oneForEachFault(state: State): State[] {
  const { ending } = state;
  if (ending?.kind !== 'fault') return [];
  const others = ('others' in ending.fault && ending.fault.others) || [];
  return [
    state,
    ...others.map((fault) => Object.assign(state.fork(), { ending: { ...ending, fault, site: fault.at } })),
  ];
}

/** The path as it ends with the fault of the original, if it has that fault. */
export function withSameFault(state: State, original: State): State | undefined {
  const { fault, site } = original.ending as FaultEnding;
  return oneForEachFault(state).find((each) => {
    const ending = each.ending as FaultEnding;
    return ending.fault.kind === fault.kind && ending.site.instruction === site.instruction;
  });
}
