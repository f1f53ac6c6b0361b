import type { Concrete } from '../expr/concrete';
import { valuesByByte } from '../expr/evaluate';
import { Op } from '../expr/op';
import { rebuild } from '../expr/rebuild';
import type { Int, Term } from '../expr/term';
import { mapTerms, variablesOf } from '../expr/walk';
import { truthSet } from './byte-set';
import type { Constraints, Group } from './constraints';
import type { InputByte } from './query';

/** The terms whose values a group's constraints state outright. */
function factsOf(group: Group): Map<Term, Concrete> {
  if (!group.facts) {
    group.facts = new Map();
    for (const constraint of group.constraints) {
      const { op, a, b } = constraint;
      if (op === Op.Not) group.facts.set(a as Term, 0);
      else group.facts.set(constraint, 1);
      if (op === Op.Eq && typeof b !== 'object') group.facts.set(a as Term, b);
    }
  }
  return group.facts;
}

/** The value of a term over one byte, if it is the same all over the byte's domain. */
function onlyValue(term: Term, { domain, value }: InputByte): Concrete | undefined {
  if (term.width === 1) {
    const count = domain.filter(truthSet(term), true).size;
    return count === 0 ? 0 : count === domain.size ? 1 : undefined;
  }
  if (domain.size === 256 || (term.op === Op.Variable && domain.size > 1)) return undefined;
  const values = valuesByByte(term);
  return domain.signedMembers().every((member) => values[member & 255] === values[value]) ? values[value] : undefined;
}

/** The value with what the path has settled folded in. It often depends on fewer bytes, or on none. */
export function reduce(constraints: Constraints, value: Int): Int {
  if (typeof value !== 'object') return value;
  if (value.variable >= 0) return onlyValue(value, constraints.byte(value.variable)) ?? value;

  const known: Map<Term, Concrete>[] = [];
  let isNarrowed = false;
  for (const variable of variablesOf(value)) {
    const group = constraints.groupOf(variable);
    isNarrowed ||= group.byte(variable).domain.size < 256;
    if (group.constraints.length > 0 && !known.includes(factsOf(group))) known.push(factsOf(group));
  }
  const factAbout = (term: Term): Concrete | undefined => {
    for (const facts of known) if (facts.has(term)) return facts.get(term);
    return undefined;
  };
  if (!isNarrowed && known.length === 0) return value;
  return mapTerms(
    value,
    (term, a, b, c) => {
      if (term.variable >= 0) return onlyValue(term, constraints.byte(term.variable)) ?? term;
      const rebuilt = factAbout(term) ?? rebuild(term, a, b, c);
      return typeof rebuilt === 'object' && rebuilt !== term ? (factAbout(rebuilt) ?? rebuilt) : rebuilt;
    },
    (term) => term.variable >= 0 || factAbout(term) !== undefined,
  );
}
