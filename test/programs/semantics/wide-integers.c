// _BitInt of odd widths, and __int128 where the target has it.
#include "freestanding.h"

#define WIDTH(N) { \
    typedef unsigned _BitInt(N) U; \
    typedef signed _BitInt(N) S; \
    U seed = (U)IN(0x9e3779b97f4a7c15), cells[3] = {seed, ~seed, (U)1 << (N - 1)}; \
    U a = cells[0] * cells[1] * seed + cells[2], b = cells[IN(1)] >> (N / 2) | (U)1; \
    S x = a, y = -(S)(b >> 1) - (S)2; \
    printf("%d: %llx %llx %llx %llx ", N, (long long)a, (long long)(a >> (N - 3)), (long long)(a / b), (long long)(a % b)); \
    printf("%lld %lld %lld %d%d ", (long long)(x / y), (long long)(x % y), (long long)(x >> (N - 2)), x < y, a < b); \
    printf("%g %g %lld\n", (double)x, (double)(float)a, (long long)(S)IN(-3.75)); \
    switch (x & (S)3) { case 0: case 1: printf("low\n"); break; default: printf("high\n"); } \
  }

static _BitInt(77) table[] = {-1, 5, (_BitInt(77))1 << 70};
static _BitInt(77) twice(_BitInt(77) x, unsigned _BitInt(3) y) { return x * 2 + y; }

int main(void) {
  WIDTH(5) WIDTH(9) WIDTH(24) WIDTH(31) WIDTH(33) WIDTH(48) WIDTH(53) WIDTH(54) WIDTH(63) WIDTH(65) WIDTH(127) WIDTH(128)
  unsigned _BitInt(1) bit = IN(1);
  bit += bit;
  SHOW(bit);
  SHOW(twice(table[IN(2)], 7) >> 60);
  SHOW(twice(table[0], IN(1)));
#ifdef __SIZEOF_INT128__
  unsigned __int128 product = (unsigned __int128)IN(UINT64_MAX) * IN(UINT64_MAX);
  __int128 negative = -(__int128)(product >> 2);
  int isRight = (uint64_t)(product >> 64) == UINT64_MAX - 1 && negative / INT64_MAX == -(__int128)INT64_MAX - 1 &&
                negative % 1000 == -56 && (double)negative == -0x1p126 && (__int128)IN(0x1p100) >> 99 == 2;
  SHOW(isRight);
#else
  printf("isRight = 1\n");
#endif
  return 0;
}
