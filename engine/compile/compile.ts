import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { Module } from '../ir/module';
import { Program } from '../ir/program';
import { InputError } from '../support/errors';
import { CompileError, runClang } from './clang';
import { projectFlags } from './database';
import { findClang, versionedClangs } from './find-clang';
import { BASE_FLAGS, checkingFlags, INCLUDE_FLAGS, INLINE_FLAGS } from './flags';

export interface SourceFile {
  path: string;
  /** What an editor holds, which is used in place of the file. */
  text?: string;
}

export interface CompileOptions {
  /** The clang to use, by path or by name. */
  clang?: string;
  /** Passed to clang as they are, after those from compile_commands.json. */
  flags?: readonly string[];
  /** Plain `-O0` code, as KLEE is given, with none of the added checks. */
  isPlain?: boolean;
  /** Also compiles the static functions that nothing calls. */
  keepsUnused?: boolean;
  signal?: AbortSignal;
}

/** Plain data, so that it can go to a worker. */
export interface Compiled {
  units: (SourceFile & { ir: string })[];
}

export async function compile(files: readonly SourceFile[], options: CompileOptions = {}): Promise<Compiled> {
  const units = [];
  for (const { path, text } of files) {
    if (text === undefined && !existsSync(path)) throw new InputError(`There is no file ${path}.`);
    if (text === undefined && statSync(path).isDirectory()) throw new InputError(`${path} is a folder, not a C file.`);
    const file = { path: resolve(path), text };
    units.push({ ...file, ir: await irOf(file, options) });
  }
  return { units };
}

export function link({ units }: Compiled): Program {
  return new Program(units.map(({ ir, path }) => new Module(ir, path)));
}

async function irOf(file: SourceFile, options: CompileOptions): Promise<string> {
  const { path, text } = file;
  const extension = extname(path);
  if (extension === '.ll') return readFileSync(path, 'latin1').replaceAll('\r', '');
  const clang = findClang(options.clang || undefined);
  if (extension === '.bc') return disassemble(clang, path, options);

  const own = [...(options.isPlain ? [] : projectFlags(path)), ...(options.flags ?? [])];
  const args = [
    ...own,
    ...INCLUDE_FLAGS,
    ...BASE_FLAGS,
    ...(options.isPlain ? [] : checkingFlags(own)),
    ...(options.keepsUnused ? ['-femit-all-decls'] : []),
    ...['-x', 'c', text === undefined ? path : '-'],
  ];
  // For standard input, clang looks for "headers" in its working folder.
  const cwd = text !== undefined && existsSync(dirname(path)) ? dirname(path) : undefined;
  const run = (more: string[]): Promise<string> =>
    runClang({ clang, args: [...more, ...args], file: path, input: text, cwd, signal: options.signal });
  return run(INLINE_FLAGS).catch((error: unknown) => {
    if (error instanceof CompileError && error.problems.length > 0) return run([]);
    throw error;
  });
}

/** A clang reads only bitcode that is no newer than itself, so the newest is the second choice. */
async function disassemble(clang: string, path: string, { signal }: CompileOptions): Promise<string> {
  const args = ['-S', '-emit-llvm', '-o', '-', '-w', '-Xclang', '-disable-llvm-passes', '-x', 'ir', path];
  try {
    return await runClang({ clang, args, file: path, signal });
  } catch (error) {
    const newest = versionedClangs().at(0);
    if (!(error instanceof CompileError) || !newest || newest === clang) throw error;
    return runClang({ clang: newest, args, file: path, signal });
  }
}
