// Finding and running programs. It uses only Node's own modules, since it runs before `npm ci`.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** Test tools that come from conda-forge go here, and links to their commands into its `bin`. */
export const TOOLS = join(ROOT, '.tools');

const isWindows = process.platform === 'win32';
// The LLVM installer for Windows leaves PATH alone.
const extra = [join(TOOLS, 'bin'), ...(isWindows ? [join(process.env.ProgramFiles, 'LLVM', 'bin')] : [])];
process.env.PATH = [process.env.PATH, ...extra].join(delimiter);

/** Whether a command on PATH has a name that matches. */
export function has(pattern) {
  const name = new RegExp(`^(${pattern})(\\.exe)?$`);
  const folders = process.env.PATH.split(delimiter).filter((folder) => existsSync(folder));
  return folders.some((folder) => readdirSync(folder).some((file) => name.test(file)));
}

export function attempt(command, args, options = {}) {
  return spawnSync(command, args, {
    cwd: ROOT,
    stdio: 'inherit',
    shell: isWindows && /^np[mx]$/.test(command),
    ...options,
  }).status;
}

/** Runs a command, and ends the script if it fails. */
export function run(command, args, options) {
  if (attempt(command, args, options) === 0) return;
  console.error(`Failed: ${command} ${args.join(' ')}`);
  process.exit(1);
}
