import type { Int } from '../expr/term';
import type { CType } from '../ir/c-types';
import type { Location } from '../ir/debug-info';
import type { Contents } from './contents';

export type ObjectKind = 'global' | 'constant' | 'stack' | 'heap' | 'input' | 'code' | 'nowhere';

/** What to tell the user about an object. Computed on demand, since few are ever shown. */
export interface Origin {
  describe(): { name?: string; type?: CType; location?: Location };
}

export function namedOrigin(name: string, type?: CType): Origin {
  return { describe: () => ({ name, type }) };
}

/** An allocation's identity. What it holds on each path is in that path's `Memory`. */
export class MemoryObject {
  /** The contents that were written last, on any path. It spares their owner a look-up. */
  latest: Contents | undefined = undefined;
  /** For a global, what it holds on paths that have not written to it. */
  initial: (() => Contents) | undefined = undefined;
  /** For a string of unknown length, its bytes at the start. The object ends with the first zero among them. */
  text: readonly Int[] | undefined = undefined;
  /** What freed it, on the last path to do so. Only messages use it. */
  freedBy: Origin | undefined = undefined;

  constructor(
    readonly kind: ObjectKind,
    /** Its place in the table of a `Memory`, which a later object may take over. */
    readonly slot: number,
    readonly address: number,
    readonly size: Int,
    readonly origin: Origin,
  ) {}
}

/** What the null pointer points into. */
export const NOWHERE = new MemoryObject('nowhere', 0, 0, 0, namedOrigin('NULL'));

/** What an address that is in no object points into. */
export const WILD = new MemoryObject('nowhere', 0, 0, 0, namedOrigin('no object'));
