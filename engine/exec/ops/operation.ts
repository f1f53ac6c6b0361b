// The full definition of each instruction that only computes a value. Constant expressions use it too.
import { equal } from '../../expr/compare';
import type { Arithmetic } from '../../expr/float';
import type { Int } from '../../expr/term';
import { CAST_OPS } from '../../ir/reader';
import type { Instruction } from '../../ir/syntax';
import { type FloatType, isScalar, laneOf, memberOf, type SequenceType, type Type } from '../../ir/types';
import { choose, type Scalar, toInt, type Value } from '../../memory/value';
import { bitsOf, valueOf } from '../bits';
import type { Site } from '../routine';
import type { State } from '../state';
import { Step } from '../step';
import { addressOf } from './addresses';
import { compareFloats, convertFloat, floatArithmetic, negate } from './floats';
import { arithmetic, checkOf, comparison, INTEGER_OPS, PREDICATES, resizeScalar } from './integers';
import { pureIntrinsic } from './intrinsics';
import { memoized } from './memo';

export type Computation = (...values: Value[]) => Value;
export type Operation = (state: State, ...values: Value[]) => Value;
export type LaneComputation = (a: Scalar, b: Scalar, c: Scalar) => Value;

/** An instruction's checks, and then its computation. */
export function operationOf(each: Instruction, site: Site): Operation {
  const compute = pureIntrinsic(each)?.() ?? computationOf(each);
  const check = each.type.kind === 'int' ? checkOf(each, each.type.bits) : undefined;
  if (each.type.kind === 'vector' && /^[su](div|rem)$/.test(each.op)) return checkedLanes(each, site, compute);
  if (each.operands.length > 3 || each.op === 'call') return (_, ...values) => compute(...values);
  if (each.operands.length === 3) return (_, a, b, c) => compute(a, b, c);
  const remembering = memoized(compute);
  if (!check) return (_, a, b) => remembering(a, b);
  const { bits } = laneOf(each.type);
  return (state, a, b) => {
    check(new Step(state, site), toInt(bits, a), toInt(bits, b));
    return remembering(a, b);
  };
}

function checkedLanes(each: Instruction, site: Site, compute: Computation): Operation {
  const { bits } = laneOf(each.type);
  const check = checkOf(each, bits);
  return (state, a, b) => {
    (a as Value[]).forEach((lane, i) =>
      check?.(new Step(state, site), toInt(bits, lane), toInt(bits, (b as Value[])[i])),
    );
    return compute(a, b);
  };
}

/** Applies a computation on scalars to each lane, if the result is a vector. */
export function laneWise(type: Type, compute: LaneComputation): Computation {
  if (type.kind !== 'vector') return compute as Computation;
  return (...values) =>
    Array.from({ length: type.count }, (_, i) => {
      const [a, b, c] = values.map((value) => (Array.isArray(value) ? value[i] : value) as Scalar);
      return compute(a, b, c);
    });
}

/** `condition ? a : b`, for values of any type. */
export function select(type: Type, condition: Int, a: Value, b: Value): Value {
  if (typeof condition !== 'object') return condition === 0 ? b : a;
  if (!isScalar(type))
    return (a as Value[]).map((item, i) => select(memberOf(type, i).type, condition, item, (b as Value[])[i]));
  if (type.kind !== 'float') return choose(type.bits, condition, a as Scalar, b as Scalar);
  return valueOf(type, choose(type.bits, condition, bitsOf(type, a), bitsOf(type, b)) as Int);
}

export function computationOf(each: Instruction): Computation {
  const { op, type, operands, indices } = each;
  const source = operands[0].type;
  switch (op) {
    case 'getelementptr':
      return addressOf(each);
    case 'freeze':
      return (a) => a;
    case 'bitcast':
      return (a) => valueOf(type, bitsOf(source, a));
    case 'select':
      if (source.kind === 'vector') return laneWise(type, (c, a, b) => select(laneOf(type), c as Int, a, b));
      return (c, a, b) => select(type, c as Int, a, b);
    case 'extractvalue':
      return (a) => indices.reduce((whole, index) => (whole as Value[])[index], a);
    case 'insertvalue':
      return (a, b) => replace(a, indices, b);
    case 'extractelement':
      return (a, index) => (a as Value[]).reduce((rest, lane, i) => select(type, isLane(index, i), lane, rest));
    case 'insertelement':
      return (a, b, index) => (a as Value[]).map((lane, i) => select(laneOf(type), isLane(index, i), b, lane));
    case 'shufflevector':
      return (a, b, mask) => {
        const { count } = source as SequenceType;
        return (mask as Int[]).map((i) =>
          typeof i !== 'number' ? (a as Value[])[0] : ((i < count ? a : b) as Value[])[i % count],
        );
      };
    default:
      return laneWise(type, laneComputationOf(each));
  }
}

function isLane(index: Value, lane: number): Int {
  const int = index as Int;
  return equal(typeof int === 'object' ? int.width : 64, int, lane);
}

function replace(whole: Value, path: number[], part: Value): Value {
  if (path.length === 0) return part;
  return (whole as Value[]).with(path[0], replace((whole as Value[])[path[0]], path.slice(1), part));
}

function laneComputationOf({ op, type, operands, modifiers }: Instruction): LaneComputation {
  const [from, to] = [laneOf(operands[0].type), laneOf(type)];
  const integerOp = INTEGER_OPS.get(op);
  if (integerOp !== undefined) return (a, b) => arithmetic(integerOp, to.bits, a, b);
  if (op === 'icmp') {
    const predicate = PREDICATES[modifiers.at(-1)!];
    return (a, b) => comparison(predicate, from.bits, a, b);
  }
  if (op === 'fcmp') return (a, b) => compareFloats(modifiers.at(-1)!, from as FloatType, a, b);
  if (op === 'fneg') return (a) => negate(to as FloatType, a);
  if (!CAST_OPS.has(op)) return (a, b) => floatArithmetic(op.slice(1) as Arithmetic, to as FloatType, a, b);
  if (from.kind === 'float' || to.kind === 'float') return (a) => convertFloat(from, to, op === 'sitofp', a);
  const isSigned = op === 'sext';
  return (a) => resizeScalar(a, from.bits, to.bits, isSigned);
}
