import { byteName, smtDefinitions, smtValue } from '../formats/smtlib';
import { type Answer, type InputByte, type Model, type Patience, type Query, type Rung, satisfies } from './query';
import { askZ3 } from './z3-client';

/** The last rung, for floats, hard arithmetic and whatever is over the others' budgets. */
export class Z3Rung implements Rung {
  constructor(private readonly patience: Patience) {}

  solve(query: Query): Answer {
    const bytes = [...query.bytes.values()];
    const script = [
      ...bytes.flatMap(declare),
      ...smtDefinitions(query.constraints),
      ...query.constraints.map((constraint) => `(assert (= ${smtValue(constraint, 1)} #b1))`),
      '(check-sat-using (then simplify propagate-values fpa2bv simplify bit-blast (or-else sat smt)))',
      `(get-value (${bytes.map(({ variable }) => byteName(variable)).join(' ')}))`,
    ];
    const reply = askZ3(script.join('\n'), this.patience) ?? '';
    if (reply.startsWith('unsat')) return 'unsat';
    if (!reply.startsWith('sat')) return 'unknown';
    const model: Model = new Map();
    for (const [, index, hex] of reply.matchAll(/\(b(\d+) #x(\w\w)\)/g)) model.set(Number(index), parseInt(hex, 16));
    return satisfies(query, model) ? model : 'unknown';
  }
}

function declare({ variable, domain }: InputByte): string[] {
  const name = byteName(variable);
  const ranges: string[] = [];
  for (let last = 0, first = 0; last < 256; last++) {
    if (!domain.has(last)) first = last + 1;
    else if (last === 255 || !domain.has(last + 1)) {
      ranges.push(`(and (bvule (_ bv${first} 8) ${name}) (bvule ${name} (_ bv${last} 8)))`);
    }
  }
  return [`(declare-const ${name} (_ BitVec 8))`, `(assert (or ${ranges.join(' ')}))`];
}
