import { Routine, type Site } from '../exec/routine';
import type { Ending, Frame, State } from '../exec/state';

export interface StackFrame {
  frame: Frame;
  routine: Routine;
  /** The call that it waits for or, in the innermost frame, where it stands. */
  site: Site;
}

/** The program's own frames, innermost first. */
export function stackOf(state: State, most = Infinity): StackFrame[] {
  return framesFrom(state.frame, most, state.ending);
}

/** Like `stackOf`, for the stack of any thread. */
export function framesFrom(top: Frame, most = Infinity, ending?: Ending): StackFrame[] {
  const frames: StackFrame[] = [];
  for (let frame: Frame | undefined = top; frame && frames.length < most; frame = frame.caller) {
    if (!(frame.code instanceof Routine)) continue;
    const isEnd = frames.length === 0 && ending && 'site' in ending && ending.site.routine === frame.code;
    frames.push({ frame, routine: frame.code, site: isEnd ? ending.site : frame.code.siteAt(frame.pc) });
  }
  return frames;
}
