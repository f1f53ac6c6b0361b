// What the extension, the language server and the debug adapter say to each other beyond the standard protocols.
import type { Witness } from '../engine/findings/finding';

/** The server's `workspace/executeCommand`. It takes a document's URI, and for one function a line in it, and returns an `Outcome`. */
export const CHECK_COMMAND = 'forklight.check';

/** The server's command that takes a document's URI and returns `LaunchOptions` for debugging it. */
export const LAUNCH_COMMAND = 'forklight.launchOptions';

/** The server's command that withdraws all diagnostics. */
export const CLEAR_COMMAND = 'forklight.clear';

/** The client's command behind "Debug this bug". It takes `LaunchOptions`. */
export const DEBUG_COMMAND = 'forklight.debugBug';

export interface Outcome {
  /** `stale` means that the document changed, or was checked again, before the run ended. */
  status: 'clean' | 'bugs' | 'failed' | 'stale';
  /** The closing summary, or why there is none. */
  message: string;
  limits: string[];
  /** What to run, where clang is missing. */
  installCommand?: string;
}

/** The fields of a launch configuration. */
export interface LaunchOptions {
  program: string | string[];
  function?: string;
  /** A line of the first file. With no `function`, the run starts at the function that holds it. */
  line?: number;
  stopOnEntry?: boolean;
  /** What relative paths, in `program` and in `flags`, start from. */
  cwd?: string;
  flags?: string[];
  clang?: string;
  witness?: Witness;
  /** The text to use for the first file, in place of what is on disk. */
  text?: string;
}
