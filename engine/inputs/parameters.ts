// The arguments of a function that is checked on its own, built from its debug types.
import { multiply } from '../expr/build';
import { equal } from '../expr/compare';
import { read } from '../exec/access';
import { adapt } from '../exec/bits';
import type { Input } from '../exec/input';
import type { Routine } from '../exec/routine';
import type { Step } from '../exec/step';
import { C_INT, type CType, isText } from '../ir/c-types';
import type { Parameter } from '../ir/syntax';
import { alignUp, isScalar } from '../ir/types';
import { UNSET_BYTE } from '../memory/contents';
import { namedOrigin } from '../memory/object';
import { advance, Pointer, type Scalar, type Value } from '../memory/value';
import { InputOrigin } from './objects';
import { boundOf, targetOf } from './pairing';
import { countInput, countOf } from './sizes';
import { isTestedForNull, isUsedAsString, type SourceParameter, sourceParameters } from './usage';
import { ValueBuilder } from './values';

export function functionArguments(step: Step, routine: Routine): Value[] {
  const { state } = step;
  const builder = new ValueBuilder(step);
  const parameters = sourceParameters(routine);
  const bounds = parameters.map((_, index) => boundOf(routine, parameters, index));
  const lengths = new Map<SourceParameter | undefined, Input>();
  for (const bound of new Set(bounds.filter((each) => each !== undefined))) {
    const buffers = parameters.filter((_, i) => bounds[i] === bound);
    const spec = bound.type.kind === 'pointer' ? { name: `${bound.name} - ${buffers[0].name}`, type: C_INT } : bound;
    const most = Math.min(
      ...buffers.map((each) => builder.mostElements(targetOf(each)!)),
      2 ** (spec.type.size * 8 - 1) - 1,
    );
    lengths.set(bound, countInput(step, { name: spec.name, type: spec.type, role: 'value' }, most, most));
    state.machine.isBounded = true;
  }

  let previous: Scalar = 0;
  const pointerFor = (parameter: SourceParameter, target: CType, length: Input | undefined): Scalar => {
    const { name, address } = parameter;
    const { width } = step;
    // A pointer that is itself a bound is the end of the buffer before it.
    const distance = lengths.get(parameter);
    if (distance) return advance(width, previous, multiply(width, countOf(distance, width), target.size || 1));
    const isTerminated = isText(target) && target.isConst && isUsedAsString(routine, address);
    const pointer = length ? builder.buffer(name, target, length, isTerminated) : builder.pointer(name, target);
    const mayBeNull = length ? equal(32, countOf(length, 32), 0) : 1;
    return (previous = isTestedForNull(routine, address) ? builder.maybeNull(name, pointer, mayBeNull) : pointer);
  };
  // Each parameter is first laid out in memory, and then loaded in the pieces that the calling convention wants.
  const homes = parameters.map((parameter, i) => {
    const { name, type } = parameter;
    const pieces =
      type.kind === 'pointer'
        ? [{ offset: 0, tag: type.size, value: pointerFor(parameter, type.target(), lengths.get(bounds[i])) }]
        : (lengths.get(parameter)?.bytes.map((value, offset) => ({ offset, tag: 1, value })) ??
          builder.value(name, type));
    return builder.holding(pieces, alignUp(type.size, 16), new InputOrigin(name, type, 'none'));
  });

  let [index, offset] = [-1, 0];
  return routine.symbol.signature.parameters.map((passed) => {
    if (passed.isResult) {
      const { size } = routine.symbol.module.debugInfo.returnType(routine.symbol.signature.debug);
      return new Pointer(state.memory.allocate('input', size, UNSET_BYTE, namedOrigin('the result')), 0);
    }
    const isFurtherPiece = /\.(coerce)?[1-9]$/.test(passed.name);
    [index, offset] = isFurtherPiece ? [index, alignUp(offset, passed.type.align)] : [index + 1, 0];
    if (index >= parameters.length) return 0;
    const value = pass(step, passed, parameters[index], new Pointer(homes[index].object, offset));
    offset += passed.type.size;
    return value;
  });
}

function pass(step: Step, { type, name }: Parameter, parameter: SourceParameter, home: Pointer): Value {
  const { layout } = step.state.machine.image;
  const held = parameter.type;
  if (type.kind === 'pointer' && held.kind !== 'pointer' && !name.includes('.')) return home;
  // An old-style definition receives small types promoted.
  const isPromoted = isScalar(type) && type.size > held.size && held.kind === 'int';
  return isPromoted ? adapt(read(step, home, layout.int(held.size * 8)), type) : read(step, home, type);
}
