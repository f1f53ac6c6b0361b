import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../engine/check';
import { compile } from '../../engine/compile/compile';
import { CATALOGUE, cweAddress } from '../../engine/findings/catalogue';
import { ROOT } from '../support/engine';

const entries = Object.entries(CATALOGUE);

test.each(entries)('the example of %s gives that kind alone', async (kind, { example, cwe }) => {
  const compiled = await compile([{ path: join(ROOT, 'example.c'), text: example }]);
  let isFound = false;
  const hooks = { found: () => void (isFound = true), isCancelled: () => isFound };
  const { findings } = check(compiled, { seconds: 20 }, hooks);
  expect(new Set(findings.map((finding) => `${finding.kind} ${finding.cwe}`))).toEqual(new Set([`${kind} ${cwe}`]));
});

test('docs/kinds.md is what the catalogue says', async () => {
  const link = (cwe) => `[CWE-${cwe}](${cweAddress(cwe)})`;
  const rows = entries.map(([kind, { title, cwe }]) => `| [\`${kind}\`](#${kind}) | ${title} | ${link(cwe)} |`);
  const page = [
    '# Kinds of finding',
    '<!-- Generated from engine/findings/catalogue.ts by: npx vitest run test/engine/catalogue.test.ts --update -->',
    'Each finding has one of these kinds. `forklight explain KIND` prints the same text. Every example is a whole file for `forklight check`.',
    ['| Kind | Meaning | CWE |', '|---|---|---|', ...rows].join('\n'),
    ...entries.flatMap(([kind, { explanation, example }]) => [
      `## ${kind}`,
      explanation,
      `\`\`\`c\n${example}\n\`\`\``,
    ]),
  ];
  await expect(`${page.join('\n\n')}\n`).toMatchFileSnapshot(join(ROOT, 'docs', 'kinds.md'));
});
