import { execFileSync, spawnSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findClang, installCommand } from '../../engine/compile/find-clang';
import { checkJson, forklight } from '../support/cli';
import { ROOT } from '../support/engine';
import { scratch } from '../support/scratch';

const DIVIDE = 'int share(int parts) {\n\treturn /* é */ 100 / parts;\n}\n';
const PROGRAM = `#include <assert.h>
#include <stdio.h>
#include <string.h>
int main(int argc, char **argv) {
  char line[8];
  if (argc == 2 && !strcmp(argv[1], "-\\xe9") && fgets(line, sizeof line, stdin)) assert(line[0] != 'q');
}`;

describe('reports', () => {
  test('in text, with the branches and a summary', () => {
    const { status, stdout } = forklight(ROOT, ['check', 'examples/greeting.c']);
    expect(status).toBe(1);
    expect(
      stdout
        .replace(/on [\d,]+ paths/, 'on N paths')
        .replace(/\d+ bytes/, 'N bytes')
        .split('\n'),
    ).toEqual([
      'examples/greeting.c:12:12: warning: Writes buf[16], but buf has 16 elements, when len = 17 and name = "aaaaaaaaaaaaaaaaa" [out-of-bounds]',
      '  examples/greeting.c:7:7: len <= 0 is false',
      "  examples/greeting.c:9:7: name[0] == '#' is false",
      '  examples/greeting.c:11:3: i < len is true (repeatedly)',
      '  assuming that name has exactly len characters',
      '  CWE-119, explained by: forklight explain out-of-bounds',
      '1 bug found on N paths. All paths explored for inputs up to N bytes.',
      '',
    ]);
  });

  test('in JSON', () => {
    const place = { file: 'a.c', line: 2, column: 21 };
    expect(checkJson(scratch({ 'a.c': DIVIDE }), ['a.c'])).toMatchObject({
      status: 1,
      version: 1,
      findings: [
        {
          kind: 'division-by-zero',
          severity: 'warning',
          ...place,
          stack: [{ function: 'share', ...place }],
          input: { args: [], stdinHex: '', filesHex: {}, env: {}, values: { parts: 0 } },
        },
      ],
      paths: 2,
      complete: true,
      limits: [],
    });
  });

  test('success where there is only a hint', () => {
    expect(checkJson(scratch({ 'a.c': 'int add(int a, int b) { return a + b; }' }), ['a.c'])).toMatchObject({
      status: 0,
      findings: [{ severity: 'hint' }],
    });
  });

  test('a failed allocation only when asked, with a witness that replays without asking', () => {
    const folder = scratch({ 'a.c': '#include <stdlib.h>\nint main(void) { char *p = malloc(1); *p = 0; free(p); }' });
    expect(checkJson(folder, ['a.c']).findings).toEqual([]);
    const [finding] = checkJson(folder, ['a.c', '--out-of-memory']).findings;
    expect(finding.message).toBe('Writes *p, but p is NULL, when out of memory = true');
    writeFileSync(join(folder, 'saved.json'), JSON.stringify(finding));
    expect(checkJson(folder, ['a.c', '--replay', 'saved.json']).findings).toEqual([finding]);
  });

  test('a guess at a function with no body', () => {
    const folder = scratch({ 'a.c': 'int sensor(void);\nint main(void) { return 10 / sensor(); }' });
    expect(checkJson(folder, ['a.c'])).toMatchObject({
      status: 0,
      findings: [{ severity: 'hint' }],
      complete: false,
      limits: [expect.stringMatching(/^sensor has no body.*a\.c:2/)],
    });
  });

  test("the program's own text harmlessly", () => {
    const folder = scratch({
      'a.c': 'void klee_assert_fail(const char *);\nint main(void) { klee_assert_fail("\\033[2J"); }',
    });
    expect(forklight(folder, ['check', 'a.c']).stdout).toContain('Assertion \\x1b[2J fails');
  });
});

describe('a witness', () => {
  test('makes the native program fail', () => {
    const folder = scratch({ 'a.c': PROGRAM.replace('\\xe9', 'x') });
    const [{ input }] = checkJson(folder, ['a.c']).findings;
    execFileSync(findClang(), ['a.c', '-o', 'a'], { cwd: folder });
    expect(spawnSync(join(folder, 'a'), input.args, { input: Buffer.from(input.stdinHex, 'hex') }).signal).toBe(
      'SIGABRT',
    );
  });

  test('replays from a file, saved or written by hand', () => {
    const folder = scratch({ 'a.c': PROGRAM, 'benign.json': '\ufeff{ "args": ["-é"], "stdinHex": "61" }' });
    const [finding] = checkJson(folder, ['a.c']).findings;
    expect(finding.input).toMatchObject({ args: ['-é'], stdinHex: '71' });
    writeFileSync(join(folder, 'saved.json'), JSON.stringify(finding));
    expect(checkJson(folder, ['a.c', '--replay', 'saved.json']).findings).toEqual([finding]);
    expect(checkJson(folder, ['a.c', '--replay', 'benign.json'])).toMatchObject({ status: 0, findings: [], paths: 1 });
  });
});

