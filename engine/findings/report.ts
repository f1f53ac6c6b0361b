import type { Assignment } from '../expr/evaluate';
import type { Input } from '../exec/input';
import type { Site } from '../exec/routine';
import type { Decision, State } from '../exec/state';
import { stringLiteral } from '../inspect/literals';
import { stackOf } from '../inspect/stack';
import type { Sources } from '../compile/sources';
import { toArray } from '../support/list';
import { assumptionsAbout } from './assumptions';
import { CATALOGUE } from './catalogue';
import { type FaultEnding, relevantInputs } from './causes';
import { describeBranch, describeFault } from './describe';
import type { Finding, Severity } from './finding';
import type { Proof } from './replay';
import { exampleBytes, inputLiteral, subjectName } from './witness';

const MOST_FRAMES = 32;
const MOST_BRANCHES = 24;
const MOST_INPUTS = 6;
const LONGEST_VALUE = 120;
const SYSTEM_HEADER =
  /^\/usr\/(local\/)?(include|lib)\/|\/lib\/clang\/|[\\/]sysroot[\\/]|\.sdk\/|[\\/]Windows Kits[\\/]/;

/** Such as `, when len = 17 and name = "a"`. */
export function describeInputs(inputs: readonly Input[], model: Assignment): string {
  const parts = inputs.flatMap((input) => {
    const bytes = exampleBytes(input, model);
    if (!bytes) return [];
    if (input.role === 'length') return input.name.startsWith('argc') && bytes[0] === 0 ? ['argc = 1'] : [];
    if (input.role === 'link') return [bytes[0] === 0 ? input.name.replace('!=', '=') : input.name];
    if (input.role === 'event') return bytes[0] === 0 ? [] : [input.name];
    const { subject } = input;
    const quoted = subject && stringLiteral([...Buffer.from(subjectName(subject, model), 'latin1')]);
    if (input.role === 'presence') {
      if (bytes[0] !== 0) return [];
      return [subject!.kind === 'file' ? `the file ${quoted} does not exist` : `getenv(${quoted}) = NULL`];
    }
    const value = inputLiteral(input, bytes);
    const label = subject?.kind === 'file' ? `the file ${quoted} holds` : `${input.name} =`;
    return [`${label} ${value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value}`];
  });
  if (parts.length > MOST_INPUTS) parts.splice(MOST_INPUTS - 1, Infinity, `${parts.length - MOST_INPUTS + 1} more`);
  if (parts.length === 0) return '';
  return `, when ${parts.length > 1 ? `${parts.slice(0, -1).join(', ')} and ` : ''}${parts.at(-1)}`;
}

/** The innermost site on the stack that is not in a system header. */
export function userSite(state: State, { fault, site }: FaultEnding): Site {
  if ('at' in fault && fault.at) return fault.at;
  const isOwn = ({ location }: Site): boolean => !SYSTEM_HEADER.test(location?.file ?? '');
  return isOwn(site) ? site : (stackOf(state, MOST_FRAMES).find((frame) => isOwn(frame.site))?.site ?? site);
}

function sitesOf(state: State, { fault }: FaultEnding): readonly Site[] {
  return ('stack' in fault && fault.stack) || stackOf(state, MOST_FRAMES).map(({ site }) => site);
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

/** `path` is a symbolic path that the proof's witness takes. */
export function findingOf(path: State, { witness, replayed }: Proof, severity: Severity, sources: Sources): Finding {
  const ending = replayed.ending as FaultEnding;
  const model = replayed.constraints.model();
  const relevant = new Set(relevantInputs(path).map(({ name }) => name));
  const when = describeInputs(
    toArray(replayed.inputs).filter(({ name }) => relevant.has(name)),
    model,
  );
  return {
    kind: ending.fault.kind,
    cwe: CATALOGUE[ending.fault.kind].cwe,
    severity,
    message: describeFault(ending.fault, ending.site, model) + when,
    ...sources.placeOf(userSite(replayed, ending)),
    stack: sitesOf(replayed, ending).map((site) => ({
      function: site.routine.symbol.name,
      ...sources.placeOf(site),
    })),
    branches: branchesOf(path, sources),
    assumptions: assumptionsAbout(relevantInputs(path)),
    input: witness,
  };
}
