// Every kind of finding. The editor, the command line and docs/kinds.md all take their words from here.
import type { FaultKind } from '../exec/fault';

export interface KindEntry {
  title: string;
  /** Its number in the Common Weakness Enumeration. */
  cwe: number;
  explanation: string;
  /** A whole file, which gives this kind of finding and no other. */
  example: string;
}

/** Takes the indentation of this file off a piece of C. */
const c = ([text]: TemplateStringsArray): string => text.replace(/^ {6}/gm, '').trim();

export const CATALOGUE: Record<FaultKind, KindEntry> = {
  'out-of-bounds': {
    title: 'Access outside an object',
    cwe: 119,
    explanation:
      'A read or write falls outside the object that its pointer came from, or an index falls outside an array inside a struct. It counts even if another object lies there.',
    example: c`
      int square(unsigned n) {
        static const int squares[4] = {0, 1, 4, 9};
        return n <= 4 ? squares[n] : -1;
      }`,
  },
  'null-dereference': {
    title: 'Access through a null pointer',
    cwe: 476,
    explanation: 'The code reads or writes through a null pointer, or passes one to a library function that does.',
    example: c`
      #include <string.h>

      char after_colon(const char *text) {
        return strchr(text, ':')[1];
      }`,
  },
  'use-after-free': {
    title: 'Use of freed memory',
    cwe: 416,
    explanation: 'The code uses a block after `free` or `realloc` has released it. `realloc` always moves its block.',
    example: c`
      #include <stdlib.h>

      int main(void) {
        int *count = calloc(1, sizeof *count);
        free(count);
        return *count;
      }`,
  },
  'use-after-return': {
    title: 'Use of a local variable after its function returned',
    cwe: 562,
    explanation: 'A pointer to a local variable outlives the call that the variable belongs to, and is then used.',
    example: c`
      static char *greeting(void) {
        char text[] = "hello";
        return text;
      }

      int main(void) { return greeting()[0]; }`,
  },
  'use-after-scope': {
    title: 'Use of a local variable after its block ended',
    cwe: 825,
    explanation: 'A pointer to a local variable is used outside the braces that the variable was declared in.',
    example: c`
      int main(void) {
        int *last;
        { int inner = 1; last = &inner; }
        return *last;
      }`,
  },
  'write-to-constant': {
    title: 'Write to read-only memory',
    cwe: 758,
    explanation: 'The code changes a string literal or a `const` global. Most systems stop the program there.',
    example: c`
      int main(void) {
        char *name = "ann";
        name[0] = 'A';
      }`,
  },
  'double-free': {
    title: 'Block freed twice',
    cwe: 415,
    explanation: 'A block that was already released goes to `free` or `realloc` again, which corrupts the allocator.',
    example: c`
      #include <stdlib.h>

      void finish(int failed) {
        char *buffer = malloc(16);
        if (failed) free(buffer);
        free(buffer);
      }`,
  },
  'invalid-free': {
    title: 'Free of something that is not a block',
    cwe: 763,
    explanation: '`free` or `realloc` gets a pointer to a variable, to a literal or into the middle of a block.',
    example: c`
      #include <stdlib.h>
      #include <string.h>

      int main(void) {
        char *word = strdup(" a");
        while (*word == ' ') word++;
        free(word);
      }`,
  },
  'memory-leak': {
    title: 'Block that is never freed',
    cwe: 401,
    explanation:
      'When the path ends, nothing points to a block any more. The finding is at the allocation. Globals, the result, parameters, the variables live at `exit` or when `main` returns, and functions with no body all keep a block. A block that only a leaked block points to is not reported separately.',
    example: c`
      #include <stdlib.h>

      int process(int size) {
        char *buffer = malloc(64);
        if (size > 64) return -1;
        free(buffer);
        return 0;
      }`,
  },
  'uninitialized-read': {
    title: 'Use of a value that was never set',
    cwe: 457,
    explanation:
      'Bits that were never set decide a branch, an address, a divisor or a size, or go to a library function. Merely copying them is allowed.',
    example: c`
      int sign(int n) {
        int negative;
        if (n < 0) negative = 1;
        if (negative) return -1;
        return 1;
      }`,
  },
  'overlapping-copy': {
    title: 'Copy between overlapping ranges',
    cwe: 475,
    explanation:
      '`memcpy`, `strcpy`, `strcat` or one of their kin writes where it also reads, so the result depends on the order of copying. Use `memmove`. A `memcpy` of a range exactly onto itself is allowed.',
    example: c`
      #include <string.h>

      int main(void) {
        char line[] = " indented";
        strcpy(line, line + 1);
      }`,
  },
  'format-mismatch': {
    title: 'Arguments that do not match a format',
    cwe: 686,
    explanation:
      'A `printf` or `scanf` format needs an argument that is missing, or one of another kind or width. Signedness is not checked, and neither are the types of arguments that come in a `va_list`.',
    example: c`
      #include <stdio.h>

      void show(long long total) {
        printf("%d", total);
      }`,
  },
  'division-by-zero': {
    title: 'Division by zero',
    cwe: 369,
    explanation: 'The right operand of an integer `/` or `%` is zero.',
    example: c`
      int average(int sum, unsigned char count) {
        return sum / count;
      }`,
  },
  'signed-overflow': {
    title: 'Signed overflow',
    cwe: 190,
    explanation:
      'The result of signed arithmetic does not fit its type. Compilers assume that this never happens, and may remove tests that rely on wrapping. `-fwrapv` makes `+`, `-` and `*` wrap.',
    example: c`
      int to_milliseconds(int seconds) {
        return seconds > 0 ? seconds * 1000 : 0;
      }`,
  },
  'invalid-shift': {
    title: 'Invalid shift',
    cwe: 1335,
    explanation:
      'A shift count is negative or not less than the width of the type, or a signed left shift has a negative operand or overflows.',
    example: c`
      unsigned mask(unsigned bits) {
        return bits <= 32 ? (1u << bits) - 1 : 0;
      }`,
  },
  'float-conversion': {
    title: 'Float out of range for an integer',
    cwe: 681,
    explanation:
      'A float is converted to an integer type that cannot hold its whole part, and processors differ in what they give. For a function checked on its own it is a hint if the code never bounds the value, or if only NaN gets through.',
    example: c`
      int main(void) {
        double seconds = 3e6;
        int milliseconds = seconds * 1000;
      }`,
  },
  'invalid-array-length': {
    title: 'Array length that is not positive',
    cwe: 1284,
    explanation: 'A variable-length array is declared with a length of zero or less.',
    example: c`
      int scratch(unsigned char count) {
        char bytes[count];
        return sizeof bytes;
      }`,
  },
  'invalid-call': {
    title: 'Call through a bad pointer',
    cwe: 822,
    explanation:
      'The code calls a pointer that is null or does not point to a function, or passes `longjmp` a buffer that it cannot jump through.',
    example: c`
      int main(void) {
        struct { void (*close)(void); } device = {0};
        device.close();
      }`,
  },
  'stack-exhaustion': {
    title: 'Stack overflow',
    cwe: 674,
    explanation: 'Nested calls or local variables need more than 8 MB of stack.',
    example: c`
      static int depth(int n) {
        char line[4096];
        return depth(n + 1) + 1;
      }

      int main(void) { return depth(0); }`,
  },
  'closed-file': {
    title: 'Use of a closed file',
    cwe: 910,
    explanation: 'A stream is read, written or closed after `fclose` has closed it.',
    example: c`
      #include <stdio.h>

      int main(void) {
        FILE *log = fopen("log.txt", "w");
        if (!log) return 1;
        fclose(log);
        fputs("done", log);
      }`,
  },
  deadlock: {
    title: 'Deadlock',
    cwe: 833,
    explanation: 'Every thread waits for a lock, a condition or another thread, so none can go on.',
    example: c`
      #include <pthread.h>

      static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

      int main(void) {
        pthread_mutex_lock(&lock);
        pthread_mutex_lock(&lock);
      }`,
  },
  'data-race': {
    title: 'Data race',
    cwe: 362,
    explanation:
      'Two threads use the same memory, at least one of them writes, and no lock, join or atomic operation orders the two.',
    example: c`
      #include <pthread.h>

      static int total;
      static void *add(void *unused) { total = 1; return unused; }

      int main(void) {
        pthread_t thread;
        pthread_create(&thread, 0, add, 0);
        total = 2;
        pthread_join(thread, 0);
      }`,
  },
  assertion: {
    title: 'Failed assertion',
    cwe: 617,
    explanation:
      'The condition of an `assert` is false. Assertions stay on despite `-DNDEBUG`. Those at the start of a function that is checked on its own are taken as its preconditions.',
    example: c`
      #include <assert.h>

      int main(int argc, char **argv) {
        assert(argc == 1);
      }`,
  },
  abort: {
    title: 'Abort',
    cwe: 617,
    explanation: 'The program calls `abort` or `__builtin_trap`.',
    example: c`
      #include <stdlib.h>

      int main(int argc, char **argv) {
        if (argc > 1) abort();
      }`,
  },
  unreachable: {
    title: 'Unreachable code reached',
    cwe: 758,
    explanation:
      'The path reaches `__builtin_unreachable`, or breaks a `__builtin_assume`. An optimised build may do anything there.',
    example: c`
      int weight(unsigned kind) {
        if (kind % 3 == 0) return 10;
        if (kind % 3 == 1) return 20;
        __builtin_unreachable();
      }`,
  },
};

export function isKind(name: string): name is FaultKind {
  return Object.hasOwn(CATALOGUE, name);
}

export function cweAddress(cwe: number): string {
  return `https://cwe.mitre.org/data/definitions/${cwe}.html`;
}
