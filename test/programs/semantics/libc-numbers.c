// The strto* and ato* functions.
#include "opaque.h"
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CONVERT(format, call) { \
    errno = 0; \
    __auto_type value = call; \
    printf(" " format "/%d/%d", value, (int)(end - text), errno == ERANGE); \
  }

int main(void) {
  static const char *const integers[] = {"", " \t-12x", "+", "-0", "0x", "0X1fg", "0789", "zZ", "- 1", "2147483648", "9223372036854775807",
    "9223372036854775808", "-9223372036854775808", "-9223372036854775809", "18446744073709551615", "-18446744073709551616", "000000000000000000000000001"};
  static const char *const reals[] = {"", ".", "-.5e1x", "1e", "1e+", "0.1", "5.", "1e22", "1e23", "9007199254740993", "1e39", "-1e999", "1e-999", "4.9e-324",
    "0e999", "0x1.8p1", "0x.p1", "0x.8", "0xg", "INFINITY", "-infin", "nan", "nan(abc)x", "nan(", "  2.2250738585072014e-308"};
  char text[40], *end;
  for (int i = 0; i < COUNT(integers); i++) {
    hide(strcpy(text, integers[i]), 1);
    printf("%s:", text);
    CONVERT("%ld", strtol(text, &end, 10))
    CONVERT("%lld", strtoll(text, &end, 0))
    CONVERT("%lu", strtoul(text, &end, 16))
    CONVERT("%llu", strtoull(text, &end, 10))
    CONVERT("%jd", strtoimax(text, &end, 36))
    CONVERT("%ju", strtoumax(text, &end, 2))
    putchar('\n');
  }
  for (int i = 0; i < COUNT(reals); i++) {
    hide(strcpy(text, reals[i]), 1);
    printf("%s:", text);
    CONVERT("%.17g", strtod(text, &end))
    CONVERT("%.9g", strtof(text, &end))
    putchar('\n');
  }
  printf("%d %ld %lld %g\n", atoi(" -42z"), atol("+7"), atoll("123456789012"), atof("2.5e-1"));
  printf("%d %ld %lld %jd\n", abs(IN(-3)), labs(IN(-4l)), llabs(IN(5ll)), imaxabs(IN(-6l)));
  div_t small = div(IN(-7), 2);
  lldiv_t large = lldiv(IN(1ll << 40), -7);
  printf("%d %d %lld %lld %ld\n", small.quot, small.rem, large.quot, large.rem, ldiv(9, 4).rem);
  return 0;
}
