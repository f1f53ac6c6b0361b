// The language server, on stdio.
import { readFile } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import {
  type ClientCapabilities,
  CodeActionKind,
  createConnection,
  ErrorCodes,
  ResponseError,
  TextDocuments,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import type { CheckOptions } from '../../engine/check';
import { DEFAULT_SECONDS } from '../../engine/limits';
import { allowedFlags } from '../../engine/compile/flags';
import { CHECK_COMMAND, CLEAR_COMMAND, LAUNCH_COMMAND } from '../protocol';
import { Checker } from './checker';
import { Results, type Subject } from './results';

interface Settings {
  clangPath?: string;
  compilerFlags?: string[];
  maxTime?: number;
  outOfMemory?: boolean;
}

const connection = createConnection(process.stdin, process.stdout);
const documents = new TextDocuments(TextDocument);
let client: ClientCapabilities = {};

const results = new Results(connection, () => {
  if (client.workspace?.codeLens?.refreshSupport)
    connection.sendRequest('workspace/codeLens/refresh').catch(() => undefined);
});
const checker = new Checker(results);

connection.onInitialize(({ capabilities }) => {
  client = capabilities;
  return {
    serverInfo: { name: 'Forklight' },
    capabilities: {
      textDocumentSync: TextDocumentSyncKind.Incremental,
      codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
      codeLensProvider: {},
      executeCommandProvider: { commands: [CHECK_COMMAND, LAUNCH_COMMAND, CLEAR_COMMAND], workDoneProgress: true },
    },
  };
});

async function prepare(uri: string): Promise<{ subject: Subject; options: CheckOptions }> {
  const [settings, folders] = await Promise.all([
    client.workspace?.configuration
      ? (connection.workspace.getConfiguration({ scopeUri: uri, section: 'forklight' }) as Promise<Settings | null>)
      : null,
    client.workspace?.workspaceFolders ? connection.workspace.getWorkspaceFolders() : null,
  ]);
  const roots = (folders ?? []).map((folder) => URI.parse(folder.uri).fsPath);
  // A document that was never saved is taken to lie in the first folder.
  const program = resolve(roots.at(0) ?? '.', URI.parse(uri).fsPath);
  const root = roots.findLast((folder) => program.startsWith(folder + sep)) ?? dirname(program);
  const text = documents.get(uri)?.getText() ?? new TextDecoder().decode(await readFile(program));
  const flags = allowedFlags(settings?.compilerFlags ?? [], root);
  const seconds = Number(settings?.maxTime) > 0 ? Number(settings!.maxTime) : DEFAULT_SECONDS;
  return {
    subject: { uri, program, text, flags, clang: settings?.clangPath || undefined },
    options: { seconds, mayRunOutOfMemory: settings?.outOfMemory },
  };
}

connection.onExecuteCommand(async ({ command, arguments: args }, token, progress) => {
  if (command === CLEAR_COMMAND) return results.clear();
  const uri: unknown = args?.[0];
  if ((command !== CHECK_COMMAND && command !== LAUNCH_COMMAND) || typeof uri !== 'string') {
    return new ResponseError(
      ErrorCodes.InvalidParams,
      `Expected ${CHECK_COMMAND} or ${LAUNCH_COMMAND} with a document's URI.`,
    );
  }
  const { subject, options } = await prepare(uri);
  const line = typeof args?.[1] === 'number' ? args[1] : undefined;
  return command === CHECK_COMMAND ? checker.check(subject, { ...options, line }, token, progress) : subject;
});

connection.onCodeAction(({ textDocument, range }) =>
  results.in(textDocument.uri).flatMap(({ diagnostic, debug }) => {
    const { line } = diagnostic.range.start;
    if (!debug || line < range.start.line || line > range.end.line) return [];
    return [{ title: debug.title, kind: CodeActionKind.QuickFix, diagnostics: [diagnostic], command: debug }];
  }),
);

connection.onCodeLens(({ textDocument }) =>
  results
    .in(textDocument.uri)
    .flatMap(({ diagnostic, debug }) => (debug ? [{ range: diagnostic.range, command: debug }] : [])),
);

// Findings describe the text that was checked, so an edit ends them. Opening a document also counts as a change.
const versions = new Map<string, number>();
documents.onDidOpen(({ document }) => versions.set(document.uri, document.version));
documents.onDidChangeContent(({ document: { uri, version } }) => {
  if (versions.get(uri) === version) return;
  checker.discard(uri);
  results.clear(uri);
});
documents.onDidClose(({ document: { uri } }) => {
  versions.delete(uri);
  checker.discard(uri);
  results.set(uri, []);
});

documents.listen(connection);
connection.listen();
