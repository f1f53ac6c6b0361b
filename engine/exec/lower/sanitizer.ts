// Clang's sanitizer traps tell what plain IR cannot: a signed shift, an array inside a struct, a fault among
// constants. They become `check` instructions, so they never count as branches.
import { isComputation } from '../../ir/reader';
import { type Block, calleeName, instruction, type Instruction, localName, type Operand } from '../../ir/syntax';
import { VOID } from '../../ir/types';

/** The argument of `llvm.ubsantrap`. */
export const enum Trap {
  Add = 0,
  Divide = 3,
  FloatCast = 5,
  Multiply = 12,
  Negate = 13,
  Bounds = 18,
  Shift = 20,
  Subtract = 21,
  ArrayLength = 24,
}

/** Turns each branch to a trap into a `check` of its condition, with the trap's number as its one index. */
export function replaceTraps(blocks: Block[]): void {
  const traps = new Map<string, Trap>();
  for (const { label, instructions } of blocks) {
    const code = calleeName(instructions[0]) === 'llvm.ubsantrap' ? instructions[0].operands[1] : undefined;
    if (code?.kind === 'bits') traps.set(label, Number(code.value));
  }
  if (traps.size === 0) return;
  const trapOf = new Map(blocks.map(({ label, instructions }) => [label, traps.get(instructions.at(-1)!.labels[1])]));

  for (const { label, instructions } of blocks) {
    const branch = instructions.at(-1)!;
    if (branch.op !== 'br' || branch.labels.length !== 2) continue;
    const trap = trapOf.get(label);
    if (trap !== undefined) {
      const check = { ...instruction('check', VOID, branch.operands), indices: [trap], debug: branch.debug };
      instructions.splice(-1, 0, { ...check, synthetic: true });
    } else if (!branch.synthetic || trapOf.get(branch.labels[1]) !== Trap.Shift) continue;
    // A shift also branches on its count, but the check that follows covers both ways.
    branch.operands = [];
    branch.labels = [branch.labels[0]];
  }
}

/** Drops the checks that the executor makes anyway, and gives the rest the operands that their messages need. */
export function foldChecks(blocks: Block[]): void {
  if (!blocks.some(({ instructions }) => instructions.some(({ op }) => op === 'check'))) return;
  const definitions = new Map<string | undefined, Instruction>();
  for (const { instructions } of blocks)
    for (const each of instructions) if (each.result) definitions.set(each.result, each);
  const definitionOf = (operand: Operand | undefined): Instruction | undefined => definitions.get(localName(operand));

  for (const block of blocks) {
    const { instructions } = block;
    const kept: Instruction[] = [];
    let hasOwnCheck = false;
    instructions.forEach((each, i) => {
      const source = each.op === 'extractvalue' && each.indices[0] === 0 ? definitionOf(each.operands[0]) : undefined;
      const op = source?.synthetic ? /^llvm\.s(add|sub|mul)\.with/.exec(calleeName(source) ?? '')?.[1] : undefined;
      if (op) Object.assign(each, { op, operands: source!.operands.slice(1), modifiers: ['nsw'], synthetic: false });
      hasOwnCheck ||= op !== undefined;
      if (each.op !== 'check') return void kept.push(each);
      const following = instructions.slice(i + 1, i + 6).filter(({ synthetic }) => !synthetic);
      if (!hasOwnCheck && isNeeded(each, following, definitionOf)) kept.push(each);
      hasOwnCheck = false;
    });
    block.instructions = kept;
  }
  dropUnused(blocks);
}

function isNeeded(
  check: Instruction,
  following: Instruction[],
  definitionOf: (operand: Operand | undefined) => Instruction | undefined,
): boolean {
  const [condition] = check.operands;
  if (condition.kind === 'bits' && condition.value === 1) return false;
  const guarded = following.at(0)?.debug === check.debug ? following[0] : undefined;
  switch (check.indices[0] as Trap) {
    case Trap.Divide:
      return !guarded || !/^[su](div|rem)$/.test(guarded.op);
    case Trap.Shift:
      if (guarded && /^(shl|lshr|ashr)$/.test(guarded.op)) check.operands = [condition, ...guarded.operands];
      return true;
    case Trap.FloatCast: {
      const cast = following.at(0);
      if (cast?.op !== 'fptosi' && cast?.op !== 'fptoui') return true;
      check.operands = [condition, cast.operands[0]];
      check.subject = cast.type;
      check.modifiers = [cast.op];
      return true;
    }
    case Trap.Bounds: {
      if (condition.kind !== 'local' && describeConstantAccess(check, following.at(0))) return true;
      const element = following.find(({ op }) => op === 'getelementptr');
      if (element?.subject?.kind !== 'array' || element.operands.length !== 3) return false;
      const [base, , index] = element.operands;
      // An index into a whole local array is checked by the access itself.
      if (definitionOf(base)?.op === 'alloca' && element.subject.element.kind !== 'array') return false;
      const widening = following.find(({ result }) => result === localName(index));
      check.operands = [condition, index.kind === 'local' && widening ? widening.operands[0] : index];
      check.subject = element.subject;
      check.labels = [element.result!];
      return true;
    }
    default:
      return true;
  }
}

/** A constant index into a global leaves only a constant address. The check takes that, and what is done with it. */
function describeConstantAccess(check: Instruction, access: Instruction | undefined): boolean {
  const address = access?.op === 'load' || access?.op === 'store' ? access.operands.at(-1) : undefined;
  if (address?.kind !== 'expression') return false;
  check.operands = [check.operands[0], address];
  check.modifiers = [access!.op];
  return true;
}

function dropUnused(blocks: Block[]): void {
  const used = new Set<string | undefined>();
  for (const block of blocks.toReversed()) {
    const kept: Instruction[] = [];
    for (const each of block.instructions.toReversed()) {
      const isPure = isComputation(each.op) || calleeName(each)?.includes('.with.overflow');
      if (each.synthetic && ((isPure && !used.has(each.result)) || each.op === 'nop')) continue;
      for (const operand of each.operands) used.add(localName(operand));
      kept.push(each);
    }
    block.instructions = kept.reverse();
  }
}
