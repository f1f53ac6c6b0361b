import { Op } from './op';
import { type Int, MANY_VARIABLES, type Term } from './term';

let visit = 0;

/**
 * The terms under `roots`, each once, operands first. Each term's `position` is its index in the result
 * until the next walk. Terms for which `isLeaf` holds are listed but not entered. Loops, not recursion:
 * a checksum makes terms deeper than the call stack.
 */
export function postorder(roots: readonly Int[], isLeaf?: (term: Term) => boolean): Term[] {
  const entered = ++visit;
  const listed = ++visit;
  const order: Term[] = [];
  const stack: Term[] = [];
  for (const root of roots) {
    if (typeof root === 'object') stack.push(root);
    while (stack.length > 0) {
      const term = stack[stack.length - 1];
      if (term.visit >= entered || isLeaf?.(term)) {
        stack.pop();
        if (term.visit === listed) continue;
        term.visit = listed;
        term.position = order.length;
        order.push(term);
        continue;
      }
      term.visit = entered;
      const { a, b, c } = term;
      if (typeof c === 'object' && c.visit < entered) stack.push(c);
      if (typeof b === 'object' && b.visit < entered) stack.push(b);
      if (typeof a === 'object' && a.visit < entered) stack.push(a);
    }
  }
  return order;
}

/** Computes a result for each term under `root` from the results of its operands. */
export function mapTerms(
  root: Int,
  compute: (term: Term, a: Int, b: Int, c: Int) => Int,
  isLeaf?: (term: Term) => boolean,
): Int {
  // A map, not `position`: `compute` may start walks of its own.
  const results = new Map<Term, Int>();
  const resultOf = (value: Int): Int => (typeof value === 'object' ? (results.get(value) ?? value) : value);
  for (const term of postorder([root], isLeaf)) {
    results.set(term, compute(term, resultOf(term.a), resultOf(term.b), resultOf(term.c)));
  }
  return resultOf(root);
}

export function hasAtMostOneVariable(term: Term): boolean {
  return term.variable !== MANY_VARIABLES;
}

/** The input bytes that a term depends on, in rising order. */
export function variablesOf(term: Term): number[] {
  if (term.variables) return term.variables;
  const found = new Set<number>();
  for (const part of postorder([term], (inner) => hasAtMostOneVariable(inner) || !!inner.variables)) {
    if (part.variable >= 0) found.add(part.variable);
    else part.variables?.forEach((index) => found.add(index));
  }
  return (term.variables = [...found].sort((x, y) => x - y));
}

/** The input bytes that make up `term`, lowest first, if it is nothing but input bytes side by side. */
export function bytesOf(term: Int): number[] | undefined {
  if (typeof term !== 'object') return undefined;
  if (term.op === Op.Variable) return [term.n];
  if (term.op !== Op.Concat) return undefined;
  const [low, high] = [bytesOf(term.b), bytesOf(term.a)];
  return low && high && low.concat(high);
}
