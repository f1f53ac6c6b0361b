// getline and getdelim.
import { extract, ite, multiply } from '../../expr/build';
import { equal, less } from '../../expr/compare';
import type { Int } from '../../expr/term';
import { isNull } from '../../exec/access';
import type { Call, Model } from '../../exec/call';
import { Continuation } from '../../exec/calls';
import { toInt, type Value } from '../../memory/value';
import { EINVAL, failWith } from '../errno';
import { heapModels } from '../heap';
import { descriptorOf, InputStream } from '../streams';
import { code, writeBytes } from '../text';

/** The size of glibc's first buffer. */
const FIRST_SIZE = 120;

function getDelimited(call: Call, delimiter: Int, streamArgument: number): Value {
  const { width, state, site } = call;
  const type = state.machine.image.layout.pointer;
  const stream = new InputStream(call, descriptorOf(call, streamArgument));
  if (call.isNull(0) || call.isNull(1)) return failWith(call, EINVAL);
  const [bufferAt, sizeAt] = call.args;
  const buffer = call.load(bufferAt, type, 0);
  const hasNone = call.decide(call.defined(isNull(width, buffer), 'argument', 0));
  const size = hasNone ? 0 : call.defined(toInt(width, call.load(sizeAt, type, 1)), 'argument', 1);
  const line = stream.take((bytes) => bytes.length === 0 || !call.decide(equal(8, bytes.at(-1)!, delimiter)));
  const deliver = (last: Call, target: Value): Value => {
    if (line.length === 0) return -1;
    writeBytes(last, 0, [...line, 0], line.length + 1, target);
    return line.length;
  };
  if (call.decide(less(width, line.length, size, false))) return deliver(call, buffer);

  const doubled = ite(width, equal(width, size, 0), FIRST_SIZE, multiply(width, size, 2));
  const grown = ite(width, less(width, line.length, doubled, false), doubled, line.length + 1);
  return call.invokeWith(
    () => new Continuation(site, heapModels.realloc, [buffer, grown]).push(state),
    (next) => {
      if (next.args[0] === 0) return -1;
      next.store(bufferAt, type, next.args[0], 0);
      next.store(sizeAt, type, grown, 1);
      return deliver(next, next.args[0]);
    },
  );
}

export const getlineModels: Record<string, Model> = {
  getline: (call) => getDelimited(call, code('\n'), 2),
  getdelim: (call) => getDelimited(call, extract(call.int(2), 0, 8), 3),
  __getdelim: (call) => getDelimited(call, extract(call.int(2), 0, 8), 3),
};
