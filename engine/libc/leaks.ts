// Heap blocks that nothing points to when a path ends.
import type { DescribedFault } from '../exec/fault';
import { GIVEN_AWAY, HAS_BLOCKS, LAST_FRAME, MAIN_FRAME, scrambled } from '../exec/holders';
import { Site } from '../exec/routine';
import type { State } from '../exec/state';
import { stackOf } from '../inspect/stack';
import type { MemoryObject } from '../memory/object';
import type { Value } from '../memory/value';
import { Reach } from './reach';

const MOST_FRAMES = 16;
/** Looking for plain addresses takes time for each pair of a byte and a block. */
const MOST_SUSPECTS = 256;

/** The stack at each allocation. Findings are told from a concrete replay, so only those pay for it. */
const stacks = new WeakMap<MemoryObject, Site[]>();

export function watchBlock(state: State, block: MemoryObject): void {
  const { driver, options } = state.machine;
  if (driver.ignoresLeaks) return;
  if (!HAS_BLOCKS.get(state)) HAS_BLOCKS.set(state, true);
  if (options.isConcrete)
    stacks.set(
      block,
      stackOf(state, MOST_FRAMES).map(({ site }) => site),
    );
}

/** Unlike the objects that a caller passed in, which are on the heap too. */
function isBlock({ kind, origin }: MemoryObject): boolean {
  return kind === 'heap' && origin instanceof Site;
}

/** Code that we cannot see may keep, or free, any block that its arguments lead to. */
export function giveAway(state: State, args: readonly Value[]): void {
  if (!HAS_BLOCKS.get(state)) return;
  for (const item of new Reach(state).from(args).objects) {
    if (isBlock(item)) GIVEN_AWAY.set(state, { item, rest: GIVEN_AWAY.get(state) });
  }
}

function lostBlocks(state: State, result: Value): MemoryObject[] {
  const objects = state.memory.objects();
  const blocks = objects.filter(isBlock);
  if (blocks.length === 0) return [];
  const roots = [objects.filter((each) => !isBlock(each) || scrambled.has(each)), result, state.frame, state.world];
  const missing = (among: MemoryObject[], reach: Reach): MemoryObject[] => {
    reach.from(roots);
    return among.filter((block) => !reach.objects.has(block));
  };
  const suspects = missing(blocks, new Reach(state))
    .sort((a, b) => a.address - b.address)
    .slice(0, MOST_SUSPECTS);
  return suspects.length === 0 ? [] : missing(suspects, new Reach(state, suspects));
}

/** Leaves out the blocks that are lost only because another is. Of a cycle, the oldest block stays. */
function outermost(state: State, lost: readonly MemoryObject[]): MemoryObject[] {
  const forwards = new Reach(state);
  const heads = lost.filter((block) => !forwards.objects.has(block) && forwards.from(block));
  // A head can be reached only from a later one.
  const backwards = new Reach(state);
  return heads
    .reverse()
    .filter((block) => !backwards.objects.has(block) && backwards.from(block))
    .reverse();
}

function leakOf(block: MemoryObject): DescribedFault & { at: Site } {
  const at = block.origin as Site;
  return {
    kind: 'memory-leak',
    terms: [],
    at,
    stack: stacks.get(block),
    describe(_, words): string {
      // What getline returns is not its block.
      const holder = at.instruction.type.kind === 'pointer' ? words.holder() : undefined;
      return `Leaks the ${words.bytes(block.size)} that ${words.callee ?? 'this call'} allocates${holder ? ` for ${holder}` : ''}`;
    },
  };
}

/** Ends the path with a fault for each place whose block it has lost, if there is any. */
export function checkForLeaks(state: State, result: Value): void {
  if (!HAS_BLOCKS.get(state)) return;
  const lost = outermost(state, lostBlocks(state, result));
  if (lost.length === 0) return;
  const [first, ...others] = [...new Set(lost.map(({ origin }) => origin))].map((site) =>
    leakOf(lost.find(({ origin }) => origin === site)!),
  );
  // This leaves a debugger something to show.
  if (stackOf(state, 1).length === 0)
    state.frame = (MAIN_FRAME.get(state) ?? LAST_FRAME.get(state)())?.copy() ?? state.frame;
  state.machine.end(state, { kind: 'fault', fault: { ...first, others }, site: first.at, isCertain: true });
}
