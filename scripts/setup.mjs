// Installs whatever is missing, saying so first, and builds. With --tests, that includes the test tools.
import { existsSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, has, ROOT, run, TOOLS } from './tools.mjs';

const CLANG = 'clang(-(1[4-9]|[2-9]\\d))?';

/** Each manager's install command, and its names for what we need. */
const MANAGERS = [
  {
    install: ['apt-get', 'install', '-y'],
    refresh: ['apt-get', 'update'],
    clang: 'clang',
    chromium: 'chromium',
    jsmn: 'libjsmn-dev',
  },
  { install: ['dnf', 'install', '-y'], clang: 'clang', chromium: 'chromium' },
  { install: ['pacman', '-S', '--noconfirm'], clang: 'clang', chromium: 'chromium' },
  { install: ['zypper', 'install', '-y'], clang: 'clang', chromium: 'chromium' },
  { install: ['apk', 'add'], clang: 'clang', chromium: 'chromium' },
  { install: ['brew', 'install'], clang: 'llvm', isPerUser: true },
  { install: ['winget', 'install'], clang: 'LLVM.LLVM', isPerUser: true },
];

function announce(reason, [command, ...args]) {
  console.log(`${reason}, so running: ${command} ${args.join(' ')}`);
  return [command, args];
}

function installSystemPackages(missing) {
  const manager = MANAGERS.find(({ install }) => has(install[0]));
  const packages = missing.flatMap((tool) => manager?.[tool] ?? []);
  if (packages.length === 0) return;
  const sudo = manager.isPerUser || process.getuid() === 0 ? [] : ['sudo'];
  const reason = `Missing ${missing.join(', ')}`;
  if (manager.refresh) run(...announce(reason, [...sudo, ...manager.refresh]));
  run(...announce(reason, [...sudo, ...manager.install, ...packages]), {
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

/** Installs a package from conda-forge, and links the command that matches. The tests can do without. */
function installFromConda(name, command) {
  const conda = ['micromamba', 'mamba', 'conda'].find((each) => has(each));
  const prefix = join(TOOLS, name);
  if (!conda || process.platform !== 'linux' || existsSync(join(prefix, 'bin'))) return;
  const create = [conda, 'create', '-q', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', name];
  if (attempt(...announce(`The tests use ${name} from conda-forge`, create)) !== 0) return;
  mkdirSync(join(TOOLS, 'bin'), { recursive: true });
  for (const file of readdirSync(join(prefix, 'bin')).filter((each) => command?.test(each))) {
    symlinkSync(join(prefix, 'bin', file), join(TOOLS, 'bin', file));
  }
}

const isForTests = process.argv.includes('--tests');
const missing = { clang: !has(isForTests ? 'clang' : CLANG) };
if (isForTests) {
  missing.chromium = !has('chromium(-browser)?|google-chrome');
  missing.jsmn = !existsSync('/usr/include/jsmn.h');
}
installSystemPackages(Object.keys(missing).filter((tool) => missing[tool]));
if (!has(CLANG)) {
  console.error('Forklight needs clang 14 or later, and this machine has no package manager that could install it.');
  process.exit(1);
}
if (isForTests) {
  installFromConda('code-server');
  // The newest clang's IR differs the most from that of the system's.
  installFromConda('clang', /^clang-\d+$/);
}

const installed = join(ROOT, 'node_modules', '.package-lock.json');
const isCurrent =
  existsSync(installed) && statSync(installed).mtimeMs >= statSync(join(ROOT, 'package-lock.json')).mtimeMs;
if (!isCurrent) run(...announce('The npm packages are not installed', ['npm', 'ci', '--ignore-scripts']));
run(process.execPath, ['scripts/build.mjs']);
