// Real VS Code, served by code-server and shown in headless Chromium.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import which from 'which';
import { ROOT } from '../support/engine';
import { scratch } from '../support/scratch';

export const VSIX = join(ROOT, 'test-results', 'forklight.vsix');

const BIN = join(ROOT, '.tools', 'code-server', 'bin');
const BROWSER = ['chromium', 'chromium-browser', 'google-chrome']
  .map((name) => which.sync(name, { nothrow: true }))
  .find(Boolean);

export const hasCodeServer = existsSync(join(BIN, 'code-server')) && BROWSER !== undefined;

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.tips.enabled': false,
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'extensions.ignoreRecommendations': true,
  'telemetry.telemetryLevel': 'off',
  'files.autoSave': 'off',
};

/** Starts VS Code with the .vsix installed. `open` loads a folder, with options that name files. */
export async function startEditor() {
  const home = scratch({ 'user/User/settings.json': JSON.stringify(SETTINGS) });
  const env = {
    ...process.env,
    PATH: BIN + delimiter + process.env.PATH,
    EXTENSIONS_GALLERY: '{}',
    XDG_DATA_HOME: home,
  };
  const places = [
    '--config',
    join(home, 'config.yaml'),
    '--user-data-dir',
    join(home, 'user'),
    '--extensions-dir',
    join(home, 'extensions'),
  ];
  execFileSync(join(BIN, 'code-server'), [...places, '--install-extension', VSIX], { env });

  const quiet = ['telemetry', 'update-check', 'proxy', 'workspace-trust'].map((feature) => `--disable-${feature}`);
  const args = [...places, '--bind-addr', '127.0.0.1:0', '--auth', 'none', ...quiet];
  const server = spawn(join(BIN, 'code-server'), args, { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(server, 'exit');
  onTestFinished(async () => {
    process.kill(-server.pid);
    await exited;
  });
  const host = await new Promise((found, fail) => {
    server.stdout.on('data', (text) => {
      const address = /listening on http:\/\/([\d.:]+)/.exec(text);
      if (address) found(address[1]);
    });
    exited.then(() => fail(new Error('code-server ended before it listened')));
  });

  const offline = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map(
    (feature) => `--disable-${feature}`,
  );
  const browser = await chromium.launch({ executablePath: BROWSER, args: [...offline, '--no-first-run'] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const open = (folder, options) => {
    const payload = Object.entries(options).map(([key, path]) => [key, `vscode-remote://${host}${path}`]);
    return page.goto(`http://${host}/?folder=${folder}&payload=${encodeURIComponent(JSON.stringify(payload))}`);
  };
  return { page, open };
}
