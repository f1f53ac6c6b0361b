// Each program marks its findings in comments: `// SEVERITY KIND: MESSAGE`. It must give exactly those.
// `___` stands for words that depend on how much the version of clang tells.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check } from '../../engine/check';
import { compile } from '../../engine/compile/compile';
import { versionedClangs } from '../../engine/compile/find-clang';
import { ROOT } from '../support/engine';

const FOLDER = join(ROOT, 'test', 'programs', 'findings');
const clangs = versionedClangs();
const oldestAndNewest = [...new Set([clangs.at(-1), clangs.at(0)])];

function marksIn(path) {
  const lines = readFileSync(path, 'utf8').split('\n');
  return lines.flatMap((line, i) => (line.includes(' // ') ? [`${i + 1} ${line.split(' // ')[1]}`] : []));
}

function expected(mark) {
  const [before, after] = mark.split('___');
  return after ? expect.toSatisfy((text) => text.startsWith(before) && text.endsWith(after)) : mark;
}

const summary = ({ line, severity, kind, message }) => `${line} ${severity} ${kind}: ${message}`;

describe.each(oldestAndNewest)('with %s', (clang) => {
  test.each(readdirSync(FOLDER))('%s gives its marked findings, and each witness replays', async (name) => {
    const path = join(FOLDER, name);
    const compiled = await compile([{ path }], { clang });
    const { findings, verdict } = check(compiled, { seconds: 6 });
    expect(findings.map(summary)).toEqual(marksIn(path).map(expected));
    expect(verdict).toMatch(/^All paths explored/);
    for (const { input, kind, line } of findings) {
      const replay = JSON.parse(JSON.stringify(input));
      expect(check(compiled, { seconds: 6, replay }).findings).toMatchObject([{ kind, line }]);
    }
  });
});
