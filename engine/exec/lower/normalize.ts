// Rewrites a parsed body into fewer, longer blocks with no no-op casts, which the later passes count on.
import { type Block, type Body, instruction, type Instruction, localName, type Operand } from '../../ir/syntax';
import { isScalar, VOID } from '../../ir/types';
import { foldChecks, replaceTraps } from './sanitizer';

export function normalize({ blocks, declarations }: Body): Body {
  dropPointerCasts(blocks);
  for (const { instructions } of blocks) instructions.forEach(seeThroughBarrier);
  for (const block of blocks) {
    // A call that came from `invoke` or `callbr` ends its block.
    const last = terminatorOf(block);
    if (last.op === 'call') block.instructions.push({ ...instruction('br', VOID), labels: last.labels });
  }
  replaceTraps(blocks);
  const merged = mergeBlocks(reachable(blocks));
  foldChecks(merged);
  return { blocks: merged, declarations };
}

export function terminatorOf(block: Block): Instruction {
  return block.instructions[block.instructions.length - 1];
}

function dropPointerCasts(blocks: Block[]): void {
  const sources = new Map<string | undefined, Operand>();
  for (const block of blocks) {
    block.instructions = block.instructions.filter(({ op, type, result, operands }) => {
      return op !== 'bitcast' || type.kind !== 'pointer' || !sources.set(result, operands[0]);
    });
  }
  if (sources.size === 0) return;
  const source = (operand: Operand): Operand => {
    const cast = sources.get(localName(operand));
    return cast ? source(cast) : operand;
  };
  for (const block of blocks) for (const each of block.instructions) each.operands = each.operands.map(source);
}

/** Empty assembly with a `"+r"` operand hides a value from the optimizer, and gives it back unchanged. */
function seeThroughBarrier(each: Instruction): void {
  const callee = each.op === 'call' ? each.operands[0] : undefined;
  if (callee?.kind !== 'asm' || callee.text.trim() !== '' || !isScalar(each.type)) return;
  const tied = callee.constraints.filter((constraint) => !/^=[^*]/.test(constraint)).indexOf('0');
  if (tied >= 0) Object.assign(each, { op: 'freeze', operands: [each.operands[tied + 1]] });
}

function reachable(blocks: Block[]): Block[] {
  const byLabel = new Map(blocks.map((block) => [block.label, block]));
  const reached = new Set([blocks[0]]);
  for (const block of reached) for (const label of terminatorOf(block).labels) reached.add(byLabel.get(label)!);
  return blocks.filter((block) => reached.has(block));
}

/** Appends each block that is entered only by one plain jump to the block that jumps. */
function mergeBlocks(blocks: Block[]): Block[] {
  const byLabel = new Map(blocks.map((block) => [block.label, block]));
  const entries = new Map<string, number>();
  for (const block of blocks) {
    for (const label of terminatorOf(block).labels) entries.set(label, (entries.get(label) ?? 0) + 1);
  }

  const mergedInto = new Map<string, string>();
  /** The label of the last block that each has taken in, which is the one that phis name. */
  const tails = new Map<Block, string>();
  const current = (label: string): string => (mergedInto.has(label) ? current(mergedInto.get(label)!) : label);
  for (const block of blocks) {
    if (mergedInto.has(block.label)) continue;
    for (let jump = terminatorOf(block); jump.op === 'br' && jump.labels.length === 1; jump = terminatorOf(block)) {
      const next = byLabel.get(jump.labels[0])!;
      if (entries.get(next.label) !== 1 || next === block) break;
      // The jump stays as a place to stop, since it may be a `break` or a `goto`.
      jump.op = 'nop';
      for (const each of next.instructions) {
        if (each.op === 'phi') {
          each.operands = [each.operands[each.labels.indexOf(tails.get(block) ?? block.label)]];
          each.op = 'freeze';
        }
        block.instructions.push(each);
      }
      mergedInto.set(next.label, block.label);
      tails.set(block, tails.get(next) ?? next.label);
    }
  }

  const kept = blocks.filter(({ label }) => !mergedInto.has(label));
  for (const block of kept) {
    for (const each of block.instructions) if (each.op === 'phi') each.labels = each.labels.map(current);
  }
  return kept;
}
