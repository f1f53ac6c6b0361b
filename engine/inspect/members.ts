// Finding the part of a C object that lies at an offset.
import { cArray, type CType } from '../ir/c-types';

export interface Part {
  /** What follows the whole's name to name the part, such as `.items[2]`. */
  path: string;
  type: CType;
  /** How far into the part the offset lies. */
  offset: number;
}

/** The member or element that holds an offset. */
function step({ path, type, offset }: Part): Part | undefined {
  if (type.kind === 'array' && type.element.size > 0) {
    const index = Math.floor(offset / type.element.size);
    return { path: `${path}[${index}]`, type: type.element, offset: offset - index * type.element.size };
  }
  const member = type.kind === 'record' ? type.members.findLast(({ bitOffset }) => bitOffset <= offset * 8) : undefined;
  if (!member || member.bitSize !== undefined || (type.kind === 'record' && type.isUnion)) return undefined;
  return {
    path: member.name ? `${path}.${member.name}` : path,
    type: member.type,
    offset: offset - member.bitOffset / 8,
  };
}

/** The whole, and then each smaller part that holds the offset. */
export function partsAt(type: CType, offset: number): Part[] {
  const parts: Part[] = [];
  for (let part: Part | undefined = { path: '', type, offset }; part; part = step(part)) parts.push(part);
  return parts;
}

/** The outermost part that starts at the offset and has the size, if one is given. A proper part is not the whole. */
export function partAt(type: CType, offset: number, size: number | undefined, isProper = false): Part | undefined {
  const parts = partsAt(type, offset).slice(isProper ? 1 : 0);
  return parts.find((part) => part.offset === 0 && part.type.size === (size ?? part.type.size));
}

/** The type of some of an object's bytes, if they are a part of it or a stretch of an array. */
export function typeAt(whole: CType, offset: number, size: number): CType | undefined {
  const array = partsAt(whole, offset).findLast(({ type }) => type.kind === 'array')?.type;
  const isStretch = array?.kind === 'array' && size % array.element.size === 0;
  return (
    partAt(whole, offset, size)?.type ?? (isStretch ? cArray(array.element, size / array.element.size) : undefined)
  );
}
