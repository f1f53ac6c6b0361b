// Every operator at each standard width, on the values at the edges.
#include "freestanding.h"

static const uint64_t EDGES[] = {0, 1, 0x7f, 0x80, 0x8000, 0x7fffffff, 0x80000000, 0xfffffffe, 0x1fffffffffffff,
                                 0x20000000000001, 0x8000000000000000, 0xffe0000000000000, -1};

#define OPERATORS(S, U, WIDE) \
  for (int i = 0; i < COUNT(EDGES); i++) { \
    uint64_t sums[4] = {0}; \
    U a = IN((U)EDGES[i]); \
    for (int j = 0; j < COUNT(EDGES); j++) { \
      U b = j % 2 ? IN((U)EDGES[j]) : (U)EDGES[j]; \
      S x = a, y = b; \
      int n = b % (sizeof a * 8); \
      sums[0] = sums[0] * 31 + (U)((WIDE)a + b) + 3u * (U)((WIDE)a - b) + 5u * (U)((WIDE)a * b); \
      sums[1] = sums[1] * 31 + (a & b) + 3ull * (a | b) + 5ull * (x ^ y) + (U)((WIDE)a << n) + (a >> n) + (x >> n); \
      sums[2] = sums[2] * 31 + (a < b) + 2 * (x < y) + 4 * (a >= b) + 8 * (x >= y) + 16 * (a == b) + 32 * !a; \
      if (b != 0 && y != -1) sums[3] = sums[3] * 31 + a / b + 3ull * (a % b) + 5ull * (x / y) + 7ull * (x % y); \
    } \
    printf(#S " %d: %llx %llx %llx %llx\n", i, 0ull + sums[0], 0ull + sums[1], 0ull + sums[2], 0ull + sums[3]); \
  }

int main(void) {
  OPERATORS(int8_t, uint8_t, uint32_t)
  OPERATORS(int16_t, uint16_t, uint32_t)
  OPERATORS(int32_t, uint32_t, uint32_t)
  OPERATORS(int64_t, uint64_t, uint64_t)
  SHOW(IN(-7) / 2 * 10 + IN(-7) % 2);
  SHOW(IN(46340) * -46340);
  SHOW(IN(3037000499ll) * IN(-3037000499ll));
  SHOW(IN(9007199254740991ll) + 2);
  SHOW(IN(-9007199254740991ll) - 2);
  SHOW(-IN(INT64_MAX) - 1);
  SHOW(IN(1) << IN(30ll));
  SHOW(IN(1ll) << IN((signed char)62));
  SHOW(IN(0) * -5);
  _Bool flag = IN(256);
  flag++;
  signed char small = IN(127);
  small++;
  small >>= 2;
  SHOW(flag + small);
  return IN(300);
}
