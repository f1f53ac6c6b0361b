// Runs the same C natively and in the engine, so that tests can compare the two.
import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { link } from '../../engine/compile/compile';
import { findClang, versionedClangs } from '../../engine/compile/find-clang';
import { Image } from '../../engine/exec/image';
import { evaluate } from '../../engine/expr/evaluate';
import { describeFault } from '../../engine/findings/describe';
import { entriesOf } from '../../engine/inputs/entries';
import { library } from '../../engine/libc/library';
import { Explorer } from '../../engine/search/explorer';
import { ROOT } from './engine';

const execute = promisify(execFile);

/** Each installed clang once, the default first. */
export const CLANGS = [findClang(), ...versionedClangs()].filter(
  (clang, i, all) => all.findIndex((other) => realpathSync(other) === realpathSync(clang)) === i,
);

export const FOLDER = join(ROOT, 'test', 'programs', 'semantics');

/** The programs that read no input. Each is a C file, or a folder of them. */
export const PROGRAMS = readdirSync(FOLDER)
  .filter((name) => !name.endsWith('.h') && name !== 'with-input')
  .map((name) => {
    const files = name.endsWith('.c') ? [name] : readdirSync(join(FOLDER, name)).map((file) => join(name, file));
    const sources = files.filter((file) => file.endsWith('.c')).map((file) => ({ path: join(FOLDER, file) }));
    return { name: basename(name, '.c'), sources };
  });

/** Builds and runs a program. A source that has `text` is not read from its path. */
export async function runNatively(sources, clang = CLANGS[0], stdin = '') {
  const folder = mkdtempSync(join(tmpdir(), 'forklight-native-'));
  try {
    const program = join(folder, 'program.exe');
    const files = sources.map(({ path, text }) => (text === undefined ? path : '-'));
    const flags = '-w -DNATIVE -ffp-contract=off -Wno-implicit-int -Wno-implicit-function-declaration -lm'.split(' ');
    const build = execute(clang, ['-x', 'c', ...files, ...flags, '-o', program]);
    build.child.stdin.end(sources[0].text);
    await build;
    const run = execute(program, { encoding: 'latin1' });
    // The program may end before it has read everything.
    run.child.stdin.on('error', () => undefined).end(stdin, 'latin1');
    const { stdout, code, signal } = await run.catch((error) => error);
    return { output: stdout, ending: signal ?? `exit ${code ?? 0}` };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Explores every path of `main`. The output is that of all paths, so it makes sense only where there is one. */
export function explore(compiled, stdin = undefined) {
  const image = new Image(link(compiled), library);
  const [entry] = entriesOf(image.program, 'main');
  const run = { output: '', states: [], limits: [] };
  // A test's own time limit cannot interrupt this loop.
  const deadline = performance.now() + Number(process.env.FORKLIGHT_PATIENCE ?? 50) * 1000;
  const driver = {
    queryTime: Infinity,
    shouldStop: () => performance.now() > deadline,
    ended: (state) => state.ending.kind !== 'excluded' && run.states.push(state),
    limited: ({ reason }) => run.limits.push(reason),
    wrote(state, descriptor, render) {
      const bytes = render((value) => evaluate(value, state.constraints.model()));
      if (descriptor === 1) run.output += Buffer.from(bytes).toString('latin1');
    },
  };
  const values = ({ role }) => (role === 'stdin' ? Buffer.from(stdin, 'latin1') : [stdin.length]);
  const input = stdin === undefined ? { capacity: 0 } : { capacity: stdin.length, values, isConcrete: true };
  const explorer = new Explorer(image, { entry, commandLine: ['program'], isDepthFirst: true, ...input }, driver);
  while (!explorer.isDone && !driver.shouldStop()) explorer.turn();
  if (!explorer.isDone) run.limits.push('time ran out');
  return run;
}

export function describeEnding({ ending, constraints }) {
  if (ending.kind === 'exit') return `exit ${Number(evaluate(ending.status, constraints.model())) & 255}`;
  const reason = ending.reason ?? describeFault(ending.fault, ending.site, constraints.model());
  return `line ${ending.site.location?.line}: ${reason}`;
}

/** What `runNatively` gives, if the program has one path and nothing limits it. */
export function runInEngine(compiled, stdin = undefined) {
  const { output, states, limits } = explore(compiled, stdin);
  return { output, ending: [...states.map(describeEnding), ...new Set(limits)].join('; ') };
}
