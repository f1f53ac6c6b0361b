// How a process ends: exit and its handlers, abort and failed assertions.
import type { Int } from '../expr/term';
import type { Call, Model } from '../exec/call';
import { WorldEntry } from '../exec/state';
import type { Value } from '../memory/value';
import type { List } from '../support/list';
import { checkForLeaks } from './leaks';
import { knownText } from './text';

const HANDLERS = new WorldEntry<List<Value>>('exit handlers', undefined);

export function atExit(call: Call, handler: Value): void {
  HANDLERS.set(call.state, { item: handler, rest: HANDLERS.get(call.state) });
}

export function exit(call: Call, status: Int): Value {
  const { state } = call;
  const handlers = HANDLERS.get(state);
  if (!handlers) return finish(call, status);
  HANDLERS.set(state, handlers.rest);
  return call.invoke(handlers.item, [], (next) => exit(next, status));
}

/** Ends a path whose program has had its chance to free what it allocated. */
export function finish(call: Call, status: Int, result: Value = 0): Value {
  checkForLeaks(call.state, result);
  return exitNow(call, status);
}

export function exitNow({ state }: Call, status: Int): Value {
  state.ending = { kind: 'exit', status };
  return 0;
}

const assertion =
  (argument: number): Model =>
  (call) =>
    call.fail({ kind: 'assertion', text: knownText(call, argument) });

/** The names under which the platforms' `assert` reports a failure. */
export const assertionModels: Record<string, Model> = {
  __assert_fail: assertion(0),
  __assert: assertion(0),
  __assert_func: assertion(3),
  __assert_rtn: assertion(3),
  _assert: assertion(0),
  _wassert: (call) => call.fail({ kind: 'assertion', text: '' }),
  klee_assert_fail: assertion(0),
};

export const processModels: Record<string, Model> = {
  ...assertionModels,
  exit: (call) => exit(call, call.int(0)),
  _exit: (call) => exitNow(call, call.int(0)),
  _Exit: (call) => exitNow(call, call.int(0)),
  atexit: (call) => (atExit(call, call.args[0]), 0),
  abort: (call) => call.fail({ kind: 'abort' }),
};
