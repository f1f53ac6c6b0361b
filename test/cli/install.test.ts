import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { ROOT } from '../support/engine';
import { scratch } from '../support/scratch';

// It needs the header, and Z3, which alone can decide a condition on floats.
const PROGRAM = `#include <klee/klee.h>
int main(void) {
  float x;
  klee_make_symbolic(&x, sizeof x, "x");
  klee_assert(x + 0.25f != 3.125f);
}`;

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe', shell: process.platform === 'win32' });

/** The working tree's files, as a repository of their own. */
function repository() {
  const folder = scratch();
  const files = run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((each) => each && existsSync(join(ROOT, each))))
    cpSync(join(ROOT, file), join(folder, file));
  run(folder, 'git', 'init', '--quiet');
  run(folder, 'git', 'add', '.');
  run(folder, 'git', '-c', 'user.name=Forklight', '-c', 'user.email=', 'commit', '--quiet', '--message=Snapshot');
  return `git+${pathToFileURL(folder).href}`;
}

function tarball() {
  const folder = scratch();
  run(ROOT, 'npm', 'pack', '--ignore-scripts', '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

test.each([
  ['npm pack', tarball],
  ['a git URL', repository],
])('the command works when installed from %s', { timeout: 400_000 }, (_, source) => {
  const folder = scratch({ 'package.json': '{}', 'a.c': PROGRAM });
  run(folder, 'npm', 'install', '--prefer-offline', source());
  const { status, stdout } = spawnSync(join(folder, 'node_modules', '.bin', 'forklight'), ['check', 'a.c'], {
    cwd: folder,
    encoding: 'utf8',
  });
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^a\.c:5:3: error: Assertion .* fails, when x = 2\.875/)]);
});
