import { resolve } from 'node:path';
import { compile } from '../../engine/compile/compile';
import { allowedFlags } from '../../engine/compile/flags';
import { type DebugHooks, Debugger } from '../../engine/debug/debugger';
import { parseWitness } from '../../engine/findings/witness';
import { InputError } from '../../engine/support/errors';
import type { LaunchOptions } from '../protocol';

export async function launch(options: LaunchOptions, hooks: DebugHooks): Promise<Debugger> {
  const paths: unknown[] = [options.program].flat();
  if (paths.length === 0 || !paths.every((path) => typeof path === 'string' && path !== '')) {
    throw new InputError('The launch configuration needs "program": the path of a C file.');
  }
  const cwd = options.cwd ?? '.';
  const witness = options.witness && parseWitness(options.witness, options.function);
  const name = options.function || witness?.function;
  const files = (paths as string[]).map((path, i) => ({
    path: resolve(cwd, path),
    text: i === 0 ? options.text : undefined,
  }));
  const compiled = await compile(files, {
    clang: options.clang,
    flags: allowedFlags(options.flags ?? [], cwd),
    keepsUnused: (name ?? options.line ?? 'main') !== 'main',
  });
  return new Debugger(compiled, { function: name, line: options.line, witness }, hooks);
}
