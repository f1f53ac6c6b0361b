import { expect, test } from 'vitest';
import { compile } from '../../engine/compile/compile';
import { Debugger } from '../../engine/debug/debugger';
import { stackOf } from '../../engine/inspect/stack';
import { checkText } from '../support/engine';

const HEADER = '#include <stdlib.h>\n';
const places = ({ findings }) => findings.map(({ kind, line }) => `${kind} ${line}`);

test('each place whose block one path loses gets a finding, and a replay gives them all', async () => {
  const text = `${HEADER}static void *make(void) { return malloc(1); }
    int main(void) {
      make();
      calloc(1, 2);
      make();
    }`;
  const result = await checkText(text);
  expect(places(result)).toEqual(['memory-leak 2', 'memory-leak 5']);
  expect(result.findings[0].stack).toMatchObject([
    { function: 'make', line: 2 },
    { function: 'main', line: 4 },
  ]);
  expect(places(await checkText(text, { replay: result.findings[1].input }))).toEqual(places(result));
});

test.each([
  ['a stream', '#include <stdio.h>\nint main(void) { setbuf(stdout, malloc(BUFSIZ)); }'],
  ['a variable of main', 'int main(void) { char *p = malloc(1); return 0; }'],
  ['a struct in main', 'int main(int n, char **v) { struct { char *p; } s = {malloc(1)}; if (n > 1) return 1; }'],
  ['an array of variable length in main', 'int main(void) { int n = 2; char *all[n]; all[1] = malloc(1); }'],
  [
    'a caller of exit',
    'int die(void) { exit(1); } void two(void *a, int b) {} int main(void) { two(malloc(1), die()); }',
  ],
  [
    'a function with no body',
    'void keep(void **); static void f(void) { void *p = malloc(1); keep(&p); } int main(void) { f(); }',
  ],
])('a block that %s holds is no leak', async (_, text) => {
  const { findings, limits } = await checkText(HEADER + text);
  expect(findings).toEqual([]);
  expect(limits.filter((limit) => !/no body|inputs were/.test(limit))).toEqual([]);
});

test.each(['main', 'other'])('a debugger stops at the allocation that %s leaks', async (name) => {
  const text = `${HEADER}int ${name}(void) {\n  malloc(1);\n  return 0;\n}`;
  const session = new Debugger(
    await compile([{ path: 'leak.c', text }]),
    { function: name },
    { wrote() {}, note() {} },
  );
  const motion = session.move([...session.paths.values()][0], 'continue');
  let step = motion.next();
  while (!step.done) step = motion.next();
  const { path } = step.value!;
  expect(path.trouble?.kind).toBe('memory-leak');
  expect(stackOf(path.state).map(({ site }) => site.location?.line)).toEqual([3]);
});

test('leaks are looked for after the exit handlers', async () => {
  const text = 'void *p; void drop(void) { p = 0; } int main(void) { p = malloc(1); atexit(drop); }';
  expect(places(await checkText(HEADER + text))).toEqual(['memory-leak 2']);
});

test.each([
  ['hint', 'int f(double x) { return x; }'],
  ['hint', 'int f(float x) { if (x < 0 || x > 100) return 0; return x; }'],
  ['warning', 'short f(float x) { if (x < 0 || x > 40000) return 0; return x; }'],
])('a float conversion is a %s in %s', async (severity, text) => {
  expect((await checkText(text)).findings).toMatchObject([{ kind: 'float-conversion', severity }]);
});
