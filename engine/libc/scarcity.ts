import { notEqual } from '../expr/compare';
import type { Call } from '../exec/call';
import type { InputSpec } from '../exec/input';
import { freshInput } from '../inputs/sizes';
import { C_BOOL } from '../ir/c-types';

const FAILURE: InputSpec = { name: 'out of memory', type: C_BOOL, role: 'value' };

/** Whether this allocation fails. It can only where the user asked for that, or a witness says that one may. */
export function isOutOfMemory(call: Call): boolean {
  const { mayRunOutOfMemory, values } = call.state.machine.options;
  if (!mayRunOutOfMemory && values?.(FAILURE) === undefined) return false;
  return call.decide(notEqual(8, freshInput(call, FAILURE).bytes[0], 0));
}
