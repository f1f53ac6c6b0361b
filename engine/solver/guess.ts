import { type Concrete, fold } from '../expr/concrete';
import { evaluateAll } from '../expr/evaluate';
import type { FloatOperation } from '../expr/float';
import { bitsToNumber, numberToBits } from '../expr/ieee';
import { Op } from '../expr/op';
import type { Term } from '../expr/term';
import { bytesOf, postorder } from '../expr/walk';
import { Random } from '../support/random';
import type { Answer, Model, Query, Rung } from './query';

const NOTABLE = [0, 1, 0.5, 2, 10, 1000, 1e-6, 1e-30, 1e10, 1e30, Infinity, NaN];
/** How many terms it may evaluate for one query, over all its tries. */
const MOST_WORK = 12_000;

/**
 * Tries likely values before Z3, which takes seconds over floats. It changes one input at a time, and keeps
 * the change unless fewer constraints hold. It can only find a model, never rule one out.
 */
export class GuessRung implements Rung {
  solve({ bytes, constraints }: Query): Answer {
    const terms = postorder(constraints);
    const { floats, numbers } = floatsIn(terms);
    const random = new Random();
    const variables = [...bytes.keys()];
    let best: Model = new Map();
    let fewest = Infinity;
    for (let work = 0; work < MOST_WORK; work += terms.length) {
      const model = new Map(best);
      if (floats.length > 0 && random.below(4) > 0) {
        const {
          places,
          operation: { format },
        } = random.pick(floats);
        const near = numberToBits(format, random.pick(numbers) * random.pick([1, 1, -1]));
        const bits = fold(Op.Add, format.bits, near, random.pick([0, 0, 1, -1]));
        places.forEach((variable, i) => model.set(variable, byteAt(bits, i)));
      } else {
        const { variable, domain } = bytes.get(random.pick(variables))!;
        const members = domain.signedMembers();
        model.set(variable, random.pick([members[0], members.at(-1)!, random.pick(members)]) & 255);
      }
      if ([...model].some(([variable, value]) => !bytes.get(variable)!.domain.has(value))) continue;
      const results = evaluateAll(constraints, (variable) => model.get(variable) ?? bytes.get(variable)!.value);
      const broken = results.filter((result) => result === 0).length;
      if (broken === 0) return model;
      if (broken <= fewest) [best, fewest] = [model, broken];
    }
    return 'unknown';
  }
}

function byteAt(bits: Concrete, index: number): number {
  return Number((BigInt(bits) >> BigInt(index * 8)) & 255n);
}

/** The inputs that are used as floats, and the numbers worth trying for them. */
function floatsIn(terms: Term[]): { floats: { places: number[]; operation: FloatOperation }[]; numbers: number[] } {
  const floats = [];
  const numbers = [...NOTABLE];
  for (const { op, a, b, data } of terms) {
    const operation = data as FloatOperation;
    if (op !== Op.Float || operation.name.startsWith('from')) continue;
    for (const operand of [a, b]) {
      const places = bytesOf(operand);
      if (places) floats.push({ places, operation });
      else if (typeof operand !== 'object') numbers.push(bitsToNumber(operation.format, operand));
    }
  }
  return { floats, numbers };
}
