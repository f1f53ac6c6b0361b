/* What only an unreasonable caller could cause is a hint. */
#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>

struct stack { int items[8], top, step; };

int push(struct stack *s, int value) {
  if (s->top < 0 || s->top > 8) return -1;
  s->items[s->top] = value; // warning out-of-bounds: Writes s->items[8], but s->items has 8 elements, when s->top = 8
  return 0;
}

int peek(const struct stack *s) {
  return s->top > 0 ? s->items[s->top - 1] : 0; // hint out-of-bounds: Reads s->items[8], but s->items has 8 elements, when s->top = 9
}

int rounds(const struct stack *s) {
  int most = 8;
  assert(s->step != 5); // hint assertion: Assertion s->step != 5 fails, when s->step = 5
  return most;
}

int pages(const struct stack *s) {
  return 8 / s->step; // hint division-by-zero: Divides by s->step, which is 0, when s->step = 0
}

static int *table;

void set_up(int *memory) { table = memory; }

int first(void) {
  return table[0]; // hint null-dereference: Reads table[0], but table is NULL
}

char *with_header(size_t capacity) {
  char *block = malloc(capacity + 1);
  block[0] = 0; // hint out-of-bounds: Writes block[0], but block has 0 elements, when capacity = 18446744073709551615
  return block;
}

int next(int count, ...) {
  va_list list;
  va_start(list, count);
  int value = va_arg(list, int); // hint out-of-bounds: Reads 4 bytes from the variadic arguments, which has 0 bytes
  va_end(list);
  return value;
}

int optional(const unsigned char *data, size_t len) {
  int sum = data ? 0 : -1;
  if (len > 0) sum = data[0];
  return sum;
}

size_t hash(const char *text, size_t seed) {
  return text[0] ? seed + text[1] : seed;
}

typedef void handle;

int first_item(handle *opaque, size_t len) {
  char *bytes = opaque;
  return len > 0 ? 9 / bytes[0] : 0; // hint division-by-zero: Divides by bytes[0], which is 0, when opaque = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, …} and len = 1
}
