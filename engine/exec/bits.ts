// Values of any type as plain bits, and back.
import { concat, extract, resize } from '../expr/build';
import { wrap } from '../expr/concrete';
import { isNative } from '../expr/ieee';
import { type Int, Term } from '../expr/term';
import { isScalar, laneOf, memberCount, memberOf, type Type } from '../ir/types';
import { bitsOfHeld, heldFloat } from '../memory/held-float';
import { isInt, objectsOf, type Scalar, toInt, type Value } from '../memory/value';

/** The bits of a scalar or a vector. */
export function bitsOf(type: Type, value: Value): Int {
  const lane = laneOf(type);
  if (Array.isArray(value)) {
    return value
      .map((item) => bitsOf(lane, item))
      .reduce((low, high, i) => concat(high, lane.bits, low, lane.bits * i));
  }
  const isHeld = lane.kind === 'float' && isNative(lane.format) && typeof value !== 'object';
  return isHeld ? bitsOfHeld(lane.format, value) : toInt(lane.bits, value);
}

export function valueOf(type: Type, bits: Int): Value {
  const lane = laneOf(type);
  if (type.kind === 'vector') {
    return Array.from({ length: type.count }, (_, i) => valueOf(lane, extract(bits, i * lane.bits, lane.bits)));
  }
  return lane.kind === 'float' && isNative(lane.format) ? heldFloat(lane.format, bits) : bits;
}

/** A value of any type, with each scalar made by `scalar` from its width. */
export function filledValue(type: Type, scalar: (bits: number) => Int): Value {
  if (isScalar(type)) return scalar(type.bits);
  if (type.kind === 'void' || type.kind === 'function') return 0;
  return Array.from({ length: memberCount(type) }, (_, i) => filledValue(memberOf(type, i).type, scalar));
}

/** Fits a value to the type that its receiver expects, which in old C need not be the type that was sent. */
export function adapt(value: Value, type: Type): Value {
  if (!isScalar(type) || Array.isArray(value)) return value;
  if (value instanceof Term) return resize(value, value.width, type.bits, true);
  if (type.kind === 'float') return value;
  if (isInt(value)) return wrap(type.bits, typeof value === 'number' ? Math.trunc(value) || 0 : value);
  return type.bits >= 32 ? value : wrap(type.bits, objectsOf(value as Scalar)[0].address);
}
