// The time and memory that a run may take.

/** For each file. */
export const DEFAULT_SECONDS = 10;

const MEGABYTE = 2 ** 20;

/** The heap that a run may use by default, in megabytes. */
export const MEMORY_LIMIT = 2000;

/** Whether the heap is so full that going on could kill the process and lose what it has found. */
export function isMemoryShort(): boolean {
  const { used_heap_size: used, heap_size_limit: limit } = process.getBuiltinModule('node:v8').getHeapStatistics();
  return used > Math.min(limit * 0.75, MEMORY_LIMIT * MEGABYTE);
}
