/**
 * Makes V8's optimizing compiler do less for each function. Most runs are over in a second, and on one core
 * the time that it takes counts for more than the last few percent of speed in what it makes.
 */
export function tuneForShortRuns(): void {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-turbo-loop-peeling --max-inlined-bytecode-size-cumulative=300');
}
