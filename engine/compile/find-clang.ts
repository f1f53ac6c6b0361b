import { readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import which from 'which';
import { InputError } from '../support/errors';

const OLDEST = 14;

/** The command that installs clang on this machine. */
export function installCommand(
  platform: string = process.platform,
  has = (name: string): boolean => !!which.sync(name, { nothrow: true }),
): string {
  if (platform === 'darwin') return 'xcode-select --install';
  if (platform === 'win32') return 'winget install LLVM.LLVM';
  const managers = {
    dnf: 'dnf install',
    pacman: 'pacman -S',
    zypper: 'zypper install',
    apk: 'apk add',
    'apt-get': 'apt-get install',
  };
  return `sudo ${Object.entries(managers).find(([name]) => has(name))?.[1] ?? managers['apt-get']} clang`;
}

export class MissingClangError extends InputError {
  readonly command: string = installCommand();

  constructor(problem: string) {
    super();
    this.message = `${problem} Install clang ${OLDEST} or later with: ${this.command}`;
  }
}

/** Those on PATH with names such as `clang-19`, newest first. */
export function versionedClangs(): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const found = folders.flatMap((folder) =>
    listing(folder).flatMap((name) => {
      const version = Number(/^clang-(\d+)(\.exe)?$/.exec(name)?.[1]);
      return version >= OLDEST ? [{ path: join(folder, name), version }] : [];
    }),
  );
  return found.sort((a, b) => b.version - a.version).map(({ path }) => path);
}

function listing(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // PATH often names folders that are gone or closed to us.
    return [];
  }
}

/** The clang that was asked for, or else `clang` on PATH, or else the newest with a version in its name. */
export function findClang(wanted: string | undefined = process.env.FORKLIGHT_CLANG): string {
  const path = which.sync(wanted || 'clang', { nothrow: true }) ?? (wanted ? undefined : versionedClangs().at(0));
  if (path) return path;
  throw new MissingClangError(
    wanted
      ? `Forklight was told to use the clang at "${wanted}", but there is none.`
      : 'Forklight needs clang, and found none on PATH.',
  );
}
