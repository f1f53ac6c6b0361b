import { join } from 'node:path';
import { DebugClient } from '@vscode/debugadapter-testsupport';
import { expect, onTestFinished, test } from 'vitest';
import { checkJson } from '../support/cli';
import { ROOT } from '../support/engine';
import { scratch } from '../support/scratch';

const SIGN = `static int sign(int x) {
  if (x == 0)
    return 0;
  if (x < 0)
    return -1;
  return 1;
}
int doubled(int n) {
  int s = sign(n);
  unsigned twice = 2u * n + 1;
  return s;
}`;

async function connect() {
  const client = new DebugClient(process.execPath, join(ROOT, 'dist', 'dap.js'), 'forklight');
  client.defaultTimeout = 30_000;
  await client.start();
  onTestFinished(() => client.stop());
  await client.initializeRequest();
  return client;
}

/** Launches a program. Each motion then gives where it stopped, as "reason path function:line". */
async function debug(text, options = {}, lines = []) {
  const program = join(scratch({ 'a.c': text }), 'a.c');
  const client = await connect();
  await Promise.all([client.waitForEvent('initialized'), client.launchRequest({ program, ...options })]);
  const { breakpoints } = (
    await client.setBreakpointsRequest({ source: { path: program }, breakpoints: lines.map((line) => ({ line })) })
  ).body;
  let output = '';
  client.on('output', ({ body }) => (output += body.output));
  const framesOf = async (threadId) => (await client.stackTraceRequest({ threadId })).body.stackFrames;
  const children = async ({ variablesReference }) =>
    (await client.variablesRequest({ variablesReference })).body.variables;
  const session = {
    client,
    breakpoints,
    framesOf,
    children,
    output: () => output,
    threads: async () => (await client.threadsRequest()).body.threads.map(({ name }) => name),
    async move(command, threadId = 1) {
      const event = new Promise((resolve) =>
        ['stopped', 'terminated'].forEach((name) => client.removeAllListeners(name).once(name, resolve)),
      );
      await client.customRequest(command, { threadId });
      const { body } = await event;
      if (!body) return 'terminated';
      const [{ name, line }] = await framesOf(body.threadId);
      return `${body.reason} ${body.threadId} ${name}:${line}`;
    },
    async scope(wanted, threadId = 1, depth = 0) {
      const { scopes } = (await client.scopesRequest({ frameId: (await framesOf(threadId))[depth].id })).body;
      return children(scopes.find(({ name }) => name === wanted));
    },
  };
  return { ...session, first: await session.move('configurationDone') };
}

const valuesOf = (variables) => Object.fromEntries(variables.map(({ name, value }) => [name, value]));

test('stepping over a fork makes a thread of the other side', async () => {
  const { first, move, threads, scope, framesOf } = await debug(SIGN);
  expect([first, await move('stepIn'), await move('next')]).toEqual([
    'entry 1 doubled:9',
    'step 1 sign:2',
    'step 1 sign:3',
  ]);
  expect(await threads()).toEqual(['Path 1: n == 0', 'Path 2: n != 0']);
  expect((await framesOf(2)).map(({ name, line }) => `${name}:${line}`)).toEqual(['sign:4', 'doubled:9']);

  expect(await move('next', 2)).toBe('step 2 sign:6');
  expect(await threads()).toEqual(['Path 1: n == 0', 'Path 2: n != 0, n >= 0', 'Path 3: n != 0, n < 0']);
  expect(valuesOf(await scope('Path conditions', 3))).toEqual({ 'line 2': 'n != 0', 'line 4': 'n < 0' });
  expect([await move('stepOut', 2), await move('next', 2)]).toEqual(['step 2 doubled:10', 'step 2 doubled:11']);
  const { n } = valuesOf(await scope('Example input', 2));
  expect(valuesOf(await scope('Locals', 2))).toEqual({
    n: `n (e.g. ${n})`,
    s: '1',
    twice: `n * 2 + 1 (e.g. ${n * 2 + 1})`,
  });
  expect(valuesOf(await scope('Locals', 1, 1))).toEqual({ n: '0', s: '<unset>' });

  expect([await move('next', 2), await move('continue', 3)]).toEqual(['step 3 sign:5', 'terminated']);
});

test('a breakpoint is reached on whichever path leads to it', async () => {
  const { first, breakpoints, move, scope } = await debug(SIGN, { stopOnEntry: false }, [5, 8, 40]);
  expect(breakpoints).toMatchObject([{ verified: true, line: 5 }, { verified: true, line: 9 }, { verified: false }]);
  expect([first, await move('continue')]).toEqual(['breakpoint 1 doubled:9', 'breakpoint 3 sign:5']);
  expect(Number(valuesOf(await scope('Example input', 3)).n)).toBeLessThan(0);
  expect(await move('continue', 3)).toBe('terminated');
});

