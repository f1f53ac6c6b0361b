import { evaluateAll } from '../expr/evaluate';
import type { Term } from '../expr/term';
import type { ByteSet } from './byte-set';

/** An input byte, the values it may still take, and the one of them that it has in the current model. */
export interface InputByte {
  readonly variable: number;
  readonly domain: ByteSet;
  readonly value: number;
}

/** Can all the constraints hold, with each byte in its domain? The bytes' values are a hint. */
export interface Query {
  bytes: ReadonlyMap<number, InputByte>;
  constraints: readonly Term[];
}

/** New values for some of a query's bytes. The rest keep theirs. */
export type Model = Map<number, number>;

export type Answer = Model | 'unsat' | 'unknown';

/** A step of the ladder. It answers exactly, or says `unknown` to pass the question on. */
export interface Rung {
  solve(query: Query): Answer;
}

/** When a rung that may take long must give up. */
export interface Patience {
  /** The most that one query may take, in milliseconds. */
  queryTime: number;
  shouldStop(): boolean;
}

export function satisfies({ bytes, constraints }: Query, model: Model): boolean {
  for (const [variable, value] of model) if (!bytes.get(variable)!.domain.has(value)) return false;
  return !evaluateAll(constraints, (variable) => model.get(variable) ?? bytes.get(variable)!.value).includes(0);
}
