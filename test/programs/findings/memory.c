#include <stdlib.h>
#include <string.h>

struct record { char tag[4]; int count; };

int copy(const char *source, int len) {
  char buf[16];
  for (int i = 0; i < len; i++)
    buf[i] = source[i]; // warning out-of-bounds: Writes buf[16], but buf has 16 elements, when len = 17
  return len > 0 ? buf[0] : 0;
}

int before(int i) {
  static const int table[4] = {1, 2, 3, 4};
  return i < 4 ? table[i] : 0; // warning out-of-bounds: Reads table[-1], but table has 4 elements, when i = -1
}

int inner(unsigned i) {
  struct record r = {"abc", 0};
  if (i <= 4) r.tag[i] = 'x'; // warning out-of-bounds: Writes r.tag[4], but r.tag has 4 elements, when i = 4
  return r.count;
}

void heap(unsigned char n) {
  int *items = malloc(n * sizeof *items);
  if (n > 2) items[n] = 0; // warning out-of-bounds: Writes items[3], but items has 3 elements, when n = 3
  free(items);
}

int library(const char *name) {
  char path[8];
  strcpy(path, name); // warning out-of-bounds: strcpy writes 9 bytes to path, which has 8 bytes, when name = "aaaaaaaa"
  return path[0];
}

int past_the_end(const char *s) {
  return s[0] == '\\' ? s[2] : 0; // warning out-of-bounds: Reads s[2], but s has 2 elements, when s = "\\"
}

int missing(int key) {
  struct record r = {"", 1}, *found = key == 7 ? NULL : &r;
  return found->count; // warning null-dereference: Reads found->count, but found is NULL, when key = 7
}

int stale(int early) {
  int *p = calloc(1, sizeof *p);
  if (early) free(p);
  int value = *p; // warning use-after-free: Reads *p, but p points to memory that was freed at line 47, when early = 1
  free(p);
  return value;
}

void twice(char mode) {
  char *p = malloc(4);
  if (mode == 'x') free(p);
  free(p); // warning double-free: Frees p, which was already freed at line 55, when mode = 'x'
}

void moved(_Bool skip) {
  char *p = malloc(4);
  free(p + skip); // warning invalid-free: Frees &p[skip], which points 1 byte past the start of its block, when skip = true
}

void not_heap(void) {
  int local = 0;
  free(&local); // error invalid-free: Frees &local, which points to local, not to a block from malloc
}

static int *leak_address(void) {
  int local = 1, *p = &local;
  return p;
}

int returned(void) {
  int *p = leak_address();
  return *p; // error use-after-return: Reads *p, but p points to local, whose function has returned
}

int scoped(void) {
  int *p;
  { int brief = 1; p = &brief; }
  return *p; // error use-after-scope: Reads *p, but p points to brief, whose scope has ended
}

void literal(void) {
  char *text = "fixed";
  text[0] = 'F'; // error write-to-constant: Writes to a string literal, which is read-only
}

int unset(int mode) {
  int level;
  if (mode != 9) level = 1;
  if (level < 0) return 1; // warning uninitialized-read: Branches on level, but it was never set, when mode = 9
  return 0;
}

void unpaired(int *out, int i) {
  if (i >= 0) out[i] = 0; // hint out-of-bounds: Writes out[64], but out has 64 elements, when i = 64
}

void chomp(char *line) {
  line[strlen(line) - 1] = 0; // warning out-of-bounds: Writes line[-1], but line has 1 element, when line = ""
}

int ends_with_dot(const char *begin, const char *end) {
  return begin < end && *end == '.'; // warning out-of-bounds: Reads begin[1], but begin has 1 element, when end - begin = 1
}
