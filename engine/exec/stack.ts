import type { Int } from '../expr/term';
import { alignUp } from '../ir/types';
import { UNSET_BYTE } from '../memory/contents';
import type { MemoryObject, Origin } from '../memory/object';
import type { List } from '../support/list';
import type { Site } from './routine';
import type { Frame, Runnable, State } from './state';
import { Step } from './step';

/** The usual limit on Linux and macOS. */
export const STACK_SIZE = 8 * 2 ** 20;
export const STACK_ADDRESS = 0x1000_0000;
/** Addresses are spread wider than a native stack's, which leaves a gap after each object. */
const SPREAD = 8;
export const HEAP_ADDRESS = STACK_ADDRESS + (STACK_SIZE + 64) * SPREAD;

export function checkDepth(state: State, site: Site, frame: Frame): void {
  if (frame.stackBytes > STACK_SIZE) new Step(state, site).fail({ kind: 'stack-exhaustion' });
}

/** An object that lives until `frame` returns. */
export function allocateLocal(state: State, site: Site, frame: Frame, size: Int, origin: Origin): MemoryObject {
  let address: number | undefined;
  if (typeof size !== 'object') {
    // Several stacks cannot share one range of addresses, so with threads each object gets a new one.
    if (!state.machine.image.threading) address = STACK_ADDRESS + alignUp(frame.stackBytes, 8) * SPREAD;
    frame.stackBytes += size < 0 ? Infinity : alignUp(Number(size) || 1, 8);
    checkDepth(state, site, frame);
  }
  const object = state.memory.allocate('stack', size, UNSET_BYTE, origin, address);
  frame.objects = { item: object, rest: frame.objects };
  return object;
}

export function countLocals(frame: Frame): number {
  let count = 0;
  for (let node: List<MemoryObject> = frame.objects; node; node = node.rest) count++;
  return count;
}

/** The locals that `releaseLocals` has freed, each with the function that it belonged to. */
const scopedBy = new WeakMap<MemoryObject, Runnable>();

/** Frees the locals made since there were `count`, as leaving the scope of a variable-length array does. */
export function releaseLocals(state: State, frame: Frame, count: number): void {
  for (let extra = countLocals(frame) - count; extra > 0; extra--) {
    const { item, rest } = frame.objects!;
    state.memory.release(item);
    scopedBy.set(item, frame.code);
    if (typeof item.size === 'number') frame.stackBytes -= alignUp(item.size || 1, 8);
    frame.objects = rest;
  }
}

/** Whether a local that is gone went with its scope, in a function that is still running. */
export function hasLeftScope(state: State, local: MemoryObject): boolean {
  const code = scopedBy.get(local);
  for (let frame: Frame | undefined = state.frame; frame; frame = frame.caller) if (frame.code === code) return true;
  return false;
}
