// The world outside a process: witnesses written by hand, other platforms' names, and what makes a run incomplete.
import { describe, expect, test } from 'vitest';
import { compile } from '../../engine/compile/compile';
import { parseWitness } from '../../engine/findings/witness';
import { checkText } from '../support/engine';
import { runInEngine } from '../support/native';

const HEADERS = ['dirent', 'stdio', 'stdlib', 'string', 'sys/mman', 'sys/stat', 'time', 'unistd', 'locale', 'fcntl']
  .map((name) => `#include <${name}.h>\n`)
  .join('');
const program = (body) => `${HEADERS}int main(int argc, char **argv) { ${body} }`;

describe('a witness written by hand', () => {
  const text = program(`
    FILE *f = fopen(argv[1], "r");
    const char *mode = getenv("MODE");
    if (f && mode && getc(f) == *mode && time(NULL) <= time(NULL) && rand() == 7) abort();`);
  const whole = { args: ['in'], filesHex: { in: 'e9' }, env: { MODE: 'i' }, values: { 'rand()': 7 } };

  test.each([
    [{ filesHex: { in: '69' } }, ['abort']],
    [{ filesHex: { in: '69' }, values: { 'rand()': 7, 'time()': 1_700_000_000 } }, ['abort']],
    [{}, []],
    [{ filesHex: { other: '69' } }, []],
    [{ filesHex: { in: '69' }, env: {} }, []],
  ])('with %j gives %j', async (change, kinds) => {
    const { findings, limits } = await checkText(text, { replay: parseWitness({ ...whole, ...change }, undefined) });
    expect(findings.map(({ kind }) => kind)).toEqual(kinds);
    expect(limits).toEqual([]);
  });

  test.each([
    [{ filesHex: { in: 'xyz' } }, /filesHex/],
    [{ env: { MODE: 1 } }, /env/],
  ])('is refused if it is %j', (json, problem) => {
    expect(() => parseWitness(json, undefined)).toThrow(problem);
  });
});

test('with no room for input, the outside is empty and nothing forks', async () => {
  const text = program(`
    printf("%d %d %d", getenv("PATH") != NULL, fopen("/etc/passwd", "r") != NULL, fopen("new", "w") != NULL);
    for (time_t end = time(NULL) + 3; time(NULL) < end;) putchar('.');`);
  expect(runInEngine(await compile([{ path: 'empty.c', text }]))).toEqual({ output: '0 0 1..', ending: 'exit 0' });
});

test('two names that are equal lead to one file', async () => {
  const { findings } = await checkText(
    program(`
      FILE *out = argc == 2 ? fopen("x", "w") : NULL;
      if (!out) return 0;
      fclose(out);
      FILE *in = fopen(argv[1], "r");
      if (in && strcmp(argv[1], "x") == 0 && getc(in) != EOF) abort();`),
  );
  expect(findings).toEqual([]);
});

test.each([
  ['system("ls");', 'was not run'],
  ['time_t now = time(NULL); puts(ctime(&now));', 'a time was fixed'],
  ['for (int i = 0; i < 300; i++) rand();', 'random numbers'],
  ['setlocale(LC_ALL, "de_DE");', 'locale'],
])('%s makes a run incomplete', async (body, reason) => {
  expect(await checkText(program(body))).toMatchObject({ findings: [], limits: [expect.stringContaining(reason)] });
});

test.each([
  [
    'out-of-bounds',
    'DIR *d = opendir("."); char n[3]; for (struct dirent *e; (e = readdir(d));) strcpy(n, e->d_name);',
  ],
  ['closed-file', 'DIR *d = opendir("."); closedir(d); readdir(d);'],
  ['out-of-bounds', 'struct stat s; char n[3]; if (!stat("f", &s) && s.st_size < 4) n[s.st_size] = 0;'],
  ['out-of-bounds', 'char small[8]; fstat(0, (struct stat *)small);'],
  ['invalid-free', 'free(getenv("HOME"));'],
  ['use-after-free', 'char *p = mmap(0, 9, PROT_READ, MAP_PRIVATE | MAP_ANON, -1, 0); munmap(p, 9); return *p;'],
  ['memory-leak', 'char *line = NULL; size_t size; getline(&line, &size, stdin); line = NULL;'],
])('%s is found in %s', async (kind, body) => {
  const { findings } = await checkText(program(body), { seconds: 1 });
  expect(findings).toMatchObject([{ kind, severity: 'error' }]);
});

test.each([
  ['x86_64-pc-windows-msvc', '_open', '_write', '_lseeki64', '_fstat64i32', 0x102, 20],
  ['x86_64-apple-macos11', '_open', '_write', '_lseek', '_fstat$INODE64', 0x202, 96],
  ['aarch64-linux-gnu', 'open64', 'write', 'lseek64', 'fstat64', 0x42, 48],
])('files work under the names and layouts of %s', async (target, open, write, seek, stat, flags, sizeAt) => {
  const text = `
    int o(const char *, int, ...) __asm__("${open}");
    int w(int, const char *, unsigned long long) __asm__("${write}");
    long long l(int, long long, int) __asm__("${seek}");
    int s(int, void *) __asm__("${stat}");
    int main(void) {
      int fd = o("new", ${flags}, 0600), status[36];
      w(fd, "abc", 3);
      s(fd, status);
      return status[${sizeAt / 4}] * 10 + l(fd, -1, 2);
    }`;
  const compiled = await compile([{ path: 'names.c', text }], { flags: [`--target=${target}`, '-nostdlibinc'] });
  expect(runInEngine(compiled).ending).toBe('exit 32');
});
