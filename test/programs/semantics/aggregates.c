// Structs and unions as arguments and results.
#include "freestanding.h"
#include "shapes.h"

// The scalars before them use up the registers.
#define CROWDED(Name, ...) \
  static double crowded##Name(int a, int b, int c, int d, int e, Name x, double f, Name y, Name z) { \
    return a + e + f + sum##Name(x) + 2 * sum##Name(y) + 3 * sum##Name(z); \
  }
SHAPES(CROWDED)

static Large spoil(Large copy) { copy.a[0] = -1; return copy; }
struct Empty {};
static int after(struct Empty nothing, int n) { return n; }

int main(void) {
#define USE(Name, ...) { \
    Name s = make##Name(IN(5)), (*make)(int) = make##Name; \
    printf(#Name " %g %g\n", sum##Name(s), crowded##Name(1, 2, 3, 4, 5, s, 0.5, make(6), IN(1) ? make(7) : s)); \
  }
  SHAPES(USE)
  Large kept = makeLarge(1);
  SHOW(spoil(kept).a[0] * 10 + kept.a[0]);
  kept = spoil(kept);
  kept = kept;
  SHOW(kept.a[0] + after((struct Empty){}, 4));
  return 0;
}
