import { add, multiply, resize } from '../../expr/build';
import { wrap } from '../../expr/concrete';
import type { Int } from '../../expr/term';
import type { Instruction } from '../../ir/syntax';
import { laneOf, memberOf, type SequenceType } from '../../ir/types';
import { advance, type Scalar, toInt, type Value } from '../../memory/value';

/** A `getelementptr` adds a fixed offset, and for each operand that is not a constant, its value times a size. */
export interface AddressPlan {
  offset: number;
  strides: { operand: number; size: number }[];
}

export function addressPlan({ subject, operands }: Instruction): AddressPlan {
  const plan: AddressPlan = { offset: 0, strides: [] };
  let type = subject!;
  for (let operand = 1; operand < operands.length; operand++) {
    const given = operands[operand];
    // All lanes of a vector of addresses take the same field.
    const index = given.kind === 'aggregate' && operand > 1 && type.kind === 'struct' ? given.items[0] : given;
    const known = index.kind === 'zero' ? 0 : index.kind === 'bits' ? Number(index.value) : NaN;
    if (operand > 1 && type.kind === 'struct') {
      plan.offset += type.offsets[known];
      type = memberOf(type, known).type;
      continue;
    }
    if (operand > 1) type = (type as SequenceType).element;
    if (Math.abs(known * type.size) < 2 ** 48) plan.offset += known * type.size;
    else plan.strides.push({ operand, size: type.size });
  }
  return plan;
}

export function addressOf(each: Instruction): (...values: Value[]) => Value {
  const { offset, strides } = addressPlan(each);
  const width = laneOf(each.type).bits;
  const widths = each.operands.map(({ type }) => laneOf(type).bits);
  const address = (...values: Value[]): Scalar => {
    let delta: Int = wrap(width, offset);
    for (const { operand, size } of strides) {
      const index = resize(toInt(widths[operand], values[operand]), widths[operand], width, true);
      delta = add(width, delta, multiply(width, index, size));
    }
    return advance(width, values[0], delta);
  };
  const { type } = each;
  if (type.kind !== 'vector') return address;
  return (...values) =>
    Array.from({ length: type.count }, (_, i) =>
      address(...values.map((value) => (Array.isArray(value) ? value[i] : value))),
    );
}
