// Float formats other than float and double, and strict floating point.
#include "opaque.h"
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct Boxed { long double value; };
static long double table[] = {0.1L, -LDBL_MAX, LDBL_MIN / 4, 1e4000L, INFINITY};
static struct Boxed third(struct Boxed box) { return (struct Boxed){box.value / 3}; }

static double strictly(double x, int n) {
#pragma STDC FENV_ACCESS ON
  float y = x / n;
  return y < x && y != 0 ? floor(y * 10) + (int)x + sin(y) * 0 + (x * y + 1) : -1;
}

int main(void) {
  printf("%g %g\n", strictly(IN(2.5), 3), strictly(1, 1));
#ifdef __FLT16_MAX__
  _Float16 half = IN(0.333), halves[] = {65504, 1e-7};
  half = half * half + 1;
  printf("%.9g %g %g %d\n", (double)half, (double)halves[0], (double)-halves[1], (int)half + (half > halves[1]));
#endif
#ifdef __SIZEOF_FLOAT128__
  __float128 quad = 1 / (__float128)IN(3) + 0.1Q;
  printf("%.21Lg %g\n", (long double)quad, (double)(quad - (long double)quad));
#endif
  for (int i = 0; i < COUNT(table); i++) printf("%.21Lg %Le %La %d\n", table[i], -table[i], table[i], fpclassify(table[i]));
  long double x = IN(18446744073709551615ull), y = third((struct Boxed){IN(1)}).value;
  printf("%.1Lf %.25Lf %.25Lf %.3La\n", x - 1, y * y + y, sqrtl(y), y);
  printf("%llu %d %d %d\n", (unsigned long long)(x - 2), (int)(y * -100), y > (double)y, !!signbit(-y));
  printf("%.17g %.9g %Lg %Lg\n", (double)y, (float)y, floorl(-y), fabsl(-y));
  printf("%.21Lg %.21Lg\n", strtold("0.1", NULL), fmodl(x, 10));
  printf("%Lg %.21Lg %.21Lg\n", ldexpl(y, 5000), ldexpl(y, 1), fmal(y, 3, -1));
  long double zero = 0;
  printf("%Lg %d\n", zero++, isnan(table[4] - table[4]) != 0);
  return 0;
}
