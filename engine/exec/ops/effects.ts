// The full definition of each instruction that acts on memory or makes a check.
import { binary, multiply, resize } from '../../expr/build';
import { atMost } from '../../expr/compare';
import { Op } from '../../expr/op';
import { hasUnset, type Int } from '../../expr/term';
import type { SourceVariable } from '../../ir/debug-info';
import { alignUp, laneOf, type ScalarType } from '../../ir/types';
import { UNSET_BYTE } from '../../memory/contents';
import type { Origin } from '../../memory/object';
import { Pointer, type Scalar, toInt, type Value } from '../../memory/value';
import { load, store } from '../access';
import type { Site } from '../routine';
import { allocateLocal, STACK_SIZE } from '../stack';
import { Step } from '../step';
import { nextArgument } from '../variadic';
import { arithmetic, comparison, PREDICATES } from './integers';
import { combination } from './intrinsics';
import { type Operation, select } from './operation';
import { trapFault } from './traps';

type Effect = (step: Step, a: Value, b: Value, c: Value) => Value | void;

/** Every object has this much. */
const USUAL_ALIGNMENT = 16;

export function effectOf(site: Site): Operation {
  const effect = define(site);
  return (state, a, b, c) => effect(new Step(state, site), a, b, c) ?? 0;
}

function define(site: Site): Effect {
  const { op, type, operands, modifiers } = site.instruction;
  switch (op) {
    case 'load':
      return (step, pointer) => load(step, pointer, type);
    case 'store':
      return (step, value, pointer) => store(step, pointer, operands[0].type, value);
    case 'alloca':
      return allocation(site);
    case 'call':
      return lifetimeMarker(site);
    case 'va_arg':
      return (step, list) => nextArgument(step, list, type);
    case 'atomicrmw':
      return (step, pointer, value) => {
        const old = load(step, pointer, type);
        store(step, pointer, type, modified(modifiers.at(-1)!, laneOf(type), old as Scalar, value as Scalar));
        return old;
      };
    case 'cmpxchg':
      return (step, pointer, expected, desired) => {
        const held = laneOf(operands[1].type);
        const old = load(step, pointer, held);
        const matches = comparison(PREDICATES.eq, held.bits, old as Scalar, expected as Scalar);
        store(step, pointer, held, select(held, matches, desired, old));
        return [old, matches];
      };
    default:
      return (step, condition, a, b) => {
        const fault = hasUnset(condition as Int) ? undefined : trapFault(site, a, b);
        if (fault) step.require(condition as Int, fault);
      };
  }
}

function allocation(site: Site): Effect {
  const { routine, instruction } = site;
  const { subject, result, operands } = instruction;
  const origin: Origin = {
    describe: (): Partial<SourceVariable> => routine.variableAt(result!) ?? { location: site.location },
  };
  return (step, count) => {
    if (operands.length === 0) return allocateOnStack(step, subject!.size, subject!.align, origin);
    const { bits } = laneOf(operands[0].type);
    const length = resize(step.simplify(step.defined(toInt(bits, count), 'size')), bits, step.width, false);
    return allocateOnStack(step, multiply(step.width, length, subject!.size), subject!.align, origin);
  };
}

export function allocateOnStack(step: Step, size: Int, align: number, origin: Origin): Pointer {
  const { frame, memory } = step.state;
  // Like the heap, the stack is assumed to have room where it can.
  if (typeof size === 'object' && !step.tryAssume(atMost(step.width, size, STACK_SIZE / 2, false)))
    size = step.example(size);
  if (align > USUAL_ALIGNMENT) {
    frame.stackBytes = alignUp(frame.stackBytes, align);
    memory.nextAddress = alignUp(memory.nextAddress, align);
  }
  return new Pointer(allocateLocal(step.state, step.site, frame, size, origin), 0);
}

function lifetimeMarker(site: Site): Effect {
  const starts = site.routine.startsLifetime(site.instruction);
  return ({ state: { memory } }, pointer) => {
    if (!(pointer instanceof Pointer) || pointer.object.kind !== 'stack') return;
    if (starts) memory.reset(pointer.object, UNSET_BYTE);
    else memory.suspend(pointer.object);
  };
}

function modified(name: string, type: ScalarType, old: Scalar, value: Scalar): Value {
  if (name === 'xchg') return value;
  if (name === 'nand')
    return binary(Op.Xor, type.bits, toInt(type.bits, arithmetic(Op.And, type.bits, old, value)), -1);
  return combination(name, type)!(old, value, 0);
}
