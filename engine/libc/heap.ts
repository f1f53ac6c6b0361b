// The allocation functions of <stdlib.h>. Allocation succeeds wherever the size can be a possible one.
import { and, ite, multiply, not } from '../expr/build';
import { atMost, equal, less, overflows } from '../expr/compare';
import { Op } from '../expr/op';
import type { Int } from '../expr/term';
import { alignUp } from '../ir/types';
import { reach, resolve } from '../exec/access';
import { copyMemory } from '../exec/bulk';
import type { Call, Model } from '../exec/call';
import { allocateOnStack } from '../exec/ops/effects';
import { LARGEST_OBJECT, UNSET_BYTE } from '../memory/contents';
import type { MemoryObject } from '../memory/object';
import { Pointer } from '../memory/value';
import { EINVAL, ENOMEM, setErrno } from './errno';
import { watchBlock } from './leaks';
import { isOutOfMemory } from './scarcity';

/** A new block, or null. A model may allocate once. */
export function allocate(call: Call, size: Int, fill: Int = UNSET_BYTE, isPossible: Int = 1): Pointer | 0 {
  const { width, state, site } = call;
  const fits = atMost(width, size, Math.min(LARGEST_OBJECT, 2 ** (width - 1) - 1), false);
  if (!isOutOfMemory(call) && call.tryAssume(and(isPossible, fits))) {
    const block = (call.block = state.memory.allocate('heap', call.simplify(size), fill, site));
    watchBlock(state, block);
    return new Pointer(block, 0);
  }
  setErrno(call, ENOMEM);
  return 0;
}

function isTooLarge(call: Call, first: number): Int {
  return overflows(Op.Mul, call.width, call.size(first), call.size(first + 1), false);
}

function allocateArray(call: Call, first: number, fill: Int): Pointer | 0 {
  const [count, size] = [call.size(first), call.size(first + 1)];
  return allocate(call, multiply(call.width, count, size), fill, not(isTooLarge(call, first)));
}

/** The block that the first argument points at, after checking that it may be freed. */
function blockToFree(call: Call): MemoryObject | undefined {
  if (call.isNull(0)) return undefined;
  const pointer = resolve(call, call.scalar(0), 0);
  const { object, offset } = pointer;
  call.require(object.kind === 'heap' ? equal(call.width, offset, 0) : 0, { kind: 'invalid-free', pointer });
  if (!call.state.memory.contentsOf(object)) call.fail({ kind: 'double-free', pointer });
  return object;
}

function release(call: Call, block: MemoryObject | undefined): 0 {
  if (block) {
    block.freedBy = call.site;
    call.state.memory.release(block);
  }
  return 0;
}

function reallocate(call: Call, size: () => Int, make: () => Pointer | 0): Pointer | 0 {
  const old = blockToFree(call);
  if (old && call.decide(equal(call.width, size(), 0))) return release(call, old);
  const block = make();
  if (!old || !block) return block;
  const kept = ite(call.width, less(call.width, size(), old.size, false), size(), old.size);
  copyMemory(call, block, new Pointer(old, 0), call.simplify(kept));
  release(call, old);
  return block;
}

export const heapModels: Record<string, Model> = {
  malloc: (call) => allocate(call, call.size(0)),
  calloc: (call) => allocateArray(call, 0, 0),
  aligned_alloc: (call) => allocateAligned(call, call.size(0), call.size(1)),
  posix_memalign: (call) => {
    const { pointer } = call.state.machine.image.layout;
    const alignment = Number(call.concretize(call.size(1)));
    if (alignment < pointer.size || !Number.isInteger(Math.log2(alignment))) return EINVAL;
    const target = reach(call, call.scalar(0), pointer.size, true, 0);
    const block = allocateAligned(call, alignment, call.size(2));
    if (!block) return ENOMEM;
    call.store(target, pointer, block, 0);
    return 0;
  },
  realloc: (call) =>
    reallocate(
      call,
      () => call.size(1),
      () => allocate(call, call.size(1)),
    ),
  reallocarray: (call) =>
    reallocate(
      call,
      // A product that wraps to zero is no request to free the block.
      () => ite(call.width, isTooLarge(call, 1), -1, multiply(call.width, call.size(1), call.size(2))),
      () => allocateArray(call, 1, UNSET_BYTE),
    ),
  alloca: (call) => allocateOnStack(call, call.simplify(call.size(0)), 1, call.site),
  free: (call) => release(call, blockToFree(call)),
};

function allocateAligned(call: Call, alignment: Int, size: Int): Pointer | 0 {
  const { memory } = call.state;
  memory.nextAddress = alignUp(memory.nextAddress, Math.max(Number(call.concretize(alignment)), 16));
  return allocate(call, size);
}
