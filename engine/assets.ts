import { join } from 'node:path';

/** A file shipped in the package. This source file and the bundles both sit one folder below its root. */
export function asset(...parts: string[]): string {
  return join(__dirname, '..', ...parts);
}
