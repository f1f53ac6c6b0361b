const assert = require('node:assert/strict');
const { setTimeout: pause } = require('node:timers/promises');
const vscode = require('vscode');

const { executeCommand } = vscode.commands;
const inFolder = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);

async function until(probe) {
  for (let tries = 0; tries < 600; tries++) {
    const value = await probe();
    if (value) return value;
    await pause(50);
  }
  throw new Error(`Still false: ${probe}`);
}

async function open(name, text) {
  if (text !== undefined) await vscode.workspace.fs.writeFile(inFolder(name), Buffer.from(text));
  return vscode.window.showTextDocument(inFolder(name));
}

const diagnosticsOf = (editor) => vscode.languages.getDiagnostics(editor.document.uri);
const firstDiagnostic = (editor) => until(() => diagnosticsOf(editor)[0]);
const configure = (key, value) => vscode.workspace.getConfiguration('forklight').update(key, value, true);

/** Starts a session through `start`, and returns a way to wait for each of its stops. */
async function debugging(start) {
  const stops = [];
  const tracker = vscode.debug.registerDebugAdapterTrackerFactory('forklight', {
    createDebugAdapterTracker: () => ({
      onDidSendMessage: ({ event, body }) => event === 'stopped' && stops.push(body),
    }),
  });
  await start();
  const session = await until(() => vscode.debug.activeDebugSession);
  const nextStop = async () => {
    const stop = await until(() => stops.shift());
    const { stackFrames } = await session.customRequest('stackTrace', { threadId: stop.threadId });
    return { ...stop, name: stackFrames[0].name, line: stackFrames[0].line };
  };
  const end = async () => {
    tracker.dispose();
    await vscode.debug.stopDebugging(session);
    await until(() => !vscode.debug.activeDebugSession);
  };
  return { session, nextStop, end };
}

describe('Find Bugs', () => {
  it('shows the bug inline, with its input and the branches that lead to it', async () => {
    const editor = await open('greeting.c');
    const outcome = await executeCommand('forklight.findBugs');
    assert.match(outcome.message, /^1 bug found on [\d,]+ paths\. All paths explored for inputs up to \d+ bytes\.$/);
    const diagnostic = await firstDiagnostic(editor);
    assert.match(diagnostic.message, /^Writes buf\[16\], but buf has 16 elements, when len = 17\b/);
    assert.equal(editor.document.getText(diagnostic.range), 'buf[i] = name[i]');
    assert.deepEqual(
      diagnostic.relatedInformation.map(({ location, message }) => [location.range.start.line + 1, message]),
      [
        [7, 'len <= 0 is false'],
        [9, "name[0] == '#' is false"],
        [11, 'i < len is true (repeatedly)'],
        [12, 'Assuming that name has exactly len characters'],
      ],
    );
  });

  it('checks unsaved text, and drops its findings at the next edit', async () => {
    const editor = await open('unsaved.c', 'int share(int total) { return total; }\n');
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 30), '100 / '));
    await executeCommand('forklight.findBugs');
    assert.equal((await firstDiagnostic(editor)).message, 'Divides by total, which is 0, when total = 0');
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '\n'));
    await until(() => diagnosticsOf(editor).length === 0);
  });

  it('checks a document that has no file', async () => {
    const content = 'int main(void) { int *p = 0; return *p; }\n';
    const editor = await vscode.window.showTextDocument(
      await vscode.workspace.openTextDocument({ language: 'c', content }),
    );
    await executeCommand('forklight.findBugs');
    assert.equal((await firstDiagnostic(editor)).message, 'Reads *p, but p is NULL');
    await executeCommand('forklight.clearFindings');
    await until(() => diagnosticsOf(editor).length === 0);
  });

  it('checks just the function under the cursor', async () => {
    const editor = await open(
      'one.c',
      'static int share(int n) {\n  return 6 / n;\n}\nint main(void) { return share(2); }\n',
    );
    assert.equal((await executeCommand('forklight.findBugs')).status, 'clean');
    editor.selection = new vscode.Selection(1, 0, 1, 0);
    await executeCommand('forklight.checkFunction');
    assert.equal((await firstDiagnostic(editor)).message, 'Divides by n, which is 0, when n = 0');
  });

  it('shows compile errors as diagnostics', async () => {
    const editor = await open('broken.c', 'int main(void) {\n  return missing;\n}\n');
    assert.equal((await executeCommand('forklight.findBugs')).status, 'failed');
    const { message, range, source } = await firstDiagnostic(editor);
    assert.deepEqual(
      [source, message, editor.document.getText(range)],
      ['clang', "use of undeclared identifier 'missing'", 'missing'],
    );
  });

  it('says how to install clang when the setting names none', async () => {
    await open('greeting.c');
    await configure('clangPath', 'no-such-clang');
    const { message, installCommand } = await executeCommand('forklight.findBugs');
    await configure('clangPath', undefined);
    assert.match(message, /no-such-clang/);
    assert.ok(message.endsWith(`Install clang 14 or later with: ${installCommand}`));
  });
});

describe('The debugger', () => {
  it('follows a bug from its quick fix to the fault', async () => {
    const editor = await open('greeting.c');
    await executeCommand('forklight.findBugs');
    const { range } = await firstDiagnostic(editor);
    const actions = await executeCommand('vscode.executeCodeActionProvider', editor.document.uri, range);
    const { command } = actions.find(({ title }) => title === 'Debug this bug');
    const { session, nextStop, end } = await debugging(() => executeCommand(command.command, ...command.arguments));
    assert.equal((await nextStop()).line, 7);
    await session.customRequest('continue', { threadId: 1 });
    const { reason, line, threadId, text } = await nextStop();
    assert.deepEqual([reason, line, threadId], ['exception', 12, 1]);
    assert.match(text, /^Writes buf\[16\]/);
    await end();
  });

  it('starts at the function under the cursor', async () => {
    const editor = await open(
      'two.c',
      'int first(int a) {\n  return a;\n}\nstatic int second(int b) {\n  return b;\n}\n',
    );
    editor.selection = new vscode.Selection(4, 0, 4, 0);
    const { nextStop, end } = await debugging(() => executeCommand('forklight.debugPaths'));
    const { name, line } = await nextStop();
    assert.deepEqual([name, line], ['second', 5]);
    await end();
  });
});
