// <setjmp.h>. A jump buffer holds a pointer to a marker among its frame's locals. Frames are copied at forks,
// but the marker is the same in each copy, and it dies when the function returns.
import { ite } from '../expr/build';
import { equal } from '../expr/compare';
import { resolve } from '../exec/access';
import type { Model } from '../exec/call';
import { leave } from '../exec/calls';
import type { DescribedFault } from '../exec/fault';
import type { Site } from '../exec/routine';
import { allocateLocal, countLocals, releaseLocals } from '../exec/stack';
import type { Frame } from '../exec/state';
import type { MemoryObject, Origin } from '../memory/object';
import { Pointer } from '../memory/value';
import { toArray } from '../support/list';

class JumpTarget implements Origin {
  constructor(readonly site: Site) {}

  describe(): { name: string } {
    return { name: `the setjmp at line ${this.site.location?.line}` };
  }
}

function holds(frame: Frame, marker: MemoryObject): boolean {
  return toArray(frame.objects).includes(marker);
}

const setjmp: Model = (call) => {
  const { state, site } = call;
  const marker =
    toArray(state.frame.objects).find(({ origin }) => origin instanceof JumpTarget && origin.site === site) ??
    allocateLocal(state, site, state.frame, 1, new JumpTarget(site));
  call.store(call.scalar(0), state.machine.image.layout.pointer, new Pointer(marker, 0), 0);
  return 0;
};

const longjmp: Model = (call) => {
  const { state } = call;
  const value = call.int(1);
  const marker = resolve(call, call.load(call.scalar(0), state.machine.image.layout.pointer, 0), 0).object;
  const { origin } = marker;
  const refuse = (kind: DescribedFault['kind'], text: string): never =>
    call.fail({ kind, terms: [], describe: () => text });
  if (!(origin instanceof JumpTarget)) return refuse('invalid-call', 'Jumps through a buffer that no setjmp has set');
  let frame: Frame | undefined = state.frame;
  while (frame && !holds(frame, marker)) frame = frame.caller;
  if (!frame) {
    const action = `Jumps to ${origin.describe().name}`;
    if (state.memory.contentsOf(marker)) return refuse('invalid-call', `${action}, which another thread called`);
    return refuse('use-after-return', `${action}, whose function has returned`);
  }
  return call.transfer(() => {
    while (!holds(state.frame, marker)) leave(state, state.frame, 0);
    // The arrays made since the last setjmp go too.
    const newer = toArray(state.frame.objects)
      .reverse()
      .findIndex((local) => local.origin instanceof JumpTarget);
    releaseLocals(state, state.frame, countLocals(state.frame) - newer);
    state.frame.pc = origin.site.returnLabel;
    state.result = ite(32, equal(32, value, 0), 1, value);
  });
};

const SETJMP_NAMES = [
  'setjmp',
  '_setjmp',
  'sigsetjmp',
  '__sigsetjmp',
  '_setjmp3',
  '_setjmpex',
  '__intrinsic_setjmp',
  '__intrinsic_setjmpex',
];
const LONGJMP_NAMES = ['longjmp', '_longjmp', 'siglongjmp', '__longjmp_chk'];

export const setjmpModels: Record<string, Model> = Object.fromEntries([
  ...SETJMP_NAMES.map((name) => [name, setjmp]),
  ...LONGJMP_NAMES.map((name) => [name, longjmp]),
]);
