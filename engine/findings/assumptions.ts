import type { Input } from '../exec/input';
import { type CType, isText } from '../ir/c-types';

function elementOf(type: CType): CType | undefined {
  return type.kind === 'array' ? type.element : undefined;
}

function assumptionAbout({ name, role, type, length, isField }: Input): string | undefined {
  if (role === 'invented') return `${name} can be anything`;
  if (role === 'string') return `${name} is a string of any length`;
  if (role === 'buffer')
    return `${name} has exactly ${length!.name} ${isText(elementOf(type)!) ? 'characters' : 'elements'}`;
  if (role === 'link') return `${name.replace(' != NULL', '')} can be NULL`;
  if (role !== 'value') return undefined;
  return type.kind === 'enum'
    ? `${name} holds one of its enumerators`
    : isField
      ? `${name} can hold any value`
      : undefined;
}

/** What was assumed of these inputs, beyond what their types say. */
export function assumptionsAbout(inputs: readonly Input[]): string[] {
  return inputs.flatMap((input) => assumptionAbout(input) ?? []);
}
