#!/usr/bin/env node
// The `forklight` command.
import { InputError } from '../../engine/support/errors';
import { version } from '../../package.json';

const USAGE = `Forklight finds bugs in C by running it on symbolic input.

Usage:
  forklight check FILE... [options] [-- CLANG_FLAGS]   find bugs, and the inputs that cause them
  forklight klee [options] PROGRAM [arguments]         explore a KLEE harness and write its tests
  forklight explain KIND                               say what a kind of finding means
  forklight lsp                                        run the language server on stdio
  forklight dap                                        run the debug adapter on stdio
  forklight --version

Add --help to check or klee for their options.
`;

/** Returns the exit code, or nothing for a server, which ends by itself. */
async function main([command, ...args]: (string | undefined)[] & string[]): Promise<number | undefined> {
  switch (command) {
    case 'check':
      return (await import('./check.js')).checkCommand(args);
    case 'klee':
      return (await import('./klee.js')).kleeCommand(args);
    case 'explain':
      return (await import('./explain.js')).explainCommand(args);
    case 'lsp':
    case 'dap':
      // These are bundles of their own, so that the other commands need not load them.
      process.getBuiltinModule('node:module').createRequire(__filename)(`./${command}.js`);
      return undefined;
    case '--version':
      process.stdout.write(`${version}\n`);
      return 0;
    case '--help':
    case '-h':
    case 'help':
      process.stdout.write(USAGE);
      return 0;
    default:
      throw new InputError(
        `${args.length > 0 || command ? `There is no command "${command}".\n\n` : ''}${USAGE.trimEnd()}`,
      );
  }
}

main(process.argv.slice(2)).then(
  (code) => (process.exitCode = code),
  (error: unknown) => {
    const internal = `Internal error. Please report it with the file that caused it.\n${(error as Error).stack}`;
    process.stderr.write(`${error instanceof InputError ? error.message : internal}\n`);
    process.exitCode = 2;
  },
);
