import type { Image } from '../exec/image';
import { FunctionSymbol } from '../ir/module';
import { calleeName } from '../ir/syntax';

/** The largest array length or constant below `limit` in a function, and in those of its callees that have run. */
export function largestSize(image: Image, entry: FunctionSymbol, limit: number): number {
  let largest = 0;
  const note = (size: number): void => {
    if (size < limit) largest = Math.max(largest, size);
  };
  const reached = new Set([entry]);
  for (const symbol of reached) {
    for (const each of image.routines.get(symbol)?.blocks.flatMap((block) => block.instructions) ?? []) {
      const { op, subject, operands } = each;
      if (subject?.kind === 'array') note(subject.count);
      const takesSizes = op === 'icmp' || (op === 'call' && !calleeName(each)?.startsWith('llvm.'));
      for (const operand of operands) {
        if (operand.kind === 'bits' && takesSizes) note(Number(operand.value));
        const named = operand.kind === 'global' && image.program.resolve(symbol.module, operand.name);
        if (named instanceof FunctionSymbol) reached.add(named);
        else if (named && named.kind === 'global' && named.type.kind === 'array') note(named.type.count);
      }
    }
  }
  return largest;
}
