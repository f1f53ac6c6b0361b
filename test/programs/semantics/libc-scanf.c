#include "opaque.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static int scan(const char *text, const char *format, ...) {
  va_list list;
  va_start(list, format);
  int count = vsscanf(text, format, list);
  va_end(list);
  return count;
}

int main(void) {
  static const char *const inputs[] = {"", "  ", "12 34", "-7,0x1f", "010 +9", "x", "1", "12345", "5%6", "- 1", "a]b-c d"};
  static const char *const numeric[] = {"%d%d", "%i,%i", "%i %u", "%2d%2x", "%*d%d", "%d%%%o", "x%d", " %n", "%*s%n", "%*c%d%n"};
  static const char *const textual[] = {"%s%s", "%2s%c", "%3c", " %c %c", "%[0-9]%[^4]", "%[]a]%[b-]", "%1[^]]%*[ ]%s"};
  for (int i = 0; i < COUNT(inputs); i++, puts("")) {
    char text[16];
    hide(strcpy(text, inputs[i]), 1);
    for (int j = 0; j < COUNT(numeric); j++) {
      int a = -1, b = -1, count = sscanf(text, numeric[j], &a, &b);
      printf("%d:%d,%d ", count, a, b);
    }
    for (int j = 0; j < COUNT(textual); j++) {
      char a[16] = "", b[16] = "";
      int count = scan(text, textual[j], a, b);
      printf("%d:%s,%s ", count, a, b);
    }
  }
  signed char tiny;
  short small;
  long long large;
  size_t size;
  void *pointer;
  SHOW(sscanf("-5 300 -9000000000 77 0x10", "%hhd %hd %lld %zu %p", &tiny, &small, &large, &size, &pointer));
  printf("%d %d %lld %zu %p\n", tiny, small, large, size, pointer);
  float single;
  double real, cut;
  long double extended;
  SHOW(sscanf("0.1 -1e-3 0x1p4 1.2345", "%f %lg %La %4lf", &single, &real, &extended, &cut));
  printf("%.9g %g %Lg %g\n", single, real, extended, cut);
  return 0;
}
