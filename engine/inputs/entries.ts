import { basename } from 'node:path';
import type { FunctionSymbol } from '../ir/module';
import type { Program } from '../ir/program';
import { InputError } from '../support/errors';
import { realPath } from '../support/real-path';

const STARTS = ['main', 'LLVMFuzzerTestOneInput'];

export function isProgramEntry({ name }: FunctionSymbol): boolean {
  return STARTS.includes(name);
}

/** The last function that starts at or above a line. */
export function functionAt(program: Program, file: string, line: number): FunctionSymbol | undefined {
  const above = program
    .functions()
    .filter(({ location }) => location && location.line <= line && realPath(location.file) === realPath(file));
  return above.sort((a, b) => a.location!.line - b.location!.line).at(-1);
}

/** The function that was asked for, by name or by a line of the first file. Or else `main` or a fuzz target, or else each public function. */
export function entriesOf(program: Program, name: string | undefined, line?: number): FunctionSymbol[] {
  const atLine = name === undefined && line !== undefined && functionAt(program, program.modules[0].file, line);
  if (atLine) return [atLine];
  const functions = program.functions();
  const files = program.modules.map(({ file }) => basename(file)).join(', ');
  const named = (wanted: string): FunctionSymbol[] => functions.filter((each) => each.name === wanted).slice(0, 1);
  const isOwn = (symbol: FunctionSymbol): boolean => symbol.location?.file === symbol.module.file;
  const candidates = name === undefined ? STARTS.flatMap(named).slice(0, 1) : named(name);
  if (candidates.length > 0) return candidates;
  if (name !== undefined) throw new InputError(`There is no function named ${name} in ${files}.`);

  const exported = functions.filter(({ linkage }) => linkage !== 'internal');
  const entries = exported.some(isOwn) ? exported.filter(isOwn) : exported;
  if (entries.length === 0)
    throw new InputError(`There is nothing to check in ${files}: no main, and no public function.`);
  return entries;
}
