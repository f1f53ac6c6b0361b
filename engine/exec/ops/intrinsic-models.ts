// The intrinsics that act on memory or on the process.
import { extract, not } from '../../expr/build';
import { equal } from '../../expr/compare';
import type { Int } from '../../expr/term';
import type { Pointer, Value } from '../../memory/value';
import { check, resolve } from '../access';
import { copyMemory, fillMemory } from '../bulk';
import type { Call, Model } from '../call';
import { keepLocals } from '../holders';
import { checkApart } from '../overlap';
import { countLocals, releaseLocals } from '../stack';
import { copyList, startList } from '../variadic';
import { intrinsicName } from './intrinsics';

/** A pointer argument, checked for `size` bytes. It is missing if the size can only be zero. */
export function rangeArgument(call: Call, argument: number, size: Int, isWrite: boolean): Pointer | undefined {
  if (size === 0) return undefined;
  const pointer = resolve(call, call.scalar(argument), argument);
  const isEmpty = equal(call.width, size, 0);
  // An empty range may start anywhere, even at null.
  return check(call, { pointer, size, isWrite, argument }, not(isEmpty)) && call.may(not(isEmpty))
    ? pointer
    : undefined;
}

/** Copies `size` bytes from the second argument to the first. */
export function copyRange(call: Call, size: Int, mayOverlap: boolean): Value {
  const source = rangeArgument(call, 1, size, false);
  const target = rangeArgument(call, 0, size, true);
  if (!source || !target) return call.args[0];
  // Compilers copy a struct onto itself for `a = a`, so every memcpy allows that.
  const isSame = equal(call.width, target.offset, source.offset);
  if (!mayOverlap) checkApart(call, { start: target, size }, { start: source, size }, isSame);
  copyMemory(call, target, source, size);
  return call.args[0];
}

const memcpy: Model = (call) => copyRange(call, call.simplify(call.size(2)), false);
const memmove: Model = (call) => copyRange(call, call.simplify(call.size(2)), true);

export const memset: Model = (call) => {
  const size = call.simplify(call.size(2));
  const target = rangeArgument(call, 0, size, true);
  if (target) fillMemory(call, target, extract(call.int(1), 0, 8), size);
  return call.args[0];
};

const nothing: Model = () => 0;
const trap: Model = (call) => call.fail({ kind: 'abort' });

const MODELS = new Map<string | undefined, Model>(
  Object.entries({
    memcpy,
    'memcpy.inline': memcpy,
    memmove,
    memset,
    'memset.inline': memset,
    va_start: (call) => (startList(call, call.args[0]), 0),
    va_copy: (call) => (copyList(call, call.args[0], call.args[1]), 0),
    va_end: nothing,
    stacksave: (call) => countLocals(call.state.frame),
    stackrestore: (call) => {
      keepLocals(call.state, call.state.frame);
      releaseLocals(call.state, call.state.frame, Number(call.size(0)));
      return 0;
    },
    assume: (call) => (call.require(call.int(0, 1), { kind: 'unreachable' }), 0),
    trap,
    debugtrap: trap,
    ubsantrap: trap,
    'get.rounding': () => 1,
    'flt.rounds': () => 1,
    prefetch: nothing,
    donothing: nothing,
    sideeffect: nothing,
    clear_cache: nothing,
    'var.annotation': nothing,
    'experimental.noalias.scope.decl': nothing,
    returnaddress: nothing,
    frameaddress: nothing,
    readcyclecounter: nothing,
  } satisfies Record<string, Model>),
);

export function intrinsicModel(name: string): Model | undefined {
  return MODELS.get(intrinsicName(name));
}
