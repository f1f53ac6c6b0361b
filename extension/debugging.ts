import { basename } from 'node:path';
import * as vscode from 'vscode';
import { LAUNCH_COMMAND, type LaunchOptions } from '../server/protocol';
import type { Server } from './server';

const BASE = { type: 'forklight', request: 'launch' };

export function startDebugging(options: LaunchOptions): Thenable<boolean> {
  const file = [options.program].flat()[0];
  const configuration = {
    ...BASE,
    name: `Paths of ${options.witness?.function ?? options.function ?? basename(file)}`,
    ...options,
  };
  // The adapter gets the editor's text, so there is no need to save it.
  return vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file)), configuration, {
    suppressSaveBeforeStart: true,
  });
}

/** Debugs from the function that the cursor is in, which the engine finds by its line. */
export async function debugPaths(server: Server, { document, selection }: vscode.TextEditor): Promise<boolean> {
  const options = await server.execute<LaunchOptions>(LAUNCH_COMMAND, [document.uri]);
  return startDebugging({ ...options, line: selection.active.line + 1 });
}

/** Fills in what a launch configuration leaves out, which with no launch.json is everything. */
export const configurationProvider: vscode.DebugConfigurationProvider = {
  resolveDebugConfiguration(folder, configuration) {
    const settings = vscode.workspace.getConfiguration('forklight', folder);
    const defaults = { ...BASE, name: 'Debug paths', program: '${file}', clang: settings.get<string>('clangPath') };
    return { ...defaults, ...configuration };
  },
  resolveDebugConfigurationWithSubstitutedVariables(folder, configuration) {
    const flags = vscode.workspace.getConfiguration('forklight', folder).get<string[]>('compilerFlags');
    return { cwd: folder?.uri.fsPath, flags, ...configuration };
  },
};
