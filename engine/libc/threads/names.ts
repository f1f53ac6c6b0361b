// What the source calls the things that threads share.
import type { Site } from '../../exec/routine';
import { nameOf } from '../../findings/describe-memory';
import { type Part, partsAt } from '../../inspect/members';
import { SourcePhrases } from '../../inspect/source-phrase';
import type { MemoryObject } from '../../memory/object';

/** The part of a variable that `fits`, or else what an operand of the site points at. */
export function placeName(
  object: MemoryObject,
  offset: number,
  fits: (part: Part) => boolean,
  { routine, instruction }: Site,
  operand: number | undefined,
  size?: number,
): string {
  const { name, type } = object.origin.describe();
  const part = type && partsAt(type, offset).find(fits);
  if (name && part) return name + part.path;
  const pointer = operand === undefined ? undefined : instruction.operands.at(operand);
  return (pointer && new SourcePhrases(routine).place(pointer, size)?.text) ?? nameOf(object);
}
