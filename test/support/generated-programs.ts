// Seeded, well-defined C programs over two inputs `a` and `b`, each from 0 to 15. Natively one prints its result
// for every input. In the engine the inputs are symbolic, and the result is the exit status.

function randomSource(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const below = (count) => Math.floor((((state = Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * count);
  const pick = (...items) => items[below(items.length)];
  /** An expression from 0 to `count - 1`, in one of the shapes that the engine reasons about. */
  const index = (count) => {
    const input = pick('a', 'b', 'a', 'b', '(a + b)', '(a ^ b)', '(15 - a)');
    const step = 1 + below(Math.min(count - 1, 6));
    const steps = Math.ceil(count / step);
    return pick(
      `${below(count)}`,
      `(${input} % ${count})`,
      `(${input} % ${steps} * ${step})`,
      `(${count - 1} - ${input} % ${steps} * ${step})`,
      `((${input} * ${3 + below(60)} + ${below(9)}) % ${count})`,
      `(${input} & ${below(count)})`,
      `((int8_t)(${input} * ${pick(16, 24, 96)} + ${below(16)}) / ${Math.ceil(258 / count) * 2} + ${count >> 1})`,
      `((uint8_t)((uint8_t)(${input} * ${pick(6, 16)} + 9) * ${pick(6, 32)}) & ${below(count)})`,
      `((uint8_t)(${input} * ${17 + below(60)}) * ${count} >> 8)`,
      `(${input} > ${below(15)} ? ${below(count)} : ${below(count)})`,
    );
  };
  const value = () => pick('a', '(b * 0x0123456789abcdefull)', `${below(2 ** 31)}`, '(a - b)', '0');
  return { below, pick, index, value };
}

const INTEGER_TYPES = [8, 16, 32, 64].flatMap((bits) => [`int${bits}_t`, `uint${bits}_t`]);

/** Each family has declarations, and a maker of statements. */
const DEFINITIONS = {
  'loads and stores': ({ below, pick, index, value }) => {
    const size = pick(24, 40, 600);
    return {
      setup: `uint8_t m[${size}] = {1, 2, 3, [9] = 200, 7}; m[${below(size)}] = ${pick('a', '9')};`,
      count: pick(8, 14, 40),
      statement() {
        const bytes = pick(1, 2, 4, 8);
        const place = pick(
          `((loose${bytes * 8} *)m)[${index(size / bytes)}]`,
          `*(loose${bytes * 8} *)(m + ${index(size - bytes + 1)})`,
        );
        return pick(`${place} = ${value()};`, `${place} ^= ${value()};`, `MIX(${place});`);
      },
      end: `for (int i = 0; i < 24; i++) MIX(m[i * ${Math.floor(size / 24)}]);`,
    };
  },
  'ranges of memory': ({ pick, index, value }) => ({
    setup: `uint32_t w[6] = {0x01020304, a, 77, b << 9}; uint8_t *m = (uint8_t *)w, *n = calloc(12 + a % 3, 2);`,
    count: 6,
    statement() {
      const [to, from] = [0, 1].map(() => `${pick('m', 'n')} + ${index(12)}`);
      return pick(
        `memmove(${to}, ${from}, ${index(13)});`,
        `memmove(w + ${index(3)}, n + 4 * ${index(3)}, 4 * ${index(4)});`,
        `{ int at = ${index(25)}; memmove(m + at, n + 4 * ${index(3)}, 4 * (size_t)(${index(4)} % ((24 - at) / 4 + 1))); }`,
        `{ int at = ${index(25)}; memmove(n, m + at, ${pick(1, 2)} * (${index(9)} % ((24 - at) / 2 + 1))); }`,
        `memset(${to}, (uint8_t)${value()}, ${index(13)});`,
        `MIX(SIGN(memcmp(${to}, ${from}, ${index(8)})));`,
        `memmove(m + 22 - 5 * (a & 3), w, 4 * (size_t)(a & 3));`,
        `n = realloc(n, 24 + ${index(9)});`,
        `*(${to}) = ${value()};`,
      );
    },
    end: 'for (int i = 0; i < 24; i++) MIX(m[i] + 3 * n[i]); free(n);',
  }),
  'pointers and structs': ({ pick, index, value }) => ({
    setup: `int x[4] = {1, 2, 3, 4}, y[4] = {50, 60, 70, 80}, *p[5] = {x, y, x + 2, y + 1, x + 1};
  struct Item { int8_t tag; int *at; int16_t n[3]; double real; } s[3] = {{1, x, {2}, 0.5}, {3, y, {4, 5}, 2}, {6, x + 1}};
  struct __attribute__((packed)) { uint8_t tag; uint16_t n; } odd[7] = {{1, 2}, {3, 4}, {5, 6}, {7, 8}};
  unsigned (*f[3])(unsigned) = {twice, flip, twice};`,
    count: 9,
    statement() {
      const item = () => `s[${index(3)}]`;
      const pointer = () => pick(`p[${index(5)}]`, `${item()}.at`);
      return pick(
        `${pointer()} = ${pick(pointer(), `${pick('x', 'y')} + ${index(3)}`)};`,
        `${pointer()}[${index(2)}] = ${value()};`,
        `MIX(${pointer()}[${index(2)}]);`,
        `MIX(${pointer()} == ${pointer()});`,
        `${item()} = ${item()};`,
        `${item()}.n[${index(3)}] = ${value()};`,
        `MIX(${item()}.n[${index(3)}] + ${item()}.tag);`,
        `MIX(${item()}.real > 1);`,
        `odd[${index(7)}].n += odd[${index(7)}].tag;`,
        `MIX(f[${index(3)}](b));`,
        `memmove(p + ${index(3)}, p + ${index(3)}, ${index(4)} * sizeof *p);`,
      );
    },
    end: 'for (int i = 0; i < 4; i++) MIX(x[i] ^ y[i] * 3u ^ odd[i].n); MIX(*p[1]); MIX(*s[1].at); MIX(s[2].n[1]);',
  }),
  strings: ({ pick, index }) => ({
    setup: `static const char letters[] = "ab,\\0 A1-09xb\\xe9\\0a7";
  char s[80] = "a,b1", t[80] = "12ab", *end; s[${index(4)}] = letters[a]; t[${index(4)}] = letters[b];`,
    count: 4,
    statement() {
      const [x, y] = pick(['s', 't'], ['t', 's']);
      const from = pick(y, y, `${y} + ${index(3)}`);
      const letter = `letters[${index(16)}]`;
      return pick(
        `MIX(strlen(${from}) + 16 * strnlen(${x}, ${index(6)}));`,
        `MIX(SIGN(${pick('strcmp', 'strcasecmp')}(${x}, ${from})));`,
        `MIX(SIGN(strncmp(${x}, ${from}, ${index(5)})));`,
        `MIX(PLACE(${pick('strchr', 'strrchr')}(${from}, ${letter}), ${y}));`,
        `MIX(PLACE(memchr(${x}, ${letter}, ${index(7)}), ${x}));`,
        `MIX(PLACE(${pick('strstr', 'strpbrk', 'strtok')}(${x}, ${from}), ${x}));`,
        `MIX(${pick('strspn', 'strcspn')}(${x}, ${from}));`,
        `${pick('strcpy', 'strcat')}(${x}, ${from});`,
        `${pick('strncpy', 'strncat')}(${x}, ${from}, ${index(6)});`,
        `end = strndup(${from}, ${index(5)}); MIX(strlen(end)); free(end);`,
        `MIX(strtol(${from}, &end, ${pick(0, 10, 16)})); MIX(end - ${y});`,
        `MIX(snprintf(${x}, ${index(7)}, "%${pick('d', '03x', '+d')}%.2s", a * 9 - 20, ${y}));`,
        `{ int n = 0; MIX(sscanf(${from}, "%3d", &n)); MIX(n); }`,
        `MIX(toupper((uint8_t)${x}[1]) + !isalnum((uint8_t)${y}[0]));`,
      );
    },
    end: 'for (int i = 0; i < 12; i++) MIX(s[i] + 5 * t[i]);',
  }),
  arithmetic: ({ below, pick, value }) => {
    const expression = (depth) => {
      if (depth === 0) return `(${pick(...INTEGER_TYPES)})${pick(value(), '(a * 37)', '(0 - b)', 'v')}`;
      const [x, y] = [expression(depth - 1), expression(below(depth))];
      const wraps = pick('(uint32_t)', '(uint64_t)');
      return `(${pick(...INTEGER_TYPES)})(${pick(
        `${wraps}${x} ${pick('+', '-', '*')} ${wraps}${y}`,
        `${x} ${pick('&', '|', '^', '<', '>=', '==')} ${y}`,
        `${x} ${pick('/', '%')} ${pick(`((${y} & 126) + 2)`, '10', '8', '-3')}`,
        `${pick(`${wraps}${x} <<`, `${x} >>`)} ${pick(`(${y} & 31)`, below(32))}`,
        `__builtin_${pick('popcount', 'bswap32', 'bswap64', 'ffs')}(${x})`,
        `__builtin_${pick('add', 'sub', 'mul')}_overflow(${x}, ${y}, &(${pick(...INTEGER_TYPES)}){0})`,
      )})`;
    };
    return {
      setup: 'uint64_t v = 5;',
      count: 8,
      statement: () => pick(`MIX(v = ${expression(3)});`, `if (${expression(1)} > ${expression(1)}) MIX(v++);`),
      end: 'MIX(v >> 32);',
    };
  },
};

export const FAMILIES = Object.keys(DEFINITIONS);

/** With `statements`, they take the place of the random ones. */
export function generateProgram(family, seed, statements = undefined) {
  const { setup, count, statement, end } = DEFINITIONS[family](randomSource(seed));
  return `${['ctype', 'stdint', 'stdio', 'stdlib', 'string', 'strings'].map((name) => `#include <${name}.h>`).join('\n')}
${[8, 16, 32, 64].map((bits) => `typedef uint${bits}_t __attribute__((aligned(1), may_alias)) loose${bits};`).join('\n')}
#define MIX(x) ({ uint64_t mixed = (x); sum = sum * 31 + mixed + (mixed >> 32); })
#define SIGN(x) ({ int order = (x); (order > 0) - (order < 0); })
#define PLACE(x, start) ({ char *found = (x); found ? found - start : -1; })
static unsigned twice(unsigned n) { return n * 2; }
static unsigned flip(unsigned n) { return ~n; }

static int compute(uint8_t a, uint8_t b) {
  uint32_t sum = 0;
  ${[setup, ...(statements ?? Array.from({ length: count }, statement)), end].join('\n  ')}
  return sum;
}

#ifdef NATIVE
int main(void) {
  for (int i = 0; i < 256; i++) printf("%d %d %d\\n", i & 15, i >> 4, compute(i & 15, i >> 4));
}
#else
#include <klee/klee.h>
int main(void) {
  uint8_t input[2];
  klee_make_symbolic(input, 2, "input");
  klee_assume(input[0] < 16);
  klee_assume(input[1] < 16);
  return compute(input[0], input[1]);
}
#endif
`;
}
