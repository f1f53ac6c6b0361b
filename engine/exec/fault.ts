import type { Concrete } from '../expr/concrete';
import type { FloatFormat } from '../expr/ieee';
import type { Op } from '../expr/op';
import type { Int, Term } from '../expr/term';
import type { MemoryObject } from '../memory/object';
import type { Pointer } from '../memory/value';
import type { Site } from './routine';

/** A load or store, or a library function's use of a range of memory. */
export interface Access {
  isWrite: boolean;
  pointer: Pointer;
  size: Int;
  /** For a library function, which argument the pointer came from. */
  argument?: number;
}

export type AccessFault =
  | 'out-of-bounds'
  | 'null-dereference'
  | 'use-after-free'
  | 'use-after-return'
  | 'use-after-scope'
  | 'write-to-constant';

export interface Operands {
  op: Op;
  width: number;
  a: Int;
  b: Int;
}

/** What the source calls the things at a fault's site. Each is missing where the IR no longer shows it. */
export interface Wording {
  callee: string | undefined;
  /** Where the result of the call is stored. */
  holder(): string | undefined;
  operand(index: number): string | undefined;
  object(object: MemoryObject): string;
  bytes(count: Int): string;
  float(format: FloatFormat, bits: Int): string;
  integerType(bits: number, isSigned: boolean): string;
}

/** A fault that its finder puts into words itself, as it alone knows the details. */
export interface DescribedFault {
  kind:
    | 'out-of-bounds'
    | 'memory-leak'
    | 'overlapping-copy'
    | 'format-mismatch'
    | 'float-conversion'
    | 'closed-file'
    | 'invalid-call'
    | 'use-after-return'
    | 'deadlock'
    | 'data-race';
  describe(example: (value: Int) => Concrete, words: Wording): string;
  /** The values that it is about. */
  terms: readonly Int[];
  /** Where to report it, if not where it was noticed. */
  at?: Site;
  /** The stack at that place, innermost first. */
  stack?: readonly Site[];
  /** Further faults that the same path ends with. */
  others?: readonly (DescribedFault & { at: Site })[];
  /** A condition on the input that no sane caller of a function would meet. */
  isFarFetched?: Int;
}

/** What went wrong, with the values involved. `findings/` puts it into words. */
export type Fault =
  | { kind: AccessFault; access: Access }
  /** An index past an array that lies inside a larger object. */
  | { kind: 'out-of-bounds'; index: Int; count: number }
  | { kind: 'double-free' | 'invalid-free' | 'invalid-call'; pointer: Pointer }
  /** The operands are missing where clang folded them away. */
  | { kind: 'division-by-zero' | 'signed-overflow' | 'invalid-shift'; operands?: Operands }
  | { kind: 'uninitialized-read'; value: Term; use: Use; argument?: number }
  | DescribedFault
  | { kind: 'assertion'; text: string }
  | { kind: 'abort' | 'unreachable' | 'stack-exhaustion' | 'invalid-array-length' };

export type FaultKind = Fault['kind'];

/** How a value is about to matter. */
export type Use = 'branch' | 'address' | 'divisor' | 'size' | 'argument';
