import type { Concrete } from '../expr/concrete';
import type { Type } from './types';

export type Operand = { type: Type } & (
  | { kind: 'local' | 'global'; name: string }
  /** An integer, or the bits of a float. */
  | { kind: 'bits'; value: Concrete }
  | { kind: 'zero' | 'undef' }
  | { kind: 'aggregate'; items: Operand[] }
  | { kind: 'bytes'; bytes: Uint8Array }
  | { kind: 'expression'; instruction: Instruction }
  | { kind: 'label'; function: string; label: string }
  | { kind: 'asm'; text: string; constraints: string[] }
  /** A reference to a metadata node, or -1 for one written in place, which may be a string. */
  | { kind: 'metadata'; id: number; text?: string }
);

export const NO_METADATA = -1;

export interface Instruction {
  op: string;
  result: string | undefined;
  /** The type of the result. */
  type: Type;
  /** A call's callee comes first. A switch's value comes first, then its cases. */
  operands: Operand[];
  /** Branch targets, a switch's with its default first, or the blocks that a phi's operands come from. */
  labels: string[];
  /** Words between the opcode and the operands: flags such as `nsw`, a predicate, an atomic operation. */
  modifiers: string[];
  /** What an `alloca` allocates, or what a `getelementptr` steps through. */
  subject: Type | undefined;
  /** The path of `extractvalue` and `insertvalue`. */
  indices: number[];
  /** For each argument of a call, the type that it passes `byval`. */
  copied: (Type | undefined)[];
  /** The metadata node of its source location. */
  debug: number;
  /** Whether a sanitizer added it. */
  synthetic: boolean;
}

export function instruction(op: string, type: Type, operands: Operand[] = []): Instruction {
  return {
    op,
    result: undefined,
    type,
    operands,
    labels: [],
    modifiers: [],
    subject: undefined,
    indices: [],
    copied: [],
    debug: NO_METADATA,
    synthetic: false,
  };
}

export interface Block {
  label: string;
  instructions: Instruction[];
}

export interface Parameter {
  name: string;
  type: Type;
  /** Whether it points at the memory for a large result. */
  isResult: boolean;
}

export interface Signature {
  returns: Type;
  parameters: Parameter[];
  isVariadic: boolean;
  debug: number;
}

/** Where a source variable lives. */
export interface Declaration {
  address: string;
  variable: number;
}

export interface Body {
  blocks: Block[];
  declarations: Declaration[];
}

export function calleeName({ op, operands }: Instruction): string | undefined {
  return op === 'call' && operands[0].kind === 'global' ? operands[0].name : undefined;
}

export function localName(operand: Operand | undefined): string | undefined {
  return operand?.kind === 'local' ? operand.name : undefined;
}
