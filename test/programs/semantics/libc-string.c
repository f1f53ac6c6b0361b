#define _GNU_SOURCE
#include "opaque.h"
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static int sign(int n) { return (n > 0) - (n < 0); }
static int place(const void *found, const char *start) { return found ? (const char *)found - start : -1; }
static char buffer[16];

static void dump(const void *result) {
  printf("%d ", place(result, buffer));
  fwrite(buffer, 1, sizeof buffer, stdout);
  putchar('\n');
  memset(buffer, '.', sizeof buffer);
  strcpy(buffer, "xy");
}

int main(void) {
  char texts[][7] = {"", "a", "abc", "ABd", "abcabc", "\xe9z"};
  for (int i = 0; i < COUNT(texts); i++) hide(texts[i], 3);
  for (int i = 0; i < COUNT(texts); i++) {
    const char *a = texts[i];
    printf("%zu %zu %d %d ", strlen(a), strnlen(a, IN(2)), place(strchr(a, 'c'), a), place(strrchr(a, IN('b')), a));
    printf("%d %d %d\n", place(strchr(a, 0), a), place(strrchr(a, 0), a), place(memchr(a, 0x1e9, IN(7)), a));
    for (int j = 0; j < COUNT(texts); j++) {
      const char *b = texts[j];
      printf("%d %d %d %d ", sign(strcmp(a, b)), sign(strncmp(a, b, IN(3))), sign(memcmp(a, b, 4)), !bcmp(a, b, 1));
      printf("%d %d %d ", sign(strcasecmp(a, b)), sign(strncasecmp(a, b, 2)), sign(strcoll(a, b)));
      printf("%zu %zu %d %d\n", strspn(a, b), strcspn(a, b), place(strpbrk(a, b), a), place(strstr(a, b), a));
    }
    dump(strcpy(buffer, a));
    dump(stpcpy(buffer + 1, a));
    dump(strncpy(buffer, a, IN(4)));
    dump(strcat(buffer, a));
    dump(strncat(buffer, a, IN(2)));
    dump(mempcpy(buffer, a, IN(5)));
    char *whole = strdup(a), *part = strndup(a, IN(2));
    printf("%s %s\n", whole, part);
    free(whole);
    free(part);
  }
  dump(memmove(strcpy(buffer, "0123456789") + 2, buffer, IN(6)));
  dump(memmove(buffer, strcpy(buffer, "0123456789") + IN(3), 6));
  dump(memset(buffer + IN(1), 0x141, IN(3)));
  bzero(buffer + 1, IN(5));
  dump(buffer);
  char line[] = ",a,,b c,", again[] = "k=v;x", *rest;
  for (char *token = strtok(line, ", "); token; token = strtok(NULL, ", ")) puts(token);
  for (char *token = strtok_r(again, "=", &rest); token; token = strtok_r(NULL, ";", &rest)) puts(token);
  printf("%s, %s\n", strerror(ENOENT), strerror(ERANGE));

  int (*const tests[])(int) = {isalnum, isalpha, isblank, iscntrl, isdigit, isgraph, islower, isprint, ispunct, isspace, isupper, isxdigit};
  for (int c = EOF; c < 256; c += c < 130 ? 1 : 25) {
    for (int i = 0; i < COUNT(tests); i++) putchar(tests[i](c) ? '1' : '0');
    printf(" %d%d%d%d %d %d\n", !isalpha(c), !isspace(c), !ispunct(c), !isascii(c), tolower(c), toupper(c));
  }
  return 0;
}
