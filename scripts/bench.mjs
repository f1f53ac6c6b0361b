// Times `forklight klee` beside the `klee` on PATH: whole processes, on one core, on the same bitcode.
// Usage: npm run bench [-- FOLDER], where the folder holds C files and their path counts in paths.json.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { has, ROOT, run } from './tools.mjs';

const OPTIONS = ['--search=dfs', '--use-forked-solver=false', '--only-output-states-covering-new'];
const RUNS = 5;
const folder = resolve(process.argv[2] ?? join(ROOT, 'test', 'programs', 'bench'));

if (!has('taskset') || !has('time')) {
  console.error('The benchmark needs taskset and GNU time, which Debian has in the packages util-linux and time.');
  process.exit(1);
}
const hasKlee = has('klee');
// KLEE reads only the bitcode of its own LLVM version or older.
const llvm = hasKlee && /LLVM version (\d+)/.exec(spawnSync('klee', ['--version']).stdout)?.[1];
const clang = has(`clang-${llvm}`) ? `clang-${llvm}` : 'clang';
const work = mkdtempSync(join(tmpdir(), 'forklight-bench-'));
process.on('exit', () => rmSync(work, { recursive: true }));

function measure(command, bitcode, expectedPaths) {
  const output = join(work, 'out');
  rmSync(output, { recursive: true, force: true });
  const args = ['-c', '0', 'time', '-f', 'peak %M', ...command, ...OPTIONS, `--output-dir=${output}`, bitcode];
  const began = performance.now();
  const { stderr } = spawnSync('taskset', args, { encoding: 'utf8', env: { ...process.env, FORKLIGHT_CLANG: clang } });
  const seconds = (performance.now() - began) / 1000;
  const paths = [...stderr.matchAll(/completed paths = (\d+)/g)].reduce((sum, [, count]) => sum + Number(count), 0);
  if (paths !== expectedPaths)
    throw new Error(`${command.at(-1)} found ${paths} paths, not ${expectedPaths}:\n${stderr}`);
  return { seconds, megabytes: Number(/peak (\d+)/.exec(stderr)[1]) / 1024 };
}

const row = (...cells) => console.log(`| ${cells.map((cell) => String(cell).padStart(11)).join(' | ')} |`);
run(process.execPath, ['scripts/build.mjs']);
console.log(`${cpus()[0].model}, Node ${process.version}, ${clang}. Forklight's time is the median of ${RUNS} runs.\n`);
row('Program', 'Paths', 'KLEE s', 'Forklight s', 'Ratio', 'Peak MB');
const ratios = Object.entries(JSON.parse(readFileSync(join(folder, 'paths.json'), 'utf8'))).map(([name, paths]) => {
  const bitcode = join(work, 'program.bc');
  run(clang, ['-c', '-emit-llvm', '-O0', '-g', '-I', join(ROOT, 'include'), join(folder, name), '-o', bitcode]);
  const peer = hasKlee ? measure(['klee'], bitcode, paths).seconds : undefined;
  const ours = Array.from({ length: RUNS }, () =>
    measure([process.execPath, join(ROOT, 'dist', 'cli.js'), 'klee'], bitcode, paths),
  );
  const { seconds } = ours.sort((a, b) => a.seconds - b.seconds)[RUNS >> 1];
  const peak = Math.max(...ours.map(({ megabytes }) => megabytes));
  row(
    name,
    paths,
    peer?.toFixed(2) ?? '-',
    seconds.toFixed(2),
    peer ? (peer / seconds).toFixed(1) : '-',
    peak.toFixed(0),
  );
  return peer / seconds;
});
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
console.log(
  hasKlee ? `\nGeometric mean: ${mean.toFixed(1)} times KLEE's speed.` : '\nThere is no klee on PATH to compare with.',
);
