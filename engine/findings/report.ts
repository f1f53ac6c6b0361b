import type { Assignment } from '../expr/evaluate';
import type { Input } from '../exec/input';
import type { Site } from '../exec/routine';
import type { Decision, State } from '../exec/state';
import { stackOf } from '../inspect/stack';
import { TermPhrases } from '../inspect/term-phrase';
import type { Sources } from '../compile/sources';
import { describeBranch, describeFault } from './describe';
import type { Finding, Severity, Witness } from './finding';
import { causes, type FaultEnding, termsOf, variablesIn } from './severity';
import { exampleBytes, inputLiteral } from './witness';

const MOST_FRAMES = 32;
const MOST_BRANCHES = 24;
const MOST_INPUTS = 6;
const SYSTEM_HEADER =
  /^\/usr\/(local\/)?(include|lib)\/|\/lib\/clang\/|[\\/]sysroot[\\/]|\.sdk\/|[\\/]Windows Kits[\\/]/;

/** The inputs that a fault depends on, in the order in which the path met them. */
export function relevantInputs(state: State, inputs: readonly Input[], { fault }: FaultEnding): Input[] {
  const phrases = new TermPhrases(inputs);
  const values = [...causes(state).map(({ condition }) => condition), ...termsOf(fault)];
  const involved = new Set([...variablesIn(values)].map((variable) => phrases.inputOf(variable)));
  return inputs.filter(
    (input) => involved.has(input) || (input.length?.role === 'length' && involved.has(input.length)),
  );
}

/** Such as `, when len = 17 and name = "a"`. */
export function describeInputs(inputs: readonly Input[], model: Assignment): string {
  const parts = inputs.flatMap((input) => {
    const bytes = exampleBytes(input, model);
    if (!bytes) return [];
    if (input.role === 'length') return input.name.startsWith('argc') && bytes[0] === 0 ? ['argc = 1'] : [];
    if (input.role === 'link') return [bytes[0] === 0 ? input.name.replace('!=', '=') : input.name];
    return [`${input.name} = ${inputLiteral(input, bytes)}`];
  });
  if (parts.length > MOST_INPUTS) parts.splice(MOST_INPUTS - 1, Infinity, `${parts.length - MOST_INPUTS + 1} more`);
  if (parts.length === 0) return '';
  return `, when ${parts.length > 1 ? `${parts.slice(0, -1).join(', ')} and ` : ''}${parts.at(-1)}`;
}

/** The innermost site on the stack that is not in a system header. */
export function userSite(state: State, { site }: FaultEnding): Site {
  const isOwn = ({ location }: Site): boolean => !SYSTEM_HEADER.test(location?.file ?? '');
  return isOwn(site) ? site : (stackOf(state, MOST_FRAMES).find((frame) => isOwn(frame.site))?.site ?? site);
}

/** The rounds of a loop are told once. */
function branchesOf(state: State, sources: Sources): Finding['branches'] {
  const taken: { decision: Decision; isRepeated: boolean }[] = [];
  const bySite = new Map<Site, typeof taken>();
  for (const decision of state.path().filter(({ kind }) => kind === 'branch')) {
    const byTarget = bySite.get(decision.site) ?? [];
    bySite.set(decision.site, byTarget);
    if (decision.target in byTarget) byTarget[decision.target].isRepeated = true;
    else taken.push((byTarget[decision.target] = { decision, isRepeated: false }));
  }
  return taken.slice(-MOST_BRANCHES).map(({ decision, isRepeated }) => ({
    ...sources.placeOf(decision.site),
    message: describeBranch(decision) + (isRepeated ? ' (repeatedly)' : ''),
  }));
}

/** `found` is the symbolic path, and `replayed` the concrete one that ended in the same fault. */
export function findingOf(
  found: State,
  replayed: State,
  input: Witness,
  when: string,
  severity: Severity,
  sources: Sources,
): Finding {
  const ending = replayed.ending as FaultEnding;
  return {
    kind: ending.fault.kind,
    severity,
    message: describeFault(ending.fault, ending.site, replayed.constraints.model()) + when,
    ...sources.placeOf(userSite(replayed, ending)),
    stack: stackOf(replayed, MOST_FRAMES).map(({ routine, site }) => ({
      function: routine.symbol.name,
      ...sources.placeOf(site),
    })),
    branches: branchesOf(found, sources),
    input,
  };
}
