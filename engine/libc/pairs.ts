// Pairs of numbers as arguments and results. Each ABI has its own way to pass one: through memory, as two
// scalars, or packed into an integer, a vector or an array.
import { concat, extract } from '../expr/build';
import type { Int } from '../expr/term';
import { bitsOf, valueOf } from '../exec/bits';
import type { Call } from '../exec/call';
import { isScalar, laneOf, memberOf, type ScalarType, type Type } from '../ir/types';
import type { Scalar, Value } from '../memory/value';

export type Pair = [Scalar, Scalar];

const returnsInMemory = (call: Call): boolean => call.site.instruction.type.kind === 'void';

/** The call's arguments as a list of numbers of one type, however they were grouped. */
export function numberArguments(call: Call, part: ScalarType, areSingle: boolean): Scalar[] {
  const { layout } = call.state.machine.image;
  const unpack = (type: Type, value: Value, argument: number): Scalar[] => {
    if (type.kind === 'pointer') return call.load(value, layout.array(part, areSingle ? 1 : 2), argument) as Scalar[];
    if (!isScalar(type)) return (value as Value[]).flatMap((item, i) => unpack(memberOf(type, i).type, item, argument));
    const piece = (_: unknown, i: number): Scalar =>
      valueOf(part, extract(bitsOf(type, value), i * part.bits, part.bits)) as Scalar;
    return Array.from({ length: type.bits / part.bits }, piece);
  };
  const { operands } = call.site.instruction;
  return call.args.flatMap((value, i) =>
    i === 0 && returnsInMemory(call) ? [] : unpack(operands[i + 1].type, value, i),
  );
}

/** Gives a pair back in the form that the caller expects. Return this. */
export function pairResult(call: Call, part: ScalarType, pair: Pair): Value {
  const { type } = call.site.instruction;
  if (returnsInMemory(call)) {
    call.store(call.scalar(0), call.state.machine.image.layout.array(part, 2), pair, 0);
    return 0;
  }
  const [low, high] = pair.map((value): Int => bitsOf(part, value));
  if (isScalar(type) || type.kind === 'vector') return valueOf(type, concat(high, part.bits, low, part.bits));
  return [low, high].map((bits, i) => valueOf(laneOf(memberOf(type, i).type), bits));
}
