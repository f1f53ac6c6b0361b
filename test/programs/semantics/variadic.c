#include "freestanding.h"
#include "shapes.h"

// Enough of them to run out of registers, at both alignments.
#define READER(Name, ...) \
  static void read##Name(int count, ...) { \
    va_list list; \
    va_start(list, count); \
    printf(#Name); \
    while (count--) { \
      printf(" %g", sum##Name(va_arg(list, Name))); \
      printf(" %d", va_arg(list, int)); \
    } \
    printf("\n"); \
    va_end(list); \
  }
SHAPES(READER)

static double take(const char *kinds, va_list *list) {
  double sum = 0;
  for (; *kinds; kinds++) {
    sum *= 2;
    if (*kinds == 'i') sum += va_arg(*list, int);
    if (*kinds == 'l') sum += va_arg(*list, long long);
    if (*kinds == 'd') sum += va_arg(*list, double);
    if (*kinds == 'L') sum += va_arg(*list, long double);
    if (*kinds == 'p') sum += *va_arg(*list, int *);
    if (*kinds == 'c') sum += __imag__ va_arg(*list, double _Complex);
#if defined __SIZEOF_INT128__ && !defined _WIN32
    if (*kinds == 'w') sum += va_arg(*list, __int128);
#define WIDE(n) (__int128)(n)
#else
    if (*kinds == 'w') sum += va_arg(*list, int);
#define WIDE(n) (n)
#endif
  }
  return sum;
}

static void twice(float named, Large large, const char *kinds, ...) {
  va_list list, copy;
  va_start(list, kinds);
  va_copy(copy, list);
  double first = take(kinds, &list), second = take(kinds, &copy);
  va_end(list);
  va_end(copy);
  va_start(list, kinds);
  printf("%s %g %g %g\n", kinds, first + named, second + large.a[0], take(kinds, &list));
  va_end(list);
}

static void forward(const char *format, va_list list) { vprintf(format, list); }

static Large say(const char *format, ...) {
  va_list list;
  {
    // The list outlives an array that was made before it.
    char scratch[IN(4)];
    va_start(list, format);
  }
  int skipped = va_arg(list, int);
  forward(format, list);
  va_end(list);
  return makeLarge(skipped);
}

int main(void) {
#define USE(Name, ...) read##Name(5, make##Name(IN(1)), 2, make##Name(3), 4, make##Name(5), 6, make##Name(7), 8, make##Name(9), 10);
  SHAPES(USE)
  Large large = makeLarge(1);
  twice(1, large, "");
  twice(1, large, "iiidl", (signed char)-1, (short)IN(2), (_Bool)1, 1.5f, 1ll << 40);
  twice(1, large, "iLiLpcd", 1, 2.5L, 3, (long double)IN(4), anchor + 2, 1.0 + 2.0i, 3.0);
  twice(1, large, "wiiiiiww", WIDE(1), 2, 3, 4, 5, 6, WIDE(-7), WIDE(8));
  twice(1, large, "iw", 1, WIDE(2));
  twice(1, large, "ddddddddddiiiiiiil", 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 1, 2, 3, 4, 5, 6, 7, 8ll);
  SHOW(say("%d %s %g %lld %Lg %c %d %d %d %g\n", 9, IN(-1), "two", 3.5, 4ll << 40, 5.5L, '6', 7, 8, 9, 0.5).a[0]);
  return 0;
}
