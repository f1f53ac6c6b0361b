// Arithmetic, comparison and conversion of float and double.
#include "freestanding.h"

static const double VALUES[] = {0.0, -0.0, 0.1, -2.5, 16777217, 1e-320, 1e-40, 3.4e38, -1e308, __builtin_inf(), __builtin_nan("")};

static uint64_t bitsOf(double x) {
  union { double value; uint64_t bits; } pun = {x};
  return x != x ? 1 : pun.bits;
}

#define ARITHMETIC(T) \
  for (int i = 0; i < COUNT(VALUES); i++) { \
    unsigned long long sum = 0, order = 0; \
    for (int j = 0; j < COUNT(VALUES); j += 2) { \
      T a = VALUES[i], b = j == 2 ? IN(VALUES[j]) : VALUES[j]; \
      sum = sum * 31 + bitsOf(a + b) + 3 * bitsOf(a - b) + 5 * bitsOf(a * b) + 7 * bitsOf(a / b) + bitsOf(-b); \
      order = order * 257 + (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * (a > b) + 32 * !b + \
              64 * __builtin_isunordered(a, b) + 128 * __builtin_islessgreater(a, b); \
    } \
    printf(#T " %d: %llx %llx\n", i, sum, order); \
  }

static double second(double a, double b) { return b; }
static float same(float x) { return x; }

int main(void) {
  ARITHMETIC(float)
  ARITHMETIC(double)
  SHOW((int)IN(-0.9));
  SHOW((int)IN(-2147483648.0));
  SHOW((unsigned)IN(4294967295.0));
  SHOW((uint8_t)IN(200.7f));
  SHOW((int8_t)IN(-128.5));
  SHOW((uint16_t)IN(65535.0));
  SHOW((uint64_t)IN(1.8e19));
  SHOW((int64_t)IN(-9.2e18));
  SHOW((int64_t)IN(4503599627370497.0));
  SHOW((_Bool)IN(0.25));
  SHOW_FLOAT((float)IN(16777217));
  SHOW_FLOAT((float)IN(UINT32_MAX));
  SHOW_FLOAT((double)IN(0x80000000u));
  SHOW_FLOAT((float)IN(0x4000004000000001ll));
  SHOW_FLOAT((float)IN(UINT64_MAX));
  SHOW_FLOAT((double)IN(INT64_MIN + 1));
  SHOW_FLOAT((double)IN((_Bool)1));
  SHOW_FLOAT((double)IN((uint8_t)200));
  SHOW_FLOAT(1 / (double)(IN(0) * -1));
  SHOW_FLOAT(1 / (double)(IN(-4ll) % 2));
  SHOW_FLOAT(1 / (double)(IN(0ll) / -3));
  SHOW_FLOAT(IN(1) ? 0.1f : 0.2f);
  float counter = IN(0.5f);
  counter++;
  counter *= 0.1;
  SHOW_FLOAT(counter);

  // Copies keep every bit of a NaN.
  static const union { uint32_t bits; float value; } quiet = {0xffc01234};
  union { float value; uint32_t bits; } narrow = {quiet.value};
  union { double value; uint64_t bits; } wide = {__builtin_nan("0x5678")};
  float constant = __builtin_nanf("0x99");
  SHOW(narrow.bits);
  SHOW(wide.bits);
  narrow.value = constant;
  SHOW(narrow.bits);
  static const uint64_t boxes[] = {0xfff8000000000042, 0x7ff0000100000001, 0xfff7fffffff7ffff, -1};
  for (int i = 0; i < COUNT(boxes); i++) {
    wide.bits = IN(boxes[i]);
    narrow.bits = wide.bits >> 32 & ~0x400000u;
    wide.value = second(0.5, wide.value);
    narrow.value = same(narrow.value);
    printf("%llx %x\n", 0ull + wide.bits, narrow.bits);
  }
  return 0;
}
