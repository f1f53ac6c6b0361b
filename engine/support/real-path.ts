import { existsSync, realpathSync } from 'node:fs';

const known = new Map<string, string>();

/** An editor and clang may reach one file by different names. */
export function realPath(file: string): string {
  if (!known.has(file)) known.set(file, existsSync(file) ? realpathSync.native(file) : file);
  return known.get(file)!;
}
