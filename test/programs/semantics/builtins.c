#include "freestanding.h"

#define OVERFLOW(name, T, a, b) { T r; int flag = __builtin_##name##_overflow(IN(a), IN(b), &r); printf(#name " " #T " %d %lld\n", flag, (long long)r); }
#define CLASSES(x) printf("%d %d %d %d %d %d\n", !!__builtin_isnan(x), __builtin_isinf_sign(x), !!__builtin_isfinite(x), \
                          !!__builtin_isnormal(x), !!__builtin_signbit(x), __builtin_fpclassify(0, 1, 2, 3, 4, x))

int main(void) {
  OVERFLOW(add, int32_t, INT32_MAX, 1)
  OVERFLOW(add, uint8_t, 200, -100)
  OVERFLOW(sub, uint32_t, 1u, 2u)
  OVERFLOW(sub, int64_t, INT64_MIN, 1ull)
  OVERFLOW(mul, int64_t, 1ll << 32, -(1ll << 31))
  OVERFLOW(mul, uint64_t, 1ull << 32, 1ull << 32)
  OVERFLOW(mul, int16_t, -256, 129u)
  unsigned carry;
  SHOW(__builtin_addc(IN(~0u), 0, 1, &carry));
  SHOW(carry);
  static const uint64_t words[] = {1, 0x80000000, 0x00f0000000000100, -1};
  for (int i = 0; i < COUNT(words); i++) {
    unsigned long long w = IN(words[i]);
    printf("%d %d %d %d %d %d ", __builtin_clz(w), __builtin_ctz(w), __builtin_popcount(w), __builtin_ffs(w), __builtin_clrsb(w), __builtin_parity(w));
    printf("%d %d %d %d ", __builtin_clzll(w), __builtin_ctzll(w), __builtin_popcountll(w), __builtin_clzs(w | 1));
    printf("%x %x %llx %x ", __builtin_bswap16(w), __builtin_bswap32(w), 0ull + __builtin_bswap64(w), __builtin_bitreverse32(w));
    printf("%x %x %llx\n", __builtin_rotateleft8(w, 11), __builtin_rotateright32(w, i), 0ull + __builtin_rotateleft64(w, IN(63)));
  }
  static const double reals[] = {-0.0, 1e-310, 1e-40, -3, -__builtin_inf(), __builtin_nan("")};
  for (int i = 0; i < COUNT(reals); i++) {
    double x = IN(reals[i]);
    CLASSES(x);
    CLASSES((float)x);
  }
  SHOW(__builtin_abs(IN(-4)) + __builtin_llabs(IN(-5ll)));
  SHOW_FLOAT(__builtin_copysign(__builtin_fabs(IN(-2.0)), -0.0) + __builtin_powi(IN(2.0), -2));
  int n = IN(3);
  char buffer[10] = "abc", *unknown = buffer + n;
  if (__builtin_expect(n == 3, 0) && !__builtin_unpredictable(n == 4)) SHOW(__builtin_constant_p(n));
  SHOW(__builtin_object_size(buffer + 2, 0));
  SHOW(__builtin_object_size(unknown, 0) >= 7 && __builtin_object_size(unknown, 2) <= 7);
  __builtin_assume(n > 0);
  __builtin_prefetch(buffer);
  __builtin_memcpy_inline(buffer + 4, &buffer[0], 4);
  __builtin___memcpy_chk(buffer, "xy", n, __builtin_object_size(unknown, 0));
  printf("%s %s\n", buffer, (char *)__builtin_assume_aligned(buffer + 4, 1));
  _Alignas(8) char block[16];
  SHOW((char *)__builtin_align_up(block + n, 8) - (char *)__builtin_align_down(block + n, 8));
  __asm__ volatile("" ::: "memory");
  __asm__ volatile("" : "+r"(n));
  SHOW(n);
  if (n != 3) __builtin_unreachable();
  return 0;
}
