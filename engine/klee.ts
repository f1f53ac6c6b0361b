// Exploring as KLEE does: one entry, no merging, and a test for each path.
import { type Compiled, link } from './compile/compile';
import { evaluate } from './expr/evaluate';
import type { Fault, FaultKind } from './exec/fault';
import { Image } from './exec/image';
import type { Limit } from './exec/machine';
import type { Site } from './exec/routine';
import type { State } from './exec/state';
import { describeFault } from './findings/describe';
import type { KTest } from './formats/ktest';
import { entriesOf } from './inputs/entries';
import { stackOf } from './inspect/stack';
import type { Location } from './ir/debug-info';
import { calleeName } from './ir/syntax';
import { library } from './libc/library';
import { Explorer } from './search/explorer';
import { isMemoryShort } from './limits';
import { toArray } from './support/list';

export interface KleeOptions {
  entry: string;
  /** The program's name, and then its arguments. */
  commandLine: readonly string[];
  seconds: number;
  isDepthFirst: boolean;
  onlyNewCoverage: boolean;
  emitsAllErrors: boolean;
}

/** Why a path did not complete, in KLEE's words. */
export interface KleeError {
  /** The middle of the report's file name, as in `test000001.ptr.err`. */
  suffix: string;
  message: string;
  /** Our own account of it. */
  detail: string;
  location: Location | undefined;
  stack: { name: string; location: Location | undefined }[];
}

export interface KleeHooks {
  test(test: KTest, error: KleeError | undefined): void;
  /** Something worth knowing that did not end a path. Each comes once. */
  warning(limit: Limit): void;
  wrote(descriptor: number, bytes: Uint8Array): void;
}

export interface KleeTotals {
  instructions: number;
  completed: number;
  partial: number;
  tests: number;
  /** Why the run stopped with paths left. */
  halted: 'time' | 'memory' | undefined;
}

const TOLERATED = new Set<FaultKind>([
  'signed-overflow',
  'uninitialized-read',
  'overlapping-copy',
  'format-mismatch',
  'float-conversion',
]);

/** What KLEE does not look for is reported without ending the path. It runs output functions natively, unchecked. */
function tolerates(fault: Fault, { instruction }: Site): boolean {
  if (TOLERATED.has(fault.kind)) return true;
  return (
    fault.kind === 'out-of-bounds' &&
    'access' in fault &&
    !fault.access.isWrite &&
    /^(v?f?printf|f?puts)$/.test(calleeName(instruction) ?? '')
  );
}

const POINTER_ERROR = ['ptr', 'memory error: out of bound pointer'] as const;
const ERRORS: Partial<Record<FaultKind, readonly [suffix: string, message: string]>> = {
  'out-of-bounds': POINTER_ERROR,
  'use-after-return': POINTER_ERROR,
  'use-after-scope': POINTER_ERROR,
  'null-dereference': ['ptr', 'memory error: null page access'],
  'use-after-free': ['ptr', 'memory error: use after free'],
  'double-free': ['ptr', 'memory error: double free'],
  'invalid-free': ['free', 'memory error: invalid pointer: free'],
  'write-to-constant': ['read_only', 'memory error: object read only'],
  'division-by-zero': ['div', 'divide by zero'],
  'invalid-shift': ['overshift', 'overshift error'],
  abort: ['abort', 'abort failure'],
  unreachable: ['exec', 'reached "unreachable" instruction'],
  'invalid-call': ['exec', 'invalid function pointer'],
};

function errorOf(state: State, fault: Fault, site: Site): KleeError {
  const detail = describeFault(fault, site, state.constraints.model());
  const [suffix, message] =
    fault.kind === 'assertion' ? ['assert', `ASSERTION FAIL: ${fault.text}`] : (ERRORS[fault.kind] ?? ['exec', detail]);
  const stack = stackOf(state, 100).map((frame) => ({
    name: frame.routine.symbol.name,
    location: frame.site.location,
  }));
  return { suffix, message, detail, location: site.location, stack };
}

function testOf(state: State, args: readonly string[]): KTest {
  const model = state.constraints.model();
  const objects = toArray(state.inputs)
    .filter(({ role }) => role === 'value')
    .map(({ name, bytes }) => ({
      name: name.replace(/#\d+$/, ''),
      bytes: Uint8Array.from(bytes, (byte) => Number(evaluate(byte, model))),
    }));
  return { args, objects };
}

const TURNS_PER_MEMORY_CHECK = 1024;

export function exploreAsKlee(compiled: Compiled, options: KleeOptions, hooks: KleeHooks): KleeTotals {
  const image = new Image(link(compiled), library);
  const [entry] = entriesOf(image.program, options.entry);
  const totals: KleeTotals = { instructions: 0, completed: 0, partial: 0, tests: 0, halted: undefined };
  const deadline = performance.now() + options.seconds * 1000;
  const reported = new Map<Site, Set<FaultKind>>();
  const warnings = new Set<string>();

  const emit = (state: State, error?: KleeError): void => {
    totals.tests++;
    hooks.test(testOf(state, options.commandLine), error);
  };
  const stopEarly = (state: State): void => {
    totals.partial++;
    if (state.coversNew || !options.onlyNewCoverage) emit(state);
  };
  const ended = (state: State): void => {
    const ending = state.ending!;
    if (ending.kind === 'exit') {
      totals.completed++;
      if (state.coversNew || !options.onlyNewCoverage) emit(state);
    } else if (ending.kind === 'fault') {
      totals.partial++;
      const kinds = reported.get(ending.site) ?? new Set();
      if (options.emitsAllErrors || !kinds.has(ending.fault.kind))
        emit(state, errorOf(state, ending.fault, ending.site));
      reported.set(ending.site, kinds.add(ending.fault.kind));
    } else if (ending.kind === 'cut') stopEarly(state);
    else totals.partial++;
  };
  const limited = (limit: Limit): void => {
    const key = `${limit.reason} ${limit.location?.line}`;
    if (!warnings.has(key)) hooks.warning(limit);
    warnings.add(key);
  };

  const { commandLine, isDepthFirst } = options;
  // Without its POSIX runtime, KLEE has no symbolic standard input.
  const explorer = new Explorer(
    image,
    { entry, commandLine, isDepthFirst, capacity: 0 },
    {
      queryTime: Infinity,
      shouldStop: () => performance.now() > deadline,
      tolerates,
      ignoresLeaks: true,
      ended,
      limited,
      warned(state) {
        const { fault, site } = state.ending as { fault: Fault; site: Site };
        limited({ reason: describeFault(fault, site, state.constraints.model()), location: site.location });
      },
      wrote: (state, descriptor, render) =>
        hooks.wrote(
          descriptor,
          render((value) => evaluate(value, state.constraints.model())),
        ),
    },
  );
  for (let turns = 1; !explorer.isDone && !totals.halted; turns++) {
    explorer.turn();
    if (deadline < Infinity && performance.now() > deadline) totals.halted = 'time';
    else if (turns % TURNS_PER_MEMORY_CHECK === 0 && isMemoryShort()) totals.halted = 'memory';
  }
  explorer.waiting().forEach(stopEarly);
  return { ...totals, instructions: explorer.machine.instructions };
}
