// The functions of <klee/klee.h>.
import { and, joinBytes } from '../expr/build';
import { atMost, less, notEqual } from '../expr/compare';
import type { Int } from '../expr/term';
import { reach } from '../exec/access';
import type { Call, Model } from '../exec/call';
import { freshInput } from '../inputs/sizes';
import { typeAt } from '../inspect/members';
import { C_BYTE, C_INT, cArray, type CType } from '../ir/c-types';
import { knownText, writeBytes } from './text';

const LARGEST_INPUT = 2 ** 20;

function symbolic(call: Call, nameArgument: number, type: CType): readonly Int[] {
  const name = (call.isNull(nameArgument) ? '' : knownText(call, nameArgument)) || 'unnamed';
  return freshInput(call, { name, type, role: 'value' }).bytes;
}

const makeSymbolic: Model = (call) => {
  const target = reach(call, call.pin(call.scalar(0), 0), call.size(1), true, 0);
  const size = Number(call.concretize(call.size(1)));
  if (size > LARGEST_INPUT) call.cut(`klee_make_symbolic was given more than ${LARGEST_INPUT} bytes`);
  const whole = target.object.origin.describe().type;
  const type = (whole && typeAt(whole, Number(target.offset), size)) ?? cArray(C_BYTE, size);
  writeBytes(call, 0, symbolic(call, 2, type), size, target);
  return 0;
};

const range: Model = (call) => {
  const [begin, end] = [0, 1].map((argument) => Number(call.concretize(call.int(argument))));
  if (begin >= end) call.cut(`klee_range was given the empty range from ${begin} to ${end}`);
  if (begin + 1 === end) return begin;
  const value = joinBytes(symbolic(call, 2, C_INT));
  call.assume(and(atMost(32, begin, value, true), less(32, value, end, true)));
  return value;
};

export const kleeModels: Record<string, Model> = {
  klee_make_symbolic: makeSymbolic,
  klee_assume: (call) => (call.assume(notEqual(call.width, call.size(0), 0)), 0),
  klee_range: range,
  klee_int: (call) => joinBytes(symbolic(call, 0, C_INT)),
  klee_silent_exit: ({ state }) => state.machine.end(state, { kind: 'excluded' }),
  klee_abort: (call) => call.fail({ kind: 'abort' }),
};
