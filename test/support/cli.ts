import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from './engine';

export const CLI = join(ROOT, 'dist', 'cli.js');

/** Runs the built command in a folder. */
export function forklight(cwd, args, env = {}) {
  return spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: 'utf8', env: { ...process.env, ...env } });
}

export function checkJson(cwd, args) {
  const { status, stdout, stderr } = forklight(cwd, ['check', '--format', 'json', ...args]);
  if (status === 2) throw new Error(stderr);
  return { status, ...JSON.parse(stdout) };
}
