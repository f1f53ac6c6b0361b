// The main job as a user does it, with the mouse, in the installed .vsix. It leaves screenshots in test-results/.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/engine';
import { scratch } from '../support/scratch';
import { hasCodeServer, startEditor } from './code-server';

test.skipIf(!hasCodeServer)(
  'right-click, diagnostic, "Debug this bug", and stepping across a fork',
  { timeout: 240_000 },
  async () => {
    const folder = join(scratch({ 'examples/spin.c': 'int main(void) {\n  for (;;) {}\n}\n' }), 'examples');
    cpSync(join(ROOT, 'examples'), folder, { recursive: true });
    const { page, open } = await startEditor();
    const shoot = (name) => page.screenshot({ path: join(ROOT, 'test-results', `${name}.png`) });
    const see = (selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
    const findBugs = async (lineText) => {
      const item = page.getByRole('menuitem', { name: 'Find Bugs' });
      // The menu gains its entry once the extension is registered, and ignores clicks for a moment after it opens.
      await expect
        .poll(
          async () => {
            await page.keyboard.press('Escape');
            await page.locator('.view-line', { hasText: lineText }).click({ button: 'right' });
            await page.waitForTimeout(400);
            return item.isVisible();
          },
          { timeout: 60_000 },
        )
        .toBe(true);
      await shoot('menu');
      await item.click();
    };

    try {
      await open(folder, { openFile: join(folder, 'greeting.c') });
      await findBugs('char buf');
      await page.locator('.squiggly-warning').waitFor({ state: 'attached' });
      await see('.notification-list-item', /1 bug found on .* All paths explored for inputs up to/);
      await page.getByRole('button', { name: 'Show Problems' }).click();
      await see('.markers-panel .monaco-list-row', 'Writes buf[16], but buf has 16 elements, when len = 17');
      await see('.markers-panel .monaco-list-row', 'i < len is true');
      await see('.codelens-decoration a', 'Debug this bug');
      await shoot('finding');

      await page.locator('.codelens-decoration a', { hasText: 'Debug this bug' }).click();
      await see('.debug-variables .monaco-list-row', 'len (e.g. 17)');
      await page.keyboard.press('F10');
      await see('.debug-call-stack .monaco-list-row', 'Path 2: len <= 0');
      await page.keyboard.press('F10');
      await see('.debug-call-stack .monaco-list-row', "Path 3: len > 0, name[0] == '#'");
      await page.locator('.debug-variables .monaco-list-row', { hasText: 'Path conditions' }).click();
      await see('.debug-variables .monaco-list-row', "name[0] != '#'");
      await page.keyboard.press('Control+Shift+M');
      await see('.markers-panel .monaco-list-row', 'Writes buf[16]');
      await shoot('fork');

      await page.keyboard.press('F5');
      await see('.exception-widget', 'Writes buf[16], but buf has 16 elements');
      await see('.debug-variables .monaco-list-row', /^i =\s*16$/);
      await shoot('fault');
      await page.keyboard.press('Shift+F5');
      await page.locator('.debug-toolbar').waitFor({ state: 'hidden' });

      await page.keyboard.press('Control+Shift+E');
      await page.locator('.explorer-item', { hasText: 'spin.c' }).click();
      await findBugs('for (;;)');
      await see('.notification-list-item', /Finding bugs in spin.c: 0 paths/);
      await shoot('progress');
      await page.getByRole('button', { name: 'Cancel' }).click();
      await see('.notification-list-item', 'Stopped early, because it was cancelled');
    } catch (error) {
      await shoot('failure');
      throw error;
    }
  },
);
