// Runs clang, and reads what it says when it fails.
import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import type { Place } from '../findings/finding';
import { InputError } from '../support/errors';

/** One of clang's errors. Its column counts bytes. */
export interface CompileProblem extends Place {
  message: string;
}

export class CompileError extends InputError {
  constructor(
    message: string,
    readonly problems: CompileProblem[],
  ) {
    super(message);
  }
}

export interface ClangRun {
  clang: string;
  args: string[];
  /** The file being compiled, which `input` stands for if it is given. */
  file: string;
  input?: string;
  cwd?: string;
  signal?: AbortSignal;
}

const TIME_LIMIT = 60_000;
const MOST_OUTPUT = 400 * 2 ** 20;

function problemsIn(output: string, cwd = '.'): CompileProblem[] {
  return [...output.matchAll(/^(.+?):(\d+):(\d+): (?:fatal )?error: (.*?)\r?$/gm)].map(
    ([, name, line, column, message]) => ({
      file: resolve(cwd, name),
      line: Number(line),
      column: Number(column),
      message,
    }),
  );
}

/** The IR that clang writes. */
export function runClang(run: ClangRun): Promise<string> {
  const { clang, args, file, input, cwd, signal } = run;
  // This variable would add flags of its own.
  const env = { ...process.env, CCC_OVERRIDE_OPTIONS: undefined };
  return new Promise((succeed, fail) => {
    const options = { cwd, env, signal, encoding: 'buffer', timeout: TIME_LIMIT, maxBuffer: MOST_OUTPUT } as const;
    const child = execFile(clang, args, options, (error, stdout, stderr) => {
      if (!error) return succeed(stdout.toString('latin1'));
      if (signal?.aborted) return fail(error);
      const output = stderr.toString().replaceAll('<stdin>:', `${file}:`).trim();
      const stopped = error.killed
        ? `clang did not finish in ${TIME_LIMIT / 1000} s`
        : error.signal && `clang was ended by ${error.signal}`;
      fail(
        new CompileError(`${file} does not compile:\n${stopped || output || error.message}`, problemsIn(output, cwd)),
      );
    });
    // Clang may fail before it has read everything, and then its own message is the one to show.
    child.stdin!.on('error', () => undefined).end(input);
  });
}
