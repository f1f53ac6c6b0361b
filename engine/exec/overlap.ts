import { add, not, or, subtract } from '../expr/build';
import { all, less } from '../expr/compare';
import type { Int } from '../expr/term';
import type { Pointer } from '../memory/value';
import type { Step } from './step';

export interface Range {
  start: Pointer;
  size: Int;
}

/** Checks that a copy does not write where it reads. Both ranges are known to lie within their objects. */
export function checkApart(step: Step, target: Range, source: Range, isExcused: Int = 0): void {
  const { object, offset: to } = target.start;
  if (object !== source.start.object) return;
  const { width } = step;
  const from = source.start.offset;
  const overlaps = all([
    less(width, to, add(width, from, source.size), false),
    less(width, from, add(width, to, target.size), false),
    less(width, 0, source.size, false),
  ]);
  step.require(or(isExcused, not(overlaps)), {
    kind: 'overlapping-copy',
    terms: [subtract(width, to, from), target.size],
    describe: (example, words) =>
      `${words.callee ? `${words.callee} copies` : 'Copies'} ${words.bytes(target.size)} from offset ${example(from)} ` +
      `to offset ${example(to)} of ${words.object(object)}, and the two ranges overlap`,
  });
}
