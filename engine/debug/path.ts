import type { Site } from '../exec/routine';
import type { Frame, State } from '../exec/state';
import { relevantInputs } from '../findings/causes';
import { describeFault } from '../findings/describe';
import { describeInputs } from '../findings/report';
import { Inspector } from '../inspect/variables';

const CONDITIONS_IN_NAME = 3;

/** Where a path stood: a statement, in a frame so deep. */
export interface Position {
  site: Site;
  depth: number;
}

const depths = new WeakMap<Frame, number>();

/** Remembered for each frame, since a deep recursion would otherwise make every step slow. */
export function depthOf(frame: Frame): number {
  const unknown: Frame[] = [];
  let below = frame.caller;
  for (; below && !depths.has(below); below = below.caller) unknown.push(below);
  let depth = below ? depths.get(below)! : 0;
  for (const each of unknown.reverse()) depths.set(each, ++depth);
  return depth + 1;
}

/** A path that a debugger holds paused. */
export class Path {
  /** The last statement that it reached. */
  last: Position | undefined = undefined;
  /** Whether the user has been stopped at its ending. */
  isEndingShown = false;

  constructor(
    readonly id: number,
    public state: State,
  ) {}

  /** Such as `Path 2: x != 0, x < 0`. */
  get name(): string {
    const inspector = new Inspector(this.state);
    const conditions: string[] = [];
    let { decisions } = this.state;
    for (; decisions && conditions.length <= CONDITIONS_IN_NAME; decisions = decisions.previous) {
      const isFork = decisions.kind === 'branch' || decisions.kind === 'choice' || !decisions.holds;
      if (isFork)
        conditions.unshift(conditions.length === CONDITIONS_IN_NAME ? '…' : inspector.conditionText(decisions));
    }
    const { ending } = this.state;
    const label = `Path ${this.id}${ending?.kind === 'fault' ? ` (${ending.fault.kind})` : ''}`;
    return conditions.length > 0 ? `${label}: ${conditions.join(', ')}` : label;
  }

  /** Why it cannot go on, if it ended badly. */
  get trouble(): { kind: string; message: string } | undefined {
    const { state } = this;
    const { ending } = state;
    if (ending?.kind === 'cut') return { kind: 'unsupported', message: `Cannot go on: ${ending.reason}` };
    if (ending?.kind !== 'fault') return undefined;
    const model = state.constraints.model();
    const when = describeInputs(relevantInputs(state), model);
    return { kind: ending.fault.kind, message: describeFault(ending.fault, ending.site, model) + when };
  }
}
