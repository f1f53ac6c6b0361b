/* Correct code that a careless checker would flag. */
#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct flags { unsigned ready : 1, level : 3; char pad; long wide; };

int bit_fields(int level) {
  struct flags f, copy;
  f.level = level & 7;
  copy = f;
  return copy.level > 3 ? 1 : 0;
}

void bounded(char *target, size_t size, const char *source) {
  if (size == 0) return;
  strncpy(target, source, size - 1);
  target[size - 1] = 0;
}

unsigned checksum(const unsigned char *data, size_t len) {
  unsigned sum = 0;
  while (len--) sum = sum * 31 + *data++;
  return sum;
}

int starts_with_digit(const char *text) {
  return text && isdigit((unsigned char)*text);
}

int precondition(int index) {
  assert(index >= 0);
  assert(index < 4);
  return "abcd"[index];
}

char *doubled(const char *text) {
  size_t length = strlen(text);
  char *result = malloc(length * 2 + 1);
  memcpy(result, text, length);
  strcpy(result + length, text);
  return result;
}

int prefix_length(const char *text, int len) {
  int i = 0;
  while (i < len && text[i] && strchr("ab", text[i])) i++;
  return i + (strlen(text) > 0);
}

int differ(const char *a, const char *b, size_t n) {
  for (size_t i = 0; i < n; i++)
    if (a[i] != b[i]) return 1;
  return 0;
}

static size_t width(const char *text) { return strlen(text); }

int is_wider(const char *text, size_t size) {
  return width(text) > size;
}
