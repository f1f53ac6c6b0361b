#define _GNU_SOURCE
#include "opaque.h"
#include <stdio.h>
#include <string.h>
#include <strings.h>

#if defined NATIVE && defined __GLIBC__ && __GLIBC__ == 2 && __GLIBC_MINOR__ < 38
static size_t strlcpy(char *to, const char *from, size_t size) { return snprintf(to, size, "%s", from); }
static size_t strlcat(char *to, const char *from, size_t size) {
  size_t length = strnlen(to, size);
  return length + strlcpy(to + length, from, size - length);
}
#else
size_t strlcpy(char *, const char *, size_t), strlcat(char *, const char *, size_t);
#endif

static int place(const void *found, const char *start) { return found ? (const char *)found - start : -1; }
static char buffer[12];

static void dump(long result) {
  printf("%ld ", result);
  fwrite(buffer, 1, sizeof buffer, stdout);
  putchar('\n');
  memset(buffer, '.', sizeof buffer);
  strcpy(buffer, "xy");
}

int main(void) {
  char text[] = {'a', IN(','), ',', IN('B'), 'c', IN(0), 'a'};
  for (size_t size = 0; size < 9; size += 2) dump(strlcpy(buffer, text, IN(size))), dump(strlcat(buffer, text, IN(size)));
  dump(strxfrm(buffer, text, 8)), SHOW(strxfrm(NULL, text, 0)), dump(place(stpncpy(buffer, text, 7), buffer));
  dump(place(memccpy(buffer, text, 'B', 7), buffer)), dump(place(memccpy(buffer, text, 'B', IN(3)), buffer));
  SHOW(place(memrchr(text, 'a', 7), text)), SHOW(place(memrchr(text, ',', IN(2)), text)), SHOW(place(memrchr(text, 'z', 7), text));
  SHOW(place(memmem(text, 7, "c\0a", 3), text)), SHOW(place(memmem(text, IN(6), "c\0a", 3), text));
  SHOW(place(memmem(text, 7, "", 0), text)), SHOW(place(memmem(text, 1, "a,,", 3), text));
  SHOW(place(strcasestr(text, "bC"), text)), SHOW(place(strcasestr(text, "ca"), text));
  for (char *rest = text, *field; (field = strsep(&rest, ","));) printf("[%s] %d\n", field, place(rest, text));
  SHOW(ffs(IN(0))), SHOW(ffs(IN(40))), SHOW(ffs(IN(-2147483647 - 1))), SHOW(ffsll(IN(1ll << 40)));
}
