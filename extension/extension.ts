import * as vscode from 'vscode';
import { CLEAR_COMMAND, DEBUG_COMMAND } from '../server/protocol';
import { configurationProvider, debugPaths, startDebugging } from './debugging';
import { findBugs } from './find-bugs';
import { Server } from './server';

const NO_FILE = 'Open a C file first.';

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('Forklight', { log: true });
  const server = new Server(context, log);
  const activeEditor = (): vscode.TextEditor | undefined => {
    const editor = vscode.window.activeTextEditor;
    if (editor?.document.languageId === 'c') return editor;
    void vscode.window.showInformationMessage(NO_FILE);
    return undefined;
  };

  context.subscriptions.push(
    server,
    log,
    vscode.commands.registerCommand('forklight.findBugs', async (uri: unknown) => {
      const editor = uri instanceof vscode.Uri ? await vscode.window.showTextDocument(uri) : activeEditor();
      return editor && findBugs(server, log, editor.document);
    }),
    vscode.commands.registerCommand('forklight.checkFunction', () => {
      const editor = activeEditor();
      return editor && findBugs(server, log, editor.document, editor.selection.active.line + 1);
    }),
    vscode.commands.registerCommand('forklight.debugPaths', () => {
      const editor = activeEditor();
      return editor && debugPaths(server, editor);
    }),
    vscode.commands.registerCommand('forklight.clearFindings', () => server.isStarted && server.execute(CLEAR_COMMAND)),
    vscode.commands.registerCommand(DEBUG_COMMAND, startDebugging),
    vscode.debug.registerDebugConfigurationProvider('forklight', configurationProvider),
  );
}
