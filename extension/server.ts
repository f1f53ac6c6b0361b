import { randomUUID } from 'node:crypto';
import type * as vscode from 'vscode';
import { ExecuteCommandRequest, LanguageClient, TransportKind, WorkDoneProgress } from 'vscode-languageclient/node';

/** The language server, started on first use. */
export class Server implements vscode.Disposable {
  private client: LanguageClient | undefined;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  get isStarted(): boolean {
    return this.client !== undefined;
  }

  async execute<T>(
    command: string,
    args: (vscode.Uri | number)[] = [],
    report?: (message: string) => void,
    token?: vscode.CancellationToken,
  ): Promise<T> {
    const client = await this.start();
    const workDoneToken = randomUUID();
    const progress = client.onProgress(WorkDoneProgress.type, workDoneToken, ({ message }) => {
      if (message) report?.(message);
    });
    try {
      const parameters = {
        command,
        arguments: args.map((each) => (typeof each === 'number' ? each : client.code2ProtocolConverter.asUri(each))),
        workDoneToken,
      };
      return (await client.sendRequest(ExecuteCommandRequest.type, parameters, token)) as T;
    } finally {
      progress.dispose();
    }
  }

  private async start(): Promise<LanguageClient> {
    this.client ??= new LanguageClient(
      'forklight',
      'Forklight',
      { module: this.context.asAbsolutePath('dist/lsp.js'), transport: TransportKind.stdio },
      { documentSelector: [{ language: 'c' }], outputChannel: this.log },
    );
    await this.client.start();
    return this.client;
  }

  dispose(): Promise<void> | undefined {
    return this.client?.dispose();
  }
}
