#include "opaque.h"
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

static int into(char *buffer, size_t size, const char *format, ...) {
  va_list list, copy;
  va_start(list, format);
  va_copy(copy, list);
  vfprintf(stdout, format, copy);
  int count = vsnprintf(buffer, size, format, list);
  va_end(copy);
  va_end(list);
  return count;
}

int main(void) {
  static const char *const whole[] = {"%d", "%+5i", "%-5d", "% 05d", "%.0d", "%8.3d", "%08.3d", "%u", "%#o", "%#.0o", "%#.4o", "%#x", "%#08X", "%+x", "%hhd", "%hu"};
  static const int integers[] = {0, 7, -129, 70000, INT_MIN};
  for (int i = 0; i < COUNT(whole); i++, puts(""))
    for (int j = 0; j < COUNT(integers); j++) printf("|%d|", printf(whole[i], IN(integers[j])));
  static const char *const real[] = {"%f", "%.0f", "%#.0f", "%+010.2f", "%-9.1F", "%e", "%.0E", "%#.0e", "%g", "%.0g", "%#g", "%.10G", "% g", "%a", "%.1a", "%#.0A", "%012a"};
  static const double reals[] = {0, -0.0, 0.5, 2.5, 9.9999996, 1e-5, 0.0001, 100000, 999999.4, 1e21, 1.999, DBL_MIN / 8, -INFINITY, NAN};
  for (int i = 0; i < COUNT(real); i++, puts(""))
    for (int j = 0; j < COUNT(reals); j++) printf(real[i], reals[j]), putchar('|');
  printf("%ld %llu %zx %jd %td %lf\n", LONG_MIN, IN(ULLONG_MAX), SIZE_MAX, INTMAX_MAX, (ptrdiff_t)-1, DBL_MAX);
  char unterminated[2] = {'o', 'k'};
  printf("[%5s][%-5s][%.2s][%.*s][%.*s][%*d][%-*.*f]\n", "ab", "ab", unterminated, IN(1), "xyz", -1, "all", -4, 1, 7, 2, 1.0);
  printf("[%c][%3c][%-3c][%c][%%][%p][%8p]\n", 'a', IN('b'), 0x163, 0, NULL, (void *)0x1f);
  printf("[%lc][%ls][%5.2ls]\n", (wint_t)'w', L"wide", L"wide");
  printf("%2$s %1$d %2$s %3$*1$.1f\n", 6, "again", 0.25);
  errno = ERANGE;
  printf("[%m][%.3m]\n");
  int count;
  signed char small;
  printf("four%n and%hhn\n", &count, &small);
  SHOW(count * 100 + small);

  char buffer[12];
  for (int size = 0; size < 8; size++) {
    memset(buffer, '.', sizeof buffer);
    count = snprintf(buffer, IN(size), "%s%d", "ab", IN(-12));
    printf("%d ", count);
    fwrite(buffer, sizeof buffer, 1, stdout);
  }
  SHOW(snprintf(NULL, 0, "%g", 0.125) + sprintf(buffer, "%03x", IN(255)));
  SHOW(into(buffer, 6, "%s %.1f %lld\n", "list", 2.25, 1ll << 40));
  fputs(buffer, stdout);
  __builtin___sprintf_chk(buffer, 0, sizeof buffer, "%d", count);
  SHOW(__builtin___snprintf_chk(buffer + 1, IN(4), 0, sizeof buffer - 1, "%s%d", "+", count));
  puts(buffer);
  SHOW(fputc(0x1e9, stdout));
  SHOW(putc('\n', stdout));
  SHOW(fwrite("abcd", 2, 2, stdout));
  SHOW(fwrite("abcd", 0, 2, stdout));
  SHOW(fprintf(stdout, "%s", "") + fflush(stdout) + ferror(stdout) + fileno(stderr));
  return 0;
}
