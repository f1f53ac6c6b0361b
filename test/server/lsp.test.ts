import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CancellationTokenSource, ProgressType } from 'vscode-jsonrpc/node';
import { rangeAt } from '../../server/lsp/ranges';
import { startServer } from '../support/lsp-client.mjs';
import { scratch } from '../support/scratch';

const BUGGY = 'int share(int parts) {\n  return 100 / parts;\n}\n';
const BUG_THEN_ENDLESS = 'int spin(int parts) {\n  int share = 100 / parts;\n  for (;;) {}\n}\n';

async function started(settings = {}, files = {}) {
  const server = await startServer(settings);
  onTestFinished(server.stop);
  const folder = scratch(files);
  return { server, open: (name, text) => server.open(join(folder, name), text) };
}

const messagesOf = ({ diagnostics }) => diagnostics.map(({ message }) => message);

test('a finding is published while the run goes on, and cancelling keeps it', async () => {
  const { server, open } = await started({ maxTime: 600 });
  const cancel = new CancellationTokenSource();
  const progress = [];
  server.connection.onProgress(new ProgressType(), 'work', (value) => {
    progress.push(value);
    if (value.kind === 'report' && server.published.length > 0) cancel.cancel();
  });
  const outcome = await server.check(await open('a.c', BUG_THEN_ENDLESS), cancel.token);
  expect(outcome).toMatchObject({
    status: 'bugs',
    message: expect.stringMatching(/^1 bug found on 1 path\. Stopped early, because it was cancelled/),
  });
  expect(server.published.map(messagesOf)).toEqual([['Divides by parts, which is 0, when parts = 0']]);
  expect(progress[0]).toMatchObject({ kind: 'begin', cancellable: true });
  expect(progress).toContainEqual({ kind: 'report', message: '1 path, 1 finding' });
});

test('an edit ends the run and withdraws its findings', async () => {
  const { server, open } = await started({ maxTime: 600 });
  const uri = await open('a.c', BUG_THEN_ENDLESS);
  const edit = { textDocument: { uri, version: 2 }, contentChanges: [{ text: 'int x;' }] };
  server.onPublish = ({ diagnostics }) =>
    diagnostics.length > 0 && server.connection.sendNotification('textDocument/didChange', edit);
  expect(await server.check(uri)).toMatchObject({ status: 'stale' });
  expect(server.published.map(({ diagnostics }) => diagnostics.length)).toEqual([1, 0]);
});

test('bad and endless programs each end in a clear message, and the server lives on', async () => {
  const { server, open } = await started({ maxTime: 3 });
  const outcomeOf = async (name, text) => (await server.check(await open(name, text))).message;
  expect(await outcomeOf('broken.c', 'int main(void) { return 0 }')).toBe(
    "broken.c does not compile: expected ';' after return statement (broken.c:1).",
  );
  expect(server.published.at(-1).diagnostics).toMatchObject([
    { source: 'clang', severity: 1, range: { start: { line: 0, character: 25 } } },
  ]);
  expect(await outcomeOf('empty.c', '')).toBe('There is nothing to check in empty.c: no main, and no public function.');
  expect(await outcomeOf('loop.c', 'int main(void) { for (;;) {} }')).toBe(
    'No bugs found on 0 paths. Stopped early, because the time limit of 3 s ran out, mostly at loop.c:1.',
  );
  expect(await outcomeOf('deep.c', 'int main(void) { return main(); }')).toMatch(/^1 bug found/);
  expect(messagesOf(server.published.at(-1))).toEqual(['Overflows the 8 MB stack in nested calls to main']);
  expect(await outcomeOf('fine.c', BUGGY)).toBe('1 bug found on 2 paths. All paths explored.');
});

test('a bug in a header shows there and at the call, and settings give flags', async () => {
  const { server, open } = await started(
    { compilerFlags: ['-DPARTS=0', '-fplugin=missing.so'] },
    { 'share.h': `static ${BUGGY}` },
  );
  await server.check(await open('a.c', '#include "share.h"\nint main(void) {\n  return share(PARTS);\n}\n'));
  expect(
    server.published.map(({ uri, diagnostics: [{ range, message }] }) => [
      uri.split('/').at(-1),
      range.start.line,
      message,
    ]),
  ).toEqual([
    ['share.h', 1, 'Divides by parts, which is 0'],
    ['a.c', 2, 'In share.h: Divides by parts, which is 0'],
  ]);
});

test('documents checked at once each get their own result', async () => {
  const { server, open } = await started();
  const uris = await Promise.all(['a.c', 'b.c', 'c.c'].map((name) => open(name, BUGGY)));
  expect((await Promise.all(uris.map((uri) => server.check(uri)))).map(({ status }) => status)).toEqual([
    'bugs',
    'bugs',
    'bugs',
  ]);
  expect(server.published.map(({ uri }) => uri).sort()).toEqual(uris);
});

test.each([
  ['  buf[i + 1] ^= source[i];', 'buf[i + 1] = source[i]'],
  ['  return total ^/ (a - b) + 1;', 'total / (a - b)'],
  ['  return p->next->^value;', 'p->next->value'],
  ['  return ^*p;', '*p'],
  ['  if (^strlen(f(x)) > 3)', 'strlen(f(x))'],
  ['  count^++;', 'count++'],
])('the range in %s is its expression', (marked, expected) => {
  const text = marked.replace('^', '');
  const { start, end } = rangeAt({ file: 'a.c', line: 1, column: marked.indexOf('^') + 1 }, text);
  expect(text.slice(start.character, end.character)).toBe(expected);
});
