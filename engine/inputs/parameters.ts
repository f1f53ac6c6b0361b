// The arguments of a function that is checked on its own, built from its debug types.
import { equal } from '../expr/compare';
import { read } from '../exec/access';
import { adapt } from '../exec/bits';
import type { Input } from '../exec/input';
import type { Routine } from '../exec/routine';
import type { Step } from '../exec/step';
import { type CType, isText } from '../ir/c-types';
import type { Parameter } from '../ir/syntax';
import { alignUp, isScalar } from '../ir/types';
import { UNSET_BYTE } from '../memory/contents';
import { namedOrigin } from '../memory/object';
import { Pointer, type Scalar, type Value } from '../memory/value';
import { InputOrigin } from './objects';
import { countInput, countOf } from './sizes';
import { isTestedForNull, isUsedAsString } from './usage';
import { ValueBuilder } from './values';

interface SourceParameter {
  name: string;
  type: CType;
  address: string;
}

const LENGTH_NAME = /len|size|count|cnt|num|bytes|cap|sz|^(n|nb|nmemb|nelems?|nitems|argc)$|^n_|_n$/i;
const OTHER_NAME = /^(i|j|k|at|start|from|key|val|value)$|idx|index|pos|off|seed|hash|mask|flag|align|stride|width/i;
const ELEMENT_SIZE = /(elem|element|item|member|entry)_?(size|sz)/i;

function isLength(parameter: SourceParameter | undefined): boolean {
  if (parameter?.type.kind !== 'int' || parameter.type.flavour === 'bool' || ELEMENT_SIZE.test(parameter.name))
    return false;
  return (
    LENGTH_NAME.test(parameter.name) || (/\bs?size_t$/.test(parameter.type.name) && !OTHER_NAME.test(parameter.name))
  );
}

function targetOf(parameter: SourceParameter | undefined): CType | undefined {
  const target = parameter?.type.kind === 'pointer' ? parameter.type.target() : undefined;
  return target && (target.size > 0 || target.kind === 'void') ? target : undefined;
}

/** The parameter that holds the length of the buffer at `index`, if one seems to. */
function lengthOf(parameters: SourceParameter[], index: number): SourceParameter | undefined {
  const target = targetOf(parameters[index]);
  if (!target) return undefined;
  // A struct that comes first is more often the object worked on than an array.
  if (target.kind === 'record' && !/s$|arr|list|table|vec/i.test(parameters[index].name)) return undefined;
  const [before, after] = [parameters[index - 1], parameters[index + 1]];
  if (isLength(after)) return after;
  // As in (int *sum, const int *terms, size_t n).
  if (!isText(target) && targetOf(after)?.size === target.size && !isText(targetOf(after)!))
    return lengthOf(parameters, index + 1);
  return isLength(before) && !targetOf(parameters[index - 2]) ? before : undefined;
}

export function sourceParameters(routine: Routine): SourceParameter[] {
  return routine
    .variables()
    .filter(({ variable }) => variable.parameter > 0)
    .sort((a, b) => a.variable.parameter - b.variable.parameter)
    .map(({ address, variable: { name, type } }) => ({ name, type, address }));
}

export function functionArguments(step: Step, routine: Routine): Value[] {
  const { state } = step;
  const builder = new ValueBuilder(step);
  const parameters = sourceParameters(routine);
  const pairs = parameters.map((_, index) => lengthOf(parameters, index));
  const lengths = new Map<SourceParameter | undefined, Input>();
  for (const { name, type } of new Set(pairs.filter((length) => length !== undefined))) {
    const length = parameters.find((each) => each.name === name);
    const limits = parameters.flatMap((each, i) =>
      pairs[i] === length ? [builder.mostElements(targetOf(each)!)] : [],
    );
    const most = Math.min(...limits, 2 ** (type.size * 8 - 1) - 1);
    lengths.set(length, countInput(step, { name, type, role: 'value' }, most, most));
    state.machine.isBounded = true;
  }

  const pointerFor = ({ name, address }: SourceParameter, target: CType, length: Input | undefined): Scalar => {
    const isTerminated = isText(target) && target.isConst && isUsedAsString(routine, address);
    const pointer = length ? builder.buffer(name, target, length, isTerminated) : builder.pointer(name, target);
    return isTestedForNull(routine, address)
      ? builder.maybeNull(name, pointer, length ? equal(32, countOf(length, 32), 0) : 1)
      : pointer;
  };
  // Each parameter is first laid out in memory, and then loaded in the pieces that the calling convention wants.
  const homes = parameters.map((parameter, i) => {
    const { name, type } = parameter;
    const pieces =
      type.kind === 'pointer'
        ? [{ offset: 0, tag: type.size, value: pointerFor(parameter, type.target(), lengths.get(pairs[i])) }]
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
