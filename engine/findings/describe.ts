// Puts a fault, and the branches that led to it, into the terms of the C source.
import { type Concrete, unsigned } from '../expr/concrete';
import { type Assignment, evaluate } from '../expr/evaluate';
import { Op } from '../expr/op';
import { unsetOrigin } from '../expr/unset';
import type { Fault, Operands, Use } from '../exec/fault';
import type { Site } from '../exec/routine';
import { STACK_SIZE } from '../exec/stack';
import type { Decision } from '../exec/state';
import { floatLiteral } from '../inspect/literals';
import { SourcePhrases } from '../inspect/source-phrase';
import { integerType, OPERATORS } from '../inspect/term-phrase';
import { NOWHERE } from '../memory/object';
import {
  calleeOf,
  describeAccess,
  describeFree,
  describeIndex,
  holderOf,
  nameOf,
  plural,
  type Scene,
} from './describe-memory';

export function describeFault(fault: Fault, site: Site, model: Assignment): string {
  const phrases = new SourcePhrases(site.routine);
  const scene: Scene = {
    site,
    phrases,
    width: site.routine.image.layout.pointer.bits,
    example: (value) => evaluate(value, model),
  };
  const operandText = (index: number): string | undefined => {
    const operand = site.instruction.operands.at(index);
    return operand && phrases.value(operand)?.text;
  };
  if ('describe' in fault) {
    return fault.describe(scene.example, {
      callee: calleeOf(site),
      holder: () => holderOf(site),
      operand: operandText,
      object: nameOf,
      bytes: (count) => plural(unsigned(scene.width, scene.example(count)), 'byte'),
      float: (format, bits) => floatLiteral(format, scene.example(bits)),
      integerType: (bits, isSigned) => integerType(bits, isSigned).name,
    });
  }
  if ('access' in fault) return describeAccess(scene, fault.kind, fault.access);
  switch (fault.kind) {
    case 'out-of-bounds':
      return describeIndex(scene, scene.example(fault.index), fault.count);
    case 'double-free':
    case 'invalid-free':
      return describeFree(scene, fault.kind, fault.pointer);
    case 'invalid-call':
      return `Calls ${operandText(0) ?? 'a pointer'}, which ${fault.pointer.object === NOWHERE ? 'is NULL' : 'does not point to a function'}`;
    case 'division-by-zero': {
      const divisor = fault.operands && operandText(1);
      return divisor && divisor !== '0' ? `Divides by ${divisor}, which is 0` : 'Divides by zero';
    }
    case 'signed-overflow':
      return fault.operands ? describeOverflow(scene, fault.operands) : 'Signed arithmetic overflows';
    case 'invalid-shift':
      return fault.operands
        ? describeShift(scene, fault.operands, operandText(-2))
        : 'Shifts by more than the type allows';
    case 'uninitialized-read':
      return describeUnset(scene, fault.use, unsetOrigin(fault.value) || undefined, fault.argument);
    case 'assertion':
      return fault.text ? `Assertion ${fault.text} fails` : 'An assertion fails';
    case 'abort':
      return 'Aborts';
    case 'unreachable':
      return 'Reaches code that is marked as unreachable';
    case 'stack-exhaustion': {
      const callee = calleeOf(site);
      return `Overflows the ${STACK_SIZE / 2 ** 20} MB stack${callee ? ` in nested calls to ${callee}` : ''}`;
    }
    case 'invalid-array-length':
      return 'Declares an array whose length is not positive';
  }
}

function describeOverflow({ site, phrases, example }: Scene, { op, width, a, b }: Operands): string {
  const number = (value: Concrete): string => (value < 0 ? `(${value})` : String(value));
  const sum =
    op === Op.Sub && a === 0 ? `-${number(example(b))}` : `${example(a)} ${OPERATORS[op]} ${number(example(b))}`;
  const source = phrases.result(site.instruction)?.text;
  const type = width === 64 ? 'a 64-bit integer' : integerType(width, true).name;
  return source && source !== sum ? `${source} overflows ${type}, as ${sum}` : `${sum} overflows ${type}`;
}

function describeShift({ example }: Scene, { width, a, b }: Operands, source: string | undefined): string {
  const [value, count] = [example(a), example(b)];
  if (unsigned(width, count) >= width) return `Shifts ${source ?? 'a value'} by ${count}, but it has ${width} bits`;
  return value < 0
    ? `Shifts the negative value ${value} left`
    : `${value} << ${count} does not fit in a signed ${width}-bit integer`;
}

function describeUnset(
  { site, phrases }: Scene,
  use: Use,
  variable: string | undefined,
  argument: number | undefined,
): string {
  const { op, operands } = site.instruction;
  const operand = operands.at(argument !== undefined ? argument + 1 : use === 'divisor' || op === 'store' ? 1 : 0);
  const text = operand && phrases.value(use === 'address' ? phrases.rootOf(operand) : operand)?.text;
  const callee = calleeOf(site);
  const [before, after] = callee
    ? ['Passes', ` to ${callee}`]
    : {
        branch: ['Branches on', ''],
        address: ['Uses', ' in an address'],
        divisor: ['Divides by', ''],
        size: ['Uses', ' as a size'],
        argument: ['Uses', ''],
      }[use];
  if (variable) return `${before} ${variable}${after}, but it was never set`;
  return `${before} ${text ?? 'a value'}${after}, which reads memory that was never set`;
}

/** Says which way a branch went, as in "len > 0 is true". */
export function describeBranch({ site, target }: Decision): string {
  const phrases = new SourcePhrases(site.routine);
  const { op, operands, labels } = site.instruction;
  const subject = phrases.value(operands[0]);
  if (op === 'br') return `${subject?.text ?? 'The condition'} is ${target === 0}`;
  const cases = operands
    .filter((_, i) => i > 0 && labels[i] === labels[target])
    .map((each) => phrases.value(each, subject?.type)?.text);
  return `${subject?.text ?? 'The value'} ${target === 0 ? 'takes the default case' : `is ${cases.join(' or ')}`}`;
}
