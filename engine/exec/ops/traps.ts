// The fault that each of clang's sanitizer traps stands for.
import { Op } from '../../expr/op';
import type { Int } from '../../expr/term';
import type { Instruction, Operand } from '../../ir/syntax';
import { type FloatType, laneOf, memberOf, type SequenceType } from '../../ir/types';
import { Pointer, type Scalar, toInt, type Value } from '../../memory/value';
import { bitsOf } from '../bits';
import type { Fault } from '../fault';
import { Trap } from '../lower/sanitizer';
import type { Site } from '../routine';
import { isNan } from './floats';

/** `a` and `b` are the check's operands after its condition. Gives nothing where the next instruction says it better. */
export function trapFault({ instruction }: Site, a: Value, b: Value): Fault | undefined {
  const { indices, operands, subject } = instruction;
  switch (indices[0] as Trap) {
    case Trap.Add:
    case Trap.Subtract:
    case Trap.Multiply:
    case Trap.Negate:
      return { kind: 'signed-overflow' };
    case Trap.Divide:
      return { kind: 'division-by-zero' };
    case Trap.Shift: {
      if (operands.length < 3) return { kind: 'invalid-shift' };
      const width = laneOf(operands[1].type).bits;
      return { kind: 'invalid-shift', operands: { op: Op.Shl, width, a: toInt(width, a), b: toInt(width, b) } };
    }
    case Trap.FloatCast:
      return conversionFault(instruction, a as Scalar);
    case Trap.Bounds:
      if (!subject) return constantIndexFault(instruction, a);
      return { kind: 'out-of-bounds', index: a as Int, count: (subject as SequenceType).count };
    case Trap.ArrayLength:
      return { kind: 'invalid-array-length' };
    default:
      return { kind: 'abort' };
  }
}

function conversionFault({ operands, subject, modifiers }: Instruction, value: Scalar): Fault {
  const kind = 'float-conversion';
  // Clang folds the conversion of a constant away.
  if (!subject) return { kind, terms: [], describe: () => 'Converts a float to an integer type that cannot hold it' };
  const type = operands[1].type as FloatType;
  const bits = bitsOf(type, value);
  return {
    kind,
    terms: [bits],
    isFarFetched: isNan(type, value),
    describe(_, words): string {
      const target = words.integerType(laneOf(subject).bits, modifiers[0] === 'fptosi');
      return `Converts ${words.operand(1) ?? 'a float'} to ${target}, which cannot hold ${words.float(type.format, bits)}`;
    },
  };
}

function constantIndexFault({ operands, modifiers }: Instruction, address: Value): Fault | undefined {
  if (!(address instanceof Pointer)) return undefined;
  const offset = Number(address.offset);
  if (offset < 0 || offset >= Number(address.object.size)) return undefined;
  const verb = modifiers[0] === 'store' ? 'Writes' : 'Reads';
  const overrun = overrunIn(operands[1]);
  return {
    kind: 'out-of-bounds',
    terms: [],
    describe: (_, words) =>
      overrun
        ? `${verb} element ${overrun.index} of an array of ${overrun.count} inside ${words.object(address.object)}`
        : `${verb} outside an array inside ${words.object(address.object)}`,
  };
}

/** The index in a constant address that lies outside its array. Recent clangs leave only a byte offset. */
function overrunIn(address: Operand): { index: number; count: number } | undefined {
  if (address.kind !== 'expression') return undefined;
  const { subject, operands } = address.instruction;
  let type = subject;
  for (const operand of operands.slice(2)) {
    const index = operand.kind === 'bits' ? Number(operand.value) : 0;
    if (type?.kind === 'array' && (index < 0 || index >= type.count)) return { index, count: type.count };
    type = type && memberOf(type, index).type;
  }
  return overrunIn(operands[0]);
}
