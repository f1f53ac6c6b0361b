// <stdlib.h>, apart from allocation and exit.
import { binary, ite, multiply, or, subtract } from '../expr/build';
import { equal, less, notEqual } from '../expr/compare';
import { minSigned } from '../expr/concrete';
import { Op } from '../expr/op';
import type { Int } from '../expr/term';
import { at, reach } from '../exec/access';
import { deposit, gather } from '../exec/bulk';
import type { Call, Model } from '../exec/call';
import { type FloatType, laneOf } from '../ir/types';
import type { Pointer, Value } from '../memory/value';
import { EINVAL, ERANGE, setErrno } from './errno';
import { scanFloat, scanInteger, Scanner } from './numbers';
import { numberArguments, pairResult } from './pairs';
import { ByteReader, narrowed, wideUnit } from './text';

/** Reads a number at the start of the first argument, and stores its end through the second if there is one. */
function convert(call: Call, hasEnd: boolean, scan: (scanner: Scanner) => Value | undefined, isWide = false): Value {
  const unit = isWide ? wideUnit(call) : 1;
  const reader = new ByteReader(call, 0, true, undefined, unit);
  const scanner = new Scanner(call, (index) => (isWide ? narrowed(reader.at(index)!) : reader.at(index)));
  scanner.skipSpace();
  const value = scan(scanner);
  if (hasEnd && !call.isNull(1)) {
    const end = at(call, reader.start, value === undefined ? 0 : scanner.position * unit);
    call.store(call.scalar(1), call.state.machine.image.layout.pointer, end, 1);
  }
  return value ?? 0;
}

function resultBits(call: Call): number {
  return laneOf(call.site.instruction.type).bits;
}

export const toInteger =
  (isSigned: boolean, isWide = false): Model =>
  (call) => {
    const base = Number(call.concretize(call.int(2)));
    if (base < 0 || base === 1 || base > 36) return (setErrno(call, EINVAL), 0);
    return convert(
      call,
      true,
      (scanner) => {
        const number = scanInteger(scanner, base, resultBits(call), isSigned);
        setErrno(call, ERANGE, number?.isOutOfRange ?? 0);
        return number?.value;
      },
      isWide,
    );
  };

const atol: Model = (call) => convert(call, false, (scanner) => scanInteger(scanner, 10, 64, true)?.value);

export const toFloat =
  (hasEnd: boolean, isWide = false): Model =>
  (call) =>
    convert(call, hasEnd, (scanner) => scanFloat(scanner, call.site.instruction.type as FloatType), isWide);

const abs: Model = (call) => {
  const width = resultBits(call);
  const value = call.int(0, width);
  call.require(notEqual(width, value, minSigned(width)), {
    kind: 'signed-overflow',
    operands: { op: Op.Sub, width, a: 0, b: value },
  });
  return ite(width, less(width, value, 0, true), subtract(width, 0, value), value);
};

const divide: Model = (call) => {
  const type = laneOf(call.site.instruction.operands.at(-1)!.type);
  const [a, b] = numberArguments(call, type, true) as Int[];
  call.require(notEqual(type.bits, call.defined(b, 'divisor'), 0), { kind: 'division-by-zero' });
  call.require(or(notEqual(type.bits, a, minSigned(type.bits)), notEqual(type.bits, b, -1)), {
    kind: 'signed-overflow',
  });
  return pairResult(call, type, [binary(Op.SDiv, type.bits, a, b), binary(Op.SRem, type.bits, a, b)]);
};

/** The elements of an array argument, whose count and size follow it. */
function elementsOf(
  call: Call,
  argument: number,
  isWrite: boolean,
): { count: number; size: number; element: (index: number) => Pointer } {
  const total = multiply(call.width, call.size(argument + 1), call.size(argument + 2));
  const start = call.decide(equal(call.width, total, 0)) ? undefined : call.pin(call.scalar(argument), argument);
  if (start) reach(call, start, total, isWrite, argument);
  const [count, size] = [1, 2].map((offset) => (start ? Number(call.concretize(call.size(argument + offset))) : 0));
  return { count, size, element: (index) => at(call, start!, index * size) };
}

/** Binary insertion into a list of indexes, and then one pass that moves the elements. It is stable, as glibc's is. */
const qsort: Model = (first) => {
  const { count, size, element } = elementsOf(first, 0, true);
  const compare = first.args[3];
  const insert = (call: Call, order: readonly number[], low: number, high: number): Value => {
    if (low === high) [order, low, high] = [order.toSpliced(low, 0, order.length), 0, order.length + 1];
    if (order.length < count) {
      const middle = (low + high) >> 1;
      return call.invoke(compare, [element(order[middle]), element(order.length)], (next) =>
        next.decide(less(32, 0, next.int(0), true))
          ? insert(next, order, low, middle)
          : insert(next, order, middle + 1, high),
      );
    }
    const moved = order.map((index) => gather(call, element(index), size, size));
    moved.forEach((pieces, index) => deposit(call, element(index), pieces, size));
    return 0;
  };
  return count > 1 ? insert(first, [], 0, 0) : 0;
};

const bsearch: Model = (first) => {
  const { count, element } = elementsOf(first, 1, false);
  const [key, , , , compare] = first.args;
  const search = (call: Call, low: number, high: number): Value => {
    if (low === high) return 0;
    const middle = (low + high) >> 1;
    return call.invoke(compare, [key, element(middle)], (next) => {
      if (next.decide(equal(32, next.int(0), 0))) return element(middle);
      return next.decide(less(32, next.int(0), 0, true)) ? search(next, low, middle) : search(next, middle + 1, high);
    });
  };
  return search(first, 0, count);
};

export const stdlibModels: Record<string, Model> = {
  strtol: toInteger(true),
  strtoll: toInteger(true),
  strtoimax: toInteger(true),
  strtoul: toInteger(false),
  strtoull: toInteger(false),
  strtoumax: toInteger(false),
  atoi: atol,
  atol,
  atoll: atol,
  strtof: toFloat(true),
  strtod: toFloat(true),
  strtold: toFloat(true),
  atof: toFloat(false),
  abs,
  labs: abs,
  llabs: abs,
  imaxabs: abs,
  div: divide,
  ldiv: divide,
  lldiv: divide,
  imaxdiv: divide,
  qsort,
  bsearch,
};
