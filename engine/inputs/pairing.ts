// Which parameters say how long which buffers are. C does not tell, so this goes by types, names and use.
import type { Routine } from '../exec/routine';
import { type CType, isText } from '../ir/c-types';
import { isUsedAsString, type SourceParameter } from './usage';

const LENGTH_NAME = /len|size|count|cnt|num|bytes|cap|sz|^(n|nb|nmemb|nelems?|nitems|argc)$|^n_|_n$/i;
const OTHER_NAME = /^(i|j|k|at|start|from|key|val|value)$|idx|index|pos|off|seed|hash|mask|flag|align|stride|width/i;
const ELEMENT_SIZE = /(elem|element|item|member|entry)_?(size|sz)/i;
const END_NAME = /(end|limit|stop)(_?p(tr)?)?$|^(last|e)$/i;

function isLength(parameter: SourceParameter | undefined): boolean {
  if (parameter?.type.kind !== 'int' || parameter.type.flavour === 'bool') return false;
  const { name, type } = parameter;
  return (
    !ELEMENT_SIZE.test(name) && (LENGTH_NAME.test(name) || (/\bs?size_t$/.test(type.name) && !OTHER_NAME.test(name)))
  );
}

export function targetOf(parameter: SourceParameter | undefined): CType | undefined {
  const target = parameter?.type.kind === 'pointer' ? parameter.type.target() : undefined;
  return target && (target.size > 0 || target.kind === 'void') ? target : undefined;
}

/** The parameter that bounds the buffer at `index`, if one seems to: its length, or a pointer to its end. */
export function boundOf(routine: Routine, parameters: SourceParameter[], index: number): SourceParameter | undefined {
  const [before, own, after] = [parameters[index - 1], parameters[index], parameters[index + 1]];
  const [target, next] = [targetOf(own), targetOf(after)];
  // A `void` that has a name of its own is a handle.
  if (!target || (target.kind === 'void' && !/\bvoid\b/.test(own.type.name))) return undefined;
  const isAlike = next?.size === target.size && isText(next) === isText(target);
  if (isAlike && target.kind !== 'record' && END_NAME.test(after.name)) return after;
  // A struct that comes first is more often the object worked on than an array.
  if (target.kind === 'record' && !/s$|arr|list|table|vec/i.test(own.name)) return undefined;
  if (isLength(after)) return after;
  // As in (int *sum, const int *terms, size_t n). Of (char *out, const char *text, size_t n), n may be either's.
  const isString = (parameter: SourceParameter): boolean =>
    isText(target) && isUsedAsString(routine, parameter.address);
  const shared = isAlike && !isString(own) && !isString(after) ? boundOf(routine, parameters, index + 1) : undefined;
  if (isLength(shared)) return shared;
  return isLength(before) && !targetOf(parameters[index - 2]) ? before : undefined;
}
