// Words for faults that involve a pointer.
import { type Concrete, unsigned } from '../expr/concrete';
import type { Int } from '../expr/term';
import type { Access, AccessFault } from '../exec/fault';
import { Site } from '../exec/routine';
import { SourcePhrases } from '../inspect/source-phrase';
import { calleeName, type Operand } from '../ir/syntax';
import { type MemoryObject, NOWHERE, WILD } from '../memory/object';
import type { Pointer } from '../memory/value';

/** Where a fault happened, and the values that terms had there. */
export interface Scene {
  site: Site;
  phrases: SourcePhrases;
  width: number;
  example: (value: Int) => Concrete;
}

export function plural(count: Concrete, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** The library function that a site calls, as the programmer wrote it. */
export function calleeOf({ instruction }: Site): string | undefined {
  const name = calleeName(instruction);
  return name?.startsWith('llvm.') ? undefined : name?.replace(/^\W_|^__isoc\d\d_/, '');
}

/** The variable that an allocation's result goes into. */
export function holderOf(site: Site): string | undefined {
  const store = site.routine.plan.usesOf(site.instruction.result).find(({ op }) => op === 'store');
  return store && new SourcePhrases(site.routine).place(store.operands[1], site.instruction.type.size)?.text;
}

export function nameOf({ origin, kind }: MemoryObject): string {
  const { name, location } = origin.describe();
  if (origin instanceof Site) return holderOf(origin) ?? `the block from line ${location?.line}`;
  return name ?? (kind === 'constant' ? 'a string literal' : 'a temporary');
}

export function freedAt({ freedBy }: MemoryObject): string {
  const line = freedBy?.describe().location?.line;
  return line === undefined ? 'freed' : `freed at line ${line}`;
}

function pointerOperand({ instruction }: Site, { isWrite, argument }: Access): Operand | undefined {
  if (instruction.op === 'call') return argument === undefined ? undefined : instruction.operands.at(argument + 1);
  return instruction.operands[instruction.op === 'store' && isWrite ? 1 : 0];
}

/** "Writes", or "strcpy writes". */
function verbOf(site: Site, isWrite: boolean): string {
  const callee = calleeOf(site);
  return callee ? `${callee} ${isWrite ? 'writes' : 'reads'}` : isWrite ? 'Writes' : 'Reads';
}

export function describeAccess(scene: Scene, kind: AccessFault, access: Access): string {
  const { site, phrases, example } = scene;
  const { object } = access.pointer;
  const operand = pointerOperand(site, access);
  const callee = calleeOf(site);
  const verb = verbOf(site, access.isWrite);
  if (kind === 'out-of-bounds' && object !== WILD) return describeOverrun(scene, verb, access, operand);

  const pointer = (operand && phrases.value(callee ? operand : phrases.rootOf(operand))?.text) ?? 'the pointer';
  const place = operand && phrases.place(operand, Number(example(access.size)))?.text;
  const action = callee
    ? `Passes ${pointer} to ${callee}, but it`
    : `${verb} ${place ?? 'through a pointer'}, but ${pointer}`;
  switch (kind) {
    case 'null-dereference':
      return pointer === 'NULL' ? (callee ? `Passes NULL to ${callee}` : `${verb} through NULL`) : `${action} is NULL`;
    case 'out-of-bounds':
      return `${action} points to no object`;
    case 'use-after-free':
      return `${action} points to memory that was ${freedAt(object)}`;
    case 'use-after-return':
      return `${action} points to ${nameOf(object)}, whose function has returned`;
    case 'use-after-scope':
      return `${action} points to ${nameOf(object)}, whose scope has ended`;
    case 'write-to-constant':
      return `${verb} to ${nameOf(object)}, which is read-only`;
  }
}

/** The size of what the code steps through to reach an address. */
function strideOf(phrases: SourcePhrases, address: Operand | undefined): number | undefined {
  const step = address && phrases.definitionOf(address);
  if (step?.op !== 'getelementptr') return undefined;
  return strideOf(phrases, step.operands[0]) ?? (step.operands.length === 2 ? step.subject!.size : undefined);
}

function describeOverrun(
  { site, phrases, example, width }: Scene,
  verb: string,
  access: Access,
  operand: Operand | undefined,
): string {
  const { object } = access.pointer;
  const [offset, size, room] = [
    example(access.pointer.offset),
    unsigned(width, example(access.size)),
    example(object.size),
  ];
  const { type } = object.origin.describe();
  const name = nameOf(object);
  const isCall = site.instruction.op === 'call';
  const unit = type
    ? type.kind === 'array'
      ? type.element.size
      : 0
    : isCall
      ? 1
      : (strideOf(phrases, operand) ?? Number(size));
  const isIndexable = /^[\w.[\]>-]+$/.test(name) && unit > 0 && size <= unit && Number(room) % unit === 0;
  if (isIndexable && (offset < 0 || offset >= room)) {
    const index = typeof offset === 'number' ? Math.floor(offset / unit) : offset / BigInt(unit);
    return `${verb} ${name}[${index}], but ${name} has ${plural(Number(room) / unit, 'element')}`;
  }
  const where = offset === 0 ? `${access.isWrite ? 'to' : 'from'} ${name}` : `at offset ${offset} of ${name}`;
  return `${verb} ${plural(size, 'byte')} ${where}, which has ${plural(room, 'byte')}`;
}

/** For an index past an array that lies inside something larger. The site is the check before the access. */
export function describeIndex({ site, phrases }: Scene, index: Concrete, count: number): string {
  const { plan } = site.routine;
  const element = plan.definitions.get(site.instruction.labels[0])!;
  let use = element;
  while (use.op === 'getelementptr' && plan.usesOf(use.result).length > 0) use = plan.usesOf(use.result).at(-1)!;
  const verb =
    use.op === 'load' ? 'Reads' : use.op === 'store' && use.operands[0].type.kind !== 'pointer' ? 'Writes' : 'Uses';
  const name = phrases.place(element.operands[0], element.subject!.size)?.text;
  const size = plural(count, 'element');
  return name
    ? `${verb} ${name}[${index}], but ${name} has ${size}`
    : `${verb} element ${index} of an array that has ${size}`;
}

export function describeFree(
  { site, phrases, example }: Scene,
  kind: 'double-free' | 'invalid-free',
  { object, offset }: Pointer,
): string {
  const action = `Frees ${phrases.value(site.instruction.operands[1])?.text ?? 'a pointer'}`;
  if (kind === 'double-free') return `${action}, which was already ${freedAt(object)}`;
  if (object === WILD || object === NOWHERE) return `${action}, which points to no object`;
  if (object.kind === 'heap')
    return `${action}, which points ${plural(example(offset), 'byte')} past the start of its block`;
  return `${action}, which points to ${nameOf(object)}, not to a block from malloc`;
}
