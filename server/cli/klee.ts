import { existsSync, lstatSync, mkdirSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { compile } from '../../engine/compile/compile';
import { encodeKTest } from '../../engine/formats/ktest';
import type { Location } from '../../engine/ir/debug-info';
import { exploreAsKlee, type KleeError } from '../../engine/klee';
import { InputError, messageOf } from '../../engine/support/errors';
import { type KleeCommand, parseKleeCommand, USAGE } from './klee-options';
import { print, printable, STDERR, STDOUT } from './output';
import { tuneForShortRuns } from './tuning';

function makeOutputDirectory({ program, outputDirectory }: KleeCommand): string {
  const numbered = (number: number): string => resolve(dirname(program), `klee-out-${number}`);
  let number = 0;
  while (outputDirectory === undefined && existsSync(numbered(number))) number++;
  const directory = resolve(outputDirectory ?? numbered(number));
  try {
    mkdirSync(directory);
    if (outputDirectory !== undefined) return directory;
    const link = resolve(dirname(program), 'klee-last');
    if (lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) unlinkSync(link);
    if (!existsSync(link)) symlinkSync(basename(directory), link, 'junction');
    return directory;
  } catch (error) {
    throw new InputError(`Cannot create ${directory}: ${messageOf(error)}`);
  }
}

function placeText(location: Location | undefined): string {
  return location ? `${relative('.', location.file)}:${location.line}` : '(location information missing)';
}

function errorReport({ message, detail, location, stack }: KleeError): string {
  const place = location ? [`File: ${relative('.', location.file)}`, `Line: ${location.line}`] : [];
  const frames = stack.map((frame, depth) => `\t#${depth} in ${frame.name}() at ${placeText(frame.location)}`);
  return [`Error: ${message}`, ...place, 'Stack:', ...frames, 'Info:', `\t${detail}`, ''].join('\n');
}

export async function kleeCommand(args: string[]): Promise<number> {
  const command = parseKleeCommand(args);
  if (!command) return (print(STDOUT, USAGE), 0);
  const compiled = await compile([{ path: command.program }], { isPlain: true });
  const directory = makeOutputDirectory(command);
  const say = (text: string): void => print(STDERR, `KLEE: ${printable(text)}\n`);
  say(`output directory is "${directory}"`);

  tuneForShortRuns();
  let count = 0;
  const totals = exploreAsKlee(compiled, command, {
    test(test, error) {
      const stem = join(directory, `test${String(++count).padStart(6, '0')}`);
      writeFileSync(`${stem}.ktest`, encodeKTest(test));
      if (!error) return;
      writeFileSync(`${stem}.${error.suffix}.err`, errorReport(error));
      say(`ERROR: ${placeText(error.location)}: ${error.message}`);
      if (!command.emitsAllErrors) say('NOTE: now ignoring this error at this location');
    },
    warning: ({ reason, location }) => say(`WARNING ONCE: ${placeText(location)}: ${reason}`),
    wrote: (descriptor, bytes) => print(descriptor === STDERR ? STDERR : STDOUT, bytes),
  });

  if (totals.halted) say(totals.halted === 'time' ? 'HaltTimer invoked' : 'WARNING: halting, since memory ran short');
  const closing = [
    `total instructions = ${totals.instructions}`,
    `completed paths = ${totals.completed}`,
    `partially completed paths = ${totals.partial}`,
    `generated tests = ${totals.tests}`,
  ].map((line) => `KLEE: done: ${line}\n`);
  writeFileSync(join(directory, 'info'), [`forklight klee ${args.join(' ')}\n`, ...closing].join(''));
  print(STDERR, ['\n', ...closing].join(''));
  return 0;
}
