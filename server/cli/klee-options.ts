// KLEE's command line: options with one dash or two, and their values after `=` or a space.
import type { KleeOptions } from '../../engine/klee';
import { InputError } from '../../engine/support/errors';

export const USAGE = `Usage: forklight klee [options] PROGRAM [arguments]

Explores a .bc, .ll or .c program as KLEE does, and writes its tests to klee-out-N beside it.

  --output-dir=DIR                    write the tests here, which must not exist yet
  --entry-point=NAME                  start at this function (default: main)
  --max-time=TIME                     stop after this long, as in 30, 90s or 1h30min
  --search=dfs                        go depth first (any other value takes turns fairly)
  --only-output-states-covering-new   write a test only for a path that covers new code
  --emit-all-errors                   write a test for every path to an error, not just the first
`;

export interface KleeCommand extends KleeOptions {
  program: string;
  outputDirectory: string | undefined;
}

const WITH_VALUE = ['output-dir', 'entry-point', 'max-time', 'search', 'jobs', 'solver-backend'];
const SWITCHES = ['only-output-states-covering-new', 'emit-all-errors', 'use-forked-solver', 'help'];
const SECONDS: Record<string, number> = { h: 3600, min: 60, s: 1, ms: 1e-3, us: 1e-6, ns: 1e-9 };

function parseTime(text: string): number {
  if (/^\d+(\.\d*)?$/.test(text)) return Number(text) || Infinity;
  if (!/^(\d+(h|min|s|ms|us|ns))+$/.test(text))
    throw new InputError(`--max-time takes a time such as 30, 90s or 1h30min, not "${text}".`);
  return (
    [...text.matchAll(/(\d+)([a-z]+)/g)].reduce((sum, [, count, unit]) => sum + Number(count) * SECONDS[unit], 0) ||
    Infinity
  );
}

/** Returns nothing if help was asked for. */
export function parseKleeCommand(args: readonly string[]): KleeCommand | undefined {
  const values = new Map<string, string>();
  let next = 0;
  while (args[next]?.startsWith('-')) {
    const [, name, value] = /^--?([^=]*)(?:=(.*))?$/s.exec(args[next++]) as (string | undefined)[];
    if (WITH_VALUE.includes(name!)) values.set(name!, value ?? args[next++] ?? '');
    else if (SWITCHES.includes(name!)) values.set(name!, value ?? 'true');
    else throw new InputError(`forklight klee has no option --${name}. Run it with --help to see those that it has.`);
  }
  if (values.has('help')) return undefined;
  if (next >= args.length) throw new InputError(`Name a program to explore.\n\n${USAGE.trimEnd()}`);
  const isOn = (name: string): boolean => !/^(false|0)$/i.test(values.get(name) ?? 'false');
  return {
    program: args[next],
    commandLine: args.slice(next),
    outputDirectory: values.get('output-dir'),
    entry: values.get('entry-point') ?? 'main',
    seconds: parseTime(values.get('max-time') ?? '0'),
    isDepthFirst: values.get('search') === 'dfs',
    onlyNewCoverage: isOn('only-output-states-covering-new'),
    emitsAllErrors: isOn('emit-all-errors'),
  };
}
