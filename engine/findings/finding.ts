import type { FaultKind } from '../exec/fault';

export type Severity = 'error' | 'warning' | 'hint';

/** A position in a source file. Lines and columns count from 1, and columns count UTF-16 code units. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

export type WitnessValue = number | string | boolean | WitnessValue[];

export const WITNESS_VERSION = 1;

/** An input that causes a finding. In its strings, one character is one byte. */
export interface Witness {
  version: number;
  /** The function that the run started at. */
  function: string;
  /** Without the program's name. */
  args: string[];
  stdinHex: string;
  filesHex: Record<string, string>;
  env: Record<string, string>;
  /** Parameters and the objects that a harness made symbolic, by name. */
  values: Record<string, WitnessValue>;
}

export interface Finding extends Place {
  kind: FaultKind;
  /** The kind's number in the Common Weakness Enumeration. */
  cwe: number;
  severity: Severity;
  /** What goes wrong, and for which input. */
  message: string;
  /** Innermost first. */
  stack: (Place & { function: string })[];
  /** The branches on input that led there, in order. */
  branches: (Place & { message: string })[];
  /** What was assumed of the inputs that it depends on, such as "name is a string of any length". */
  assumptions: string[];
  input: Witness;
}

/** The list with a finding in it, in place of any of the same kind and place. */
export function withFinding(findings: readonly Finding[], added: Finding): Finding[] {
  const keyOf = ({ kind, file, line, column }: Finding): string => [kind, file, line, column].join();
  return [...findings.filter((each) => keyOf(each) !== keyOf(added)), added];
}
