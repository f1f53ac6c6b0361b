// Calls and returns, between the program's functions and the library's models.
import { unset } from '../expr/term';
import { laneOf, type Type } from '../ir/types';
import { namedOrigin } from '../memory/object';
import { Pointer, type Value } from '../memory/value';
import { isNull, reach, resolve } from './access';
import { adapt } from './bits';
import { copyMemory } from './bulk';
import { Call, type Model } from './call';
import { keepFrame } from './holders';
import { CodeOrigin } from './image';
import type { Routine, Site } from './routine';
import { allocateLocal, checkDepth } from './stack';
import { Frame, type Runnable, type State } from './state';
import { Step } from './step';
import { spill } from './variadic';

/** Starts a call. Returns true if it is already over, with its result in the state. */
export function call(state: State, site: Site, callee: Value, args: Value[]): boolean {
  const origin = callee instanceof Pointer && callee.offset === 0 ? callee.object.origin : undefined;
  const target = origin instanceof CodeOrigin ? origin.target() : indirectCall(callee);
  if (typeof target === 'function') return runModel(state, site, target, args);
  if (site.matched === target) state.frame = newFrame(state, site, target, args);
  else if (matches(site, target)) {
    site.matched = target;
    state.frame = newFrame(state, site, target, args);
  } else return runModel(state, site, (adapted) => adaptedCall(adapted, target), args);
  return false;
}

export function newFrame(state: State, site: Site, routine: Routine, args: readonly Value[]): Frame {
  const slots = routine.blankSlots.slice();
  for (let i = 0; i < args.length; i++) slots[i] = args[i];
  const frame = new Frame(routine, slots, state.frame, state.frame.stackBytes + routine.stackBytes);
  checkDepth(state, site, frame);
  return frame;
}

export function leave(state: State, frame: Frame, result: Value): void {
  if (frame.caller!.stackBytes === 0) keepFrame(state, frame);
  for (let node = frame.objects; node !== undefined; node = node.rest) state.memory.release(node.item);
  const caller = frame.caller!;
  state.frame = caller.isShared ? caller.copy() : caller;
  state.result = result;
}

/** Whether the arguments can go into the callee's frame as they are. */
function matches({ instruction }: Site, routine: Routine): boolean {
  const { returns, parameters, isVariadic } = routine.symbol.signature;
  const types = instruction.operands.slice(1).map(({ type }) => type);
  const areAlike = (a: Type, b: Type): boolean => a.kind === b.kind && a.size === b.size;
  if (isVariadic || instruction.copied.some(Boolean) || types.length !== parameters.length) return false;
  return areAlike(instruction.type, returns) && parameters.every(({ type }, i) => areAlike(type, types[i]));
}

/** A call with variadic arguments, structs passed by value, or an old-style prototype that does not match. */
function adaptedCall(outer: Call, routine: Routine): Value {
  const { state, site } = outer;
  const { parameters, isVariadic } = routine.symbol.signature;
  const sources = site.instruction.copied.map((type, i) => type && reach(outer, outer.args[i], type.size, false, i));
  return outer.invokeWith(
    () => {
      const args = outer.args.map((value, i) => {
        const type = site.instruction.copied[i];
        if (!type) return value;
        const variable = i < parameters.length ? routine.variableAt(parameters[i].name) : undefined;
        const origin = namedOrigin(variable?.name ?? 'an argument', variable?.type);
        const copy = new Pointer(allocateLocal(state, site, state.frame, type.size, origin), 0);
        copyMemory(new Step(state, site), copy, sources[i]!, type.size);
        return copy;
      });
      const types = site.instruction.operands.map(({ type }) => type).slice(1);
      const all = args.map((value, i) => ({ value, type: types[i], copied: site.instruction.copied[i] }));
      const variadic = isVariadic ? spill(new Step(state, site), all, parameters.length) : undefined;
      enter(state, site, routine, args);
      state.frame.variadic = variadic;
    },
    (after) => after.args[0],
  );
}

/** Pushes a frame for a function, fitting the arguments to its parameters. */
export function enter(state: State, site: Site, routine: Routine, args: readonly Value[]): void {
  const fitted = routine.symbol.signature.parameters.map(({ type }, i) =>
    i < args.length ? adapt(args[i], type) : unset(laneOf(type).bits),
  );
  state.frame = newFrame(state, site, routine, fitted);
}

/** A call through a pointer that is not plainly one function. */
function indirectCall(callee: Value): Model {
  return (outer) => {
    const pointer = resolve(outer, callee);
    outer.require(pointer.object.kind === 'code' ? isNull(outer.width, pointer.offset) : 0, {
      kind: 'invalid-call',
      pointer,
    });
    const { state, site, args } = outer;
    return outer.invokeWith(
      () => call(state, site, new Pointer(pointer.object, 0), [...args]),
      (after) => after.args[0],
    );
  };
}

export function runModel(state: State, site: Site, model: Model, args: readonly Value[]): boolean {
  return new Call(state, site, model, args).run();
}

/** A frame that runs a model: again from its start after a fork, or onwards with a callback's result. */
export class Continuation implements Runnable {
  constructor(
    private readonly site: Site,
    private readonly model: Model,
    private readonly args?: readonly Value[],
  ) {}

  push(state: State): void {
    state.frame = new Frame(this, [], state.frame, state.frame.stackBytes);
  }

  run(state: State, frame: Frame): void {
    // The frame at the bottom of a stack has no caller, and stays.
    if (frame.caller) leave(state, frame, state.result);
    runModel(state, this.site, this.model, this.args ?? [state.result]);
  }

  siteAt(): Site {
    return this.site;
  }
}
