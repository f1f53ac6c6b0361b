import { spawn } from 'node:child_process';
import { fileURLToPath, pathToFileURL } from 'node:url';
import {
  CancellationToken,
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-jsonrpc/node';

/** Starts `forklight lsp`. `published` gains each set of diagnostics, and `onPublish` hears of it. */
export async function startServer(settings = {}) {
  const child = spawn(process.execPath, [fileURLToPath(new URL('../../dist/cli.js', import.meta.url)), 'lsp']);
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const client = {
    connection,
    published: [],
    onPublish: () => undefined,
    async open(path, text) {
      const uri = pathToFileURL(path).href;
      await connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri, languageId: 'c', version: 1, text },
      });
      return uri;
    },
    check(uri, token = CancellationToken.None) {
      const parameters = { command: 'forklight.check', arguments: [uri], workDoneToken: 'work' };
      return connection.sendRequest('workspace/executeCommand', parameters, token);
    },
    stop() {
      connection.dispose();
      child.kill();
    },
  };
  connection.onRequest('workspace/configuration', () => [settings]);
  connection.onNotification('textDocument/publishDiagnostics', (parameters) => {
    client.published.push(parameters);
    client.onPublish(parameters);
  });
  connection.listen();
  await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: null,
    capabilities: { workspace: { configuration: true } },
  });
  await connection.sendNotification('initialized', {});
  return client;
}
