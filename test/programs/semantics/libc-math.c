#include "opaque.h"
#include <math.h>
#include <stdio.h>

// A NaN's sign is not specified, and only some functions are exact.
static void show(int digits, double x) { isnan(x) ? printf(" nan") : printf(" %.*g", digits, x); }
#define EACH(digits, call) { printf(#call); for (int i = 0; i < COUNT(values); i++) { double x = values[i]; show(digits, call); } puts(""); }
#define EXACT(call) EACH(17, call)
#define CLOSE(call) EACH(11, call)

int main(void) {
  static const double values[] = {0, -0.0, 0.3, -0.5, 1, -1, 2.5, -3.5, 10, 1e-310, 1e15 + 0.5, INFINITY, NAN};
  int exponent;
  double whole;
  EXACT(fabs(IN(x))) EXACT(sqrt(IN(x))) EXACT(sqrtf(x)) EXACT(floor(IN(x))) EXACT(ceilf(x)) EXACT(trunc(x))
  EXACT(round(IN(x))) EXACT(rint(x)) EXACT(nearbyint(x)) EXACT(copysign(2, x)) EXACT(fmod(x, 0.75)) EXACT(fmodf(7, x))
  EXACT(fmin(x, 0.5)) EXACT(fmax(0.5, IN(x))) EXACT(fma(x, 0.1, -0.03)) EXACT(fdim(x, 1)) EXACT(remainder(x, 2))
  EXACT(ldexp(x, 1030)) EXACT(ldexp(x, -1073)) EXACT(ldexp(x, 100000)) EXACT(scalbnf(x, 3))
  EXACT(frexp(x, &exponent)) EXACT(isfinite(x) ? (frexp(x, &exponent), exponent) : 0)
  EXACT(modf(x, &whole)) EXACT((modf(x, &whole), whole))
  EXACT(isfinite(x) ? lround(x) + llrint(x) : 0)
  CLOSE(sin(x)) CLOSE(cos(x)) CLOSE(tan(x)) CLOSE(asin(x)) CLOSE(acos(x)) CLOSE(atan(x)) CLOSE(atan2(x, -1))
  CLOSE(sinh(x)) CLOSE(cosh(x)) CLOSE(tanh(x)) CLOSE(asinh(x)) CLOSE(acosh(x)) CLOSE(atanh(x))
  CLOSE(exp(x)) CLOSE(exp2(x)) CLOSE(expm1(x)) CLOSE(log(x)) CLOSE(log2(x)) CLOSE(log10(x)) CLOSE(log1p(x))
  CLOSE(pow(x, 3)) CLOSE(pow(1, x)) CLOSE(pow(-1, x)) CLOSE(cbrt(x)) CLOSE(hypot(x, 4)) CLOSE(expl(x / 1e20))
  EACH(5, logf(x))
  for (int n = 0; n < 23; n++) printf("%.17g %.17g\n", pow(10, n), log10(pow(10, n)));
  show(1, nan(""));
  return 0;
}
