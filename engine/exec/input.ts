import type { Int } from '../expr/term';
import type { CType } from '../ir/c-types';

/** The thing outside the process that an input describes. */
export interface Subject {
  /** A `stream` has no name outside the program: a socket, or a `FILE *` parameter. */
  kind: 'file' | 'variable' | 'stream';
  /** If the name is symbolic, what it was under the path's model when the input was made. */
  name: string;
  /** The name's bytes up to the first zero, if they may be symbolic. */
  bytes?: readonly Int[];
}

/** A request for input. Its name and size identify it, on every path and in a witness. */
export interface InputSpec {
  name: string;
  /** The type of all its bytes. For a string or a buffer, an array of the most that it may hold. */
  type: CType;
  /**
   * `value`: a parameter, or an object that a harness made symbolic. `string` and `argument`: bytes up to the
   * first zero. `buffer` and `stdin`: as many elements as another input says. `length`: that other input, where
   * the program has no name for it. `link`: whether a pointer is not null. `invented`: what a function with no body gave back.
   * `presence`: whether the subject exists. `variable` and `contents`: what it holds, as a string and as a stream.
   * `result`: what a function such as `rand` returned. `event`: whether something happened, such as a failure.
   */
  role:
    | 'value'
    | 'string'
    | 'argument'
    | 'buffer'
    | 'stdin'
    | 'length'
    | 'link'
    | 'invented'
    | 'presence'
    | 'variable'
    | 'contents'
    | 'result'
    | 'event';
  subject?: Subject;
  /** The input that holds the count of a buffer's elements, or of the arguments. */
  length?: Input;
  /** How many low bytes are open. The rest are zero, which lets the solver treat a small count as one byte. */
  openBytes?: number;
  /** Whether it is part of a struct that a parameter points at. */
  isField?: boolean;
  /** The bytes to try first. */
  hint?: readonly number[];
}

export interface Input extends InputSpec {
  bytes: readonly Int[];
}

/** Known values for inputs: a witness to replay or to follow. */
export type InputValues = (spec: InputSpec) => ArrayLike<number> | undefined;
