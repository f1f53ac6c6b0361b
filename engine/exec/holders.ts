// What holds pointers to heap blocks, beyond what memory and the stack show. The search for leaks reads it.
import type { Contents } from '../memory/contents';
import type { MemoryObject } from '../memory/object';
import { objectsOf, type Scalar } from '../memory/value';
import type { List } from '../support/list';
import type { Routine } from './routine';
import { type Frame, type State, WorldEntry } from './state';

/** Whether the path has allocated a block that could leak. Until then, nothing is kept track of. */
export const HAS_BLOCKS = new WorldEntry<boolean>('has heap blocks', false);

/** Objects that code we cannot see may have kept. */
export const GIVEN_AWAY = new WorldEntry<List<MemoryObject>>('given away', undefined);

/** The frame of `main` once it has returned, and what its variables held last. */
export const MAIN_FRAME = new WorldEntry<Frame | undefined>('frame of main', undefined);
export const MAIN_LOCALS = new WorldEntry<List<Contents>>('locals of main', undefined);

/** The outermost frame that returned last, for a debugger to show. Behind a function, it holds no block. */
export const LAST_FRAME = new WorldEntry<() => Frame | undefined>('last frame', () => undefined);

/** Objects whose address was scrambled, as in an XOR-linked list, so that any integer may stand for them. */
export const scrambled = new WeakSet<MemoryObject>();

export function noteScrambled(...values: Scalar[]): void {
  for (const object of values.flatMap(objectsOf)) scrambled.add(object);
}

function isMainWithBlocks(state: State, { code }: Frame): boolean {
  return 'symbol' in code && (code as Routine).symbol.name === 'main' && HAS_BLOCKS.get(state);
}

/** Call this before a frame's variables are released. Those of `main` go on holding their blocks. */
export function keepLocals(state: State, frame: Frame): void {
  if (!isMainWithBlocks(state, frame)) return;
  let kept = MAIN_LOCALS.get(state);
  for (let node = frame.objects; node; node = node.rest) {
    const contents = state.memory.contentsOf(node.item);
    if (contents) kept = { item: contents.former ?? contents, rest: kept };
  }
  MAIN_LOCALS.set(state, kept);
}

/** Call this when a function that no other has called returns. */
export function keepFrame(state: State, frame: Frame): void {
  if ('symbol' in frame.code && HAS_BLOCKS.get(state)) LAST_FRAME.set(state, () => frame);
  if (!isMainWithBlocks(state, frame)) return;
  keepLocals(state, frame);
  MAIN_FRAME.set(state, frame);
}
