import { expect, test } from 'vitest';
import { CATALOGUE } from '../../engine/findings/catalogue';
import { forklight } from '../support/cli';
import { ROOT } from '../support/engine';
import { scratch } from '../support/scratch';

test('explain gives the title, the example and the CWE of a kind', () => {
  const { status, stdout } = forklight(ROOT, ['explain', 'double-free']);
  expect(status).toBe(0);
  for (const part of ['double-free: Block freed twice', 'if (failed) free(buffer);', 'CWE-415'])
    expect(stdout).toContain(part);
});

test('explain lists the kinds when it is given none of them', () => {
  const { status, stderr } = forklight(ROOT, ['explain', 'constructor']);
  expect(status).toBe(2);
  for (const kind of Object.keys(CATALOGUE)) expect(stderr).toContain(`  ${kind} `);
});

test('klee only warns of overlaps and formats, and ignores leaks', () => {
  const text = `#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>
    int main(void) { char b[] = "abcdef"; malloc(3); memcpy(b, b + 1, 4); printf("%d", 1ll); }`;
  const { stderr } = forklight(scratch({ 'a.c': text }), ['klee', 'a.c']);
  expect(stderr).toMatch(/WARNING.*ranges overlap\n.*WARNING.*takes a 32-bit integer/);
  expect(stderr).toContain('done: completed paths = 1');
  expect(stderr).not.toContain('ERROR');
});
