// Runs the mocha suite in suite/ inside VS Code's extension host.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'node:util';
import { runTests } from '@vscode/test-electron';
import { expect, test } from 'vitest';
import { ROOT } from '../support/engine';
import { scratch } from '../support/scratch';
import { hasCodeServer, startEditor } from './code-server';

const SUITE = join(__dirname, 'suite');
const extensionTestsPath = join(SUITE, 'index.js');

async function underCodeServer(folder) {
  const { page, open } = await startEditor();
  const log = [];
  let finish;
  const exit = new Promise((resolve) => (finish = resolve));
  await page.exposeFunction('codeAutomationExit', finish);
  await page.exposeFunction('codeAutomationLog', (_, args) => log.push(format(...args)));
  await open(folder, { extensionDevelopmentPath: SUITE, extensionTestsPath });
  expect(await exit, log.join('\n')).toBe(0);
}

async function underElectron(folder) {
  const launchArgs = [folder, '--disable-workspace-trust'];
  expect(await runTests({ extensionDevelopmentPath: ROOT, extensionTestsPath, launchArgs })).toBe(0);
}

test('the extension passes its suite in real VS Code', { timeout: 240_000 }, async () => {
  const folder = scratch();
  cpSync(join(ROOT, 'examples'), folder, { recursive: true });
  await (hasCodeServer ? underCodeServer(folder) : underElectron(folder));
});
