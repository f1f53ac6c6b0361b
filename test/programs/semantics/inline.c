// An inline definition with no external one. It links natively only if the calls are inlined.
#include "freestanding.h"

inline int square(int n) { return n * n; }
__inline__ int cube(int n) { return n * square(n); }
extern inline int twice(int n) { return n * 2; }
static inline __attribute__((noinline)) int next(int n) { return n + 1; }

#ifdef NATIVE
extern int square(int), cube(int);
#endif

int main(void) {
  SHOW(square(IN(5)) + cube(2) + twice(3) + next(4));
  return 0;
}