test('a breakpoint in a loop stops once in each round', async () => {
  const text =
    'int main(void) {\n  int sum = 0;\n  for (int i = 0; i < 2; i++)\n    sum += i > 0 && sum < 5;\n  return sum;\n}';
  const { first, move } = await debug(text, { stopOnEntry: false }, [4]);
  expect([first, await move('continue'), await move('continue')]).toEqual([
    'breakpoint 1 main:4',
    'breakpoint 1 main:4',
    'terminated',
  ]);
});

test('the first path follows a witness to its fault, past other faults', async () => {
  const text =
    'int pick(int a, int i) {\n  int table[4] = {0};\n  int q = 9 / a;\n  if (i > 1)\n    q = table[i];\n  return q;\n}';
  const witness = checkJson(scratch({ 'a.c': text }), ['a.c']).findings[1].input;
  const { client, move, output, threads } = await debug(text, { witness });
  expect(await move('continue')).toBe('exception 1 pick:5');
  expect((await client.exceptionInfoRequest({ threadId: 1 })).body).toMatchObject({
    exceptionId: 'out-of-bounds',
    description: 'Reads table[4], but table has 4 elements, when i = 4',
  });
  expect(output()).toContain('Path 2 faults: Divides by a, which is 0, when a = 0');
  expect(await threads()).toContain('Path 2 (division-by-zero): a == 0');
});

test('variables show in their C types', async () => {
  const text = `#include <stdio.h>
#include <stdlib.h>
enum colour { RED, GREEN };
struct item { char name[6]; enum colour colour; unsigned small : 3; int negative : 4; double weight; struct item *next; };
long total = -5;
void show(unsigned char i, float ratio) {
  struct item item = {"ab\\n", GREEN, 5, -2, 0.5, NULL};
  int row[3] = {7, i, 9}, *cell = &row[i % 2 + 1];
  char *gone = malloc(1), *text = item.name;
  float scaled = ratio * 2;
  free(gone);
  printf("%d %s", row[0], text);
  return;
}`;
  const { client, scope, children, output, framesOf } = await debug(text, { stopOnEntry: false }, [13]);
  const locals = await scope('Locals');
  expect(valuesOf(locals)).toEqual({
    i: 'i (e.g. 0)',
    ratio: 'ratio (e.g. 0.0)',
    item: '{.name = "ab\\n", .colour = GREEN, .small = 5, .negative = -2, .weight = 0.5, .next = NULL}',
    row: '{7, i (e.g. 0), 9}',
    cell: '&row[(i & 1) + 1]',
    gone: '&<block from line 9>[0] <freed>',
    text: '&item.name[0] "ab\\n"',
    scaled: 'ratio * 2.0 (e.g. 0.0)',
  });
  expect(locals.map(({ type }) => type).slice(2, 5)).toEqual(['struct item', 'int[3]', 'int *']);
  expect(valuesOf(await children(locals[3]))).toEqual({ '[0]': '7', '[1]': 'i (e.g. 0)', '[2]': '9' });
  expect(valuesOf(await scope('Globals'))).toEqual({ total: '-5' });
  expect(output()).toBe('7 ab\n');
  expect((await client.evaluateRequest({ expression: 'total', frameId: (await framesOf(1))[0].id })).body.result).toBe(
    '-5',
  );
});

test('an endless loop can be paused', async () => {
  const { client, move } = await debug('int main(void) {\n  for (unsigned i = 0;; i++) {}\n}');
  await client.continueRequest({ threadId: 1 });
  expect(await move('pause')).toBe('pause 1 main:2');
});

test('a bad request gets a clear error, and debugging goes on', async () => {
  const { client, move, framesOf } = await debug(SIGN);
  await expect(client.stepBackRequest({ threadId: 1 })).rejects.toThrow('does not support the request "stepBack"');
  await expect(client.nextRequest({ threadId: 9 })).rejects.toThrow('There is no such path');
  await expect(client.evaluateRequest({ expression: '{oops}', frameId: (await framesOf(1))[0].id })).rejects.toThrow(
    '"{oops}" is not the name of a variable',
  );
  expect(await move('next')).toBe('step 1 doubled:10');
});

test.each([
  [{}, /needs "program"/],
  [{ program: 'a.c', text: 'int main(void) { return x; }' }, /undeclared identifier 'x'/],
  [{ program: 'a.c', text: SIGN, function: 'absent' }, /no function named absent/],
])('launching %j fails with the cause', async (options, message) => {
  await expect((await connect()).launchRequest(options)).rejects.toThrow(message);
});
