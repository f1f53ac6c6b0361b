import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { parseArgs } from 'node:util';
import { check } from '../../engine/check';
import { DEFAULT_SECONDS } from '../../engine/limits';
import { compile } from '../../engine/compile/compile';
import type { Finding, Place, Witness } from '../../engine/findings/finding';
import { parseWitness } from '../../engine/findings/witness';
import { InputError, messageOf } from '../../engine/support/errors';
import { summaryOf } from '../summary';
import { print, printable, STDOUT } from './output';

const USAGE = `Usage: forklight check FILE... [options] [-- CLANG_FLAGS]

Compiles and links the files, and explores from main, or else from each public function.

  --function NAME      start at this function
  --max-time SECONDS   stop after this long (default: ${DEFAULT_SECONDS} for each file)
  --format text|json   how to report (default: text)
  --replay FILE        run just the input of a finding that was saved as JSON
  --out-of-memory      also explore each allocation failing
  --clang PATH         the clang to use (default: $FORKLIGHT_CLANG, or the one on PATH)

Exits with 0 if it finds no error or warning, 1 if it does, and 2 if it cannot run.
`;

const OPTIONS = {
  function: { type: 'string' },
  'max-time': { type: 'string' },
  format: { type: 'string', default: 'text' },
  replay: { type: 'string' },
  'out-of-memory': { type: 'boolean' },
  clang: { type: 'string' },
  jobs: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
} as const;

const JSON_VERSION = 1;

function attempt<T>(context: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new InputError(`${context}${messageOf(error)}`);
  }
}

function readWitness(path: string, entry: string | undefined): Witness {
  return attempt(`Cannot read ${path}: `, () =>
    parseWitness(JSON.parse(new TextDecoder().decode(readFileSync(path))), entry),
  );
}

/** Paths below the working folder are shown from there. */
function shorten<T extends Place>(place: T): T {
  const file = relative('.', place.file);
  return file.startsWith('..') ? place : { ...place, file };
}

function withShortPaths(finding: Finding): Finding {
  return { ...shorten(finding), stack: finding.stack.map(shorten), branches: finding.branches.map(shorten) };
}

function findingText(finding: Finding): string {
  const line = ({ file, line: number, column }: Place, text: string): string =>
    `${printable(`${file}:${number}:${column}: ${text}`)}\n`;
  const callers = finding.stack.slice(1, 6).map((frame) => `  ${line(frame, `called from ${frame.function}`)}`);
  const branches = finding.branches.map((branch) => `  ${line(branch, branch.message)}`);
  return [
    line(finding, `${finding.severity}: ${finding.message} [${finding.kind}]`),
    ...new Set(callers),
    ...branches,
    ...finding.assumptions.map((assumption) => `  assuming that ${printable(assumption)}\n`),
    `  CWE-${finding.cwe}, explained by: forklight explain ${finding.kind}\n`,
  ].join('');
}

export async function checkCommand(args: string[]): Promise<number> {
  const split = args.includes('--') ? args.indexOf('--') : args.length;
  const { values, positionals: files } = attempt('', () =>
    parseArgs({ args: args.slice(0, split), options: OPTIONS, allowPositionals: true }),
  );
  if (values.help) return (print(STDOUT, USAGE), 0);
  if (files.length === 0) throw new InputError(`Name a C file to check.\n\n${USAGE.trimEnd()}`);
  const seconds = Number(values['max-time'] ?? DEFAULT_SECONDS * files.length);
  if (!(seconds > 0))
    throw new InputError(`--max-time takes a positive number of seconds, not "${values['max-time']}".`);
  if (!/^[1-9]\d*$/.test(values.jobs ?? '1'))
    throw new InputError(`--jobs takes a positive whole number, not "${values.jobs}".`);
  if (values.format !== 'text' && values.format !== 'json')
    throw new InputError(`--format takes text or json, not "${values.format}".`);
  const isText = values.format === 'text';

  const replay = values.replay === undefined ? undefined : readWitness(values.replay, values.function);
  const keepsUnused = (replay?.function ?? values.function ?? 'main') !== 'main';
  const compiled = await compile(
    files.map((path) => ({ path })),
    { clang: values.clang, flags: args.slice(split + 1), keepsUnused },
  );
  // A hint may yet turn out to be graver, so hints wait for the end.
  const show = (finding: Finding): void => void (isText && print(STDOUT, findingText(withShortPaths(finding))));
  const result = check(
    compiled,
    { function: values.function, seconds, replay, mayRunOutOfMemory: values['out-of-memory'] },
    { found: (finding) => void (finding.severity !== 'hint' && show(finding)) },
  );

  if (isText) {
    result.findings.filter(({ severity }) => severity === 'hint').forEach(show);
    const others = result.verdict.startsWith('Stopped') ? result.limits.slice(1) : [];
    print(
      STDOUT,
      [summaryOf(result), ...others.map((limit) => `  Also, ${limit}.`)].map((line) => `${printable(line)}\n`).join(''),
    );
  } else {
    print(
      STDOUT,
      `${JSON.stringify({ version: JSON_VERSION, ...result, findings: result.findings.map(withShortPaths) }, undefined, 2)}\n`,
    );
  }
  return result.findings.some(({ severity }) => severity !== 'hint') ? 1 : 0;
}
