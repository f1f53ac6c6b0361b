#include "freestanding.h"

#define SHOW_COMPLEX(z) printf("%s = %.6g %.6g\n", #z, (double)__real__(z), (double)__imag__(z))

#define OPERATORS(T, NAME) \
  static T _Complex square_##NAME(T _Complex z) { return z * z; } \
  static void NAME(void) { \
    T _Complex a = __builtin_complex((T)IN(1.5), (T)-2), b = __builtin_complex((T)0.25, (T)4); \
    T _Complex huge = __builtin_complex((T)__builtin_inf(), (T)__builtin_inf()), one = 1, zero = 0; \
    SHOW_COMPLEX(a + b); \
    SHOW_COMPLEX(~a - b * 2); \
    SHOW_COMPLEX(square_##NAME(a)); \
    SHOW_COMPLEX(a / b); \
    SHOW_COMPLEX(b / a); \
    SHOW_COMPLEX(huge * one); \
    SHOW_COMPLEX(a / zero); \
    SHOW_COMPLEX(one / huge); \
    SHOW(a == b || a != a); \
  }

OPERATORS(float, floats)
OPERATORS(double, doubles)
OPERATORS(long double, longs)

float cabsf(float _Complex), cimagf(float _Complex);
double creal(double _Complex), cimag(double _Complex), cabs(double _Complex), carg(double _Complex);
double _Complex conj(double _Complex);
float _Complex conjf(float _Complex);
long double creall(long double _Complex);

int main(void) {
  floats();
  doubles();
  longs();
  int _Complex gaussian = IN(3) + 4i;
  SHOW_COMPLEX(gaussian * gaussian / (1 + 2i));
  double _Complex z = gaussian;
  printf("%g %g %g %g %g %g %Lg\n", creal(z), cimag(z), cabs(z), carg(z), cabsf(z), cimagf(z), creall(z));
  SHOW_COMPLEX(conj(z));
  SHOW_COMPLEX(conjf(z));
  return 0;
}
