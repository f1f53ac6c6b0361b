import type { CheckResult } from '../engine/check';

export function count(number: number, noun: string): string {
  return `${String(number).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${number === 1 ? '' : 's'}`;
}

/** The closing line of a run, in the editor and on the command line. */
export function summaryOf({ findings, paths, verdict }: CheckResult): string {
  const hints = findings.filter(({ severity }) => severity === 'hint').length;
  const bugs = findings.length === hints ? 'No bugs' : count(findings.length - hints, 'bug');
  return `${bugs}${hints > 0 ? ` and ${count(hints, 'hint')}` : ''} found on ${count(paths, 'path')}. ${verdict}.`;
}
