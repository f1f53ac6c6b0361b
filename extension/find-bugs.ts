import { basename } from 'node:path';
import * as vscode from 'vscode';
import { CHECK_COMMAND, type Outcome } from '../server/protocol';
import type { Server } from './server';

/** Notifications turn `[text](command:...)` into links, and file names and compiler errors are not ours to trust. */
function plain(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

export async function findBugs(
  server: Server,
  log: vscode.LogOutputChannel,
  document: vscode.TextDocument,
  line?: number,
): Promise<Outcome> {
  const name = basename(document.fileName);
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: plain(`Finding bugs in ${name}`),
    cancellable: true,
  };
  const outcome = await vscode.window.withProgress(options, (progress, token) =>
    server.execute<Outcome>(
      CHECK_COMMAND,
      line === undefined ? [document.uri] : [document.uri, line],
      (message) => progress.report({ message }),
      token,
    ),
  );
  log.info([`${name}: ${outcome.message}`, ...outcome.limits.map((limit) => `  Limit: ${limit}`)].join('\n'));
  void announce(outcome, log);
  return outcome;
}

async function announce(
  { status, message, limits, installCommand }: Outcome,
  log: vscode.LogOutputChannel,
): Promise<void> {
  if (status === 'stale') return;
  const actions = new Map<string, () => unknown>();
  if (status === 'bugs')
    actions.set('Show Problems', () => vscode.commands.executeCommand('workbench.actions.view.problems'));
  if (limits.length > 1) actions.set('Show Limits', () => log.show());
  if (installCommand) {
    actions.set('Copy Command', () => vscode.env.clipboard.writeText(installCommand));
    actions.set('Choose Clang', () =>
      vscode.commands.executeCommand('workbench.action.openSettings', 'forklight.clangPath'),
    );
  }
  const { showErrorMessage, showInformationMessage, showWarningMessage } = vscode.window;
  const show = status === 'failed' ? showErrorMessage : status === 'bugs' ? showWarningMessage : showInformationMessage;
  const choice = await show(plain(message), ...actions.keys());
  if (choice) await actions.get(choice)!();
}