describe('compiling', () => {
  test('links several files, and keeps their static names apart', () => {
    const folder = scratch({
      'main.c': 'int at(int);\nstatic int size = 3;\nint main(void) { return at(size); }',
      'table.c': 'static int size[3];\nint at(int i) {\n  return size[i];\n}',
    });
    const stack = [
      { function: 'at', file: 'table.c', line: 3 },
      { function: 'main', file: 'main.c', line: 3 },
    ];
    expect(checkJson(folder, ['main.c', 'table.c']).findings).toMatchObject([
      { severity: 'error', file: 'table.c', line: 3, stack },
    ]);
  });

  test('passes flags after --, and honours -fwrapv but not -DNDEBUG', () => {
    const folder = scratch({ 'a.c': '#include <assert.h>\nint main(void) { int x = TOP; assert(x + 1 > 0); }' });
    const kinds = (...flags) =>
      checkJson(folder, ['a.c', '--', '-DTOP=2147483647', ...flags]).findings.map(({ kind }) => kind);
    expect([kinds(), kinds('-fwrapv', '-DNDEBUG')]).toEqual([['signed-overflow'], ['assertion']]);
  });

  test('takes only harmless flags from compile_commands.json', () => {
    const folder = scratch({
      'src/a.c': '#include <zero.h>\nint main(void) { return 1 / (ZERO + N); }',
      'my headers/zero.h': '#define ZERO 0',
    });
    const command = 'cc -I"my headers" -D N=0 -fplugin=missing.so -Xclang -load -Xclang missing.so -o a.o -c src/a.c';
    writeFileSync(
      join(folder, 'compile_commands.json'),
      JSON.stringify([{ directory: folder, file: 'src/a.c', command }]),
    );
    expect(checkJson(folder, ['src/a.c']).findings).toMatchObject([{ kind: 'division-by-zero' }]);
  });

  test('starts at a static function that nothing calls', () => {
    expect(
      checkJson(scratch({ 'a.c': `static ${DIVIDE}int main(void) { return 0; }` }), ['a.c', '--function', 'share'])
        .findings,
    ).toHaveLength(1);
  });

  test.each([
    ['CRLF', DIVIDE.replaceAll('\n', '\r\n'), 2, 21],
    ['a byte order mark', `\ufeff${DIVIDE.replace('\n\t', ' ')}`, 1, 43],
    ['Latin-1', Buffer.from(DIVIDE, 'latin1'), 2, 21],
  ])('places a finding in a file with %s', (_, content, line, column) => {
    const file = join('dé jà', 'a "b".c');
    expect(checkJson(scratch({ [file]: content }), [file]).findings).toMatchObject([{ file, line, column }]);
  });

  test('finds a clang that has only a versioned name', () => {
    const folder = scratch({ 'a.c': DIVIDE });
    symlinkSync(findClang(), join(folder, 'clang-17'));
    expect(forklight(folder, ['check', 'a.c'], { PATH: folder }).status).toBe(1);
  });

  test('says how to install a missing clang', () => {
    const folder = scratch({ 'a.c': DIVIDE });
    expect(forklight(folder, ['check', 'a.c'], { PATH: folder })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/found none on PATH\. Install clang 14 or later with: \S/),
    });
    expect(['darwin', 'win32', 'linux'].map((platform) => installCommand(platform, (name) => name === 'dnf'))).toEqual([
      'xcode-select --install',
      'winget install LLVM.LLVM',
      'sudo dnf install clang',
    ]);
  });
});

describe('what cannot finish', () => {
  test.each([
    ['an endless loop', 'int main(void) {\n  for (unsigned i = 0;; i++) {}\n}'],
    [
      'an endless loop that forks',
      '#include <klee/klee.h>\nint main(void) { for (unsigned n = 0;;) if (klee_int("x") > 0) n++; }',
    ],
    ['an endless loop that allocates', '#include <stdlib.h>\nint main(void) { for (;;) free(malloc(64)); }'],
  ])('%s stops at the time limit, and says where', (_, text) => {
    const result = checkJson(scratch({ 'a.c': text }), ['a.c', '--max-time', '0.5']);
    expect(result).toMatchObject({
      status: 0,
      complete: false,
      verdict: 'Stopped early, because the time limit of 0.5 s ran out, mostly at a.c:2',
    });
  });

  test.each([
    [['broken.c'], /broken\.c:1:25: error: use of undeclared identifier 'x'/],
    [['empty.c'], /nothing to check in empty\.c/],
    [['absent.c'], /There is no file absent\.c/],
    [['.'], /is a folder/],
    [[], /Name a C file/],
    [['a.c', 'a.c'], /share is defined in both/],
    [['a.c', '--function', 'other'], /no function named other in a\.c/],
    [['a.c', '--max-time', 'soon'], /--max-time takes a positive number/],
    [['a.c', '--format', 'xml'], /--format takes text or json/],
    [['a.c', '--fast'], /Unknown option '--fast'/],
    [['a.c', '--replay', 'a.c'], /Cannot read a\.c/],
    [['a.c', '--replay', 'future.json'], /its version is 9/],
    [['a.c', '--replay', 'typed.json'], /gives parts the value "many", which is not of type int/],
  ])('check %j is refused with the cause', (args, message) => {
    const folder = scratch({
      'a.c': DIVIDE,
      'broken.c': 'int main(void) { return x; }',
      'empty.c': '',
      'future.json': '{ "version": 9 }',
      'typed.json': '{ "function": "share", "values": { "parts": "many" } }',
    });
    expect(forklight(folder, ['check', ...args])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });
});
