import { join } from 'node:path';
import { tmpdir } from 'node:os';
import { check } from '../../engine/check';
import { compile } from '../../engine/compile/compile';

export const ROOT = join(__dirname, '..', '..');

/** Checks C text as the editor would check an unsaved file. */
export async function checkText(text, { seconds = 20, flags = [], clang = undefined, ...options } = {}) {
  const file = { path: join(tmpdir(), 'unsaved.c'), text };
  const compiled = await compile([file], { flags, clang, keepsUnused: 'function' in options });
  return check(compiled, { seconds, ...options });
}
