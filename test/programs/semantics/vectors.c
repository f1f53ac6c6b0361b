#include "freestanding.h"

typedef int32_t Ints __attribute__((vector_size(16)));
typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef int16_t Shorts __attribute__((vector_size(8)));
typedef float Floats __attribute__((vector_size(16)));
typedef float Point __attribute__((ext_vector_type(3)));
typedef int64_t Longs __attribute__((vector_size(32)));

#define SHOW_LANES(v) { __auto_type lanes = v; printf("%s = %g %g %g %g\n", #v, 0. + lanes[0], 0. + lanes[1], 0. + lanes[2], 0. + lanes[3]); }

static Ints preset = {1, -2, 3, -4};
static Floats blend(Floats a, Shorts b) { return a * __builtin_convertvector(b, Floats); }
static Longs widen(Ints a) { return __builtin_convertvector(a, Longs) * 3; }

int main(void) {
  Ints a = {IN(10), 20, -30, 40};
  SHOW_LANES(a + preset * 2);
  SHOW_LANES(a / preset % 7);
  SHOW_LANES((a >> 1 ^ ~preset) & 0xff);
  SHOW_LANES(a > preset);
  SHOW_LANES(-a);
  SHOW_LANES((Bytes)a + 250);
  SHOW_LANES(__builtin_shufflevector(a, preset, 7, 0, 5, 2));
  SHOW_LANES(widen(a));
  Floats f = blend((Floats){0.5, 1.5, -2, 0.1}, (Shorts){1, 2, IN(3), 4});
  SHOW_LANES(f);
  SHOW_LANES(-f < 0);
  SHOW_LANES((Ints)f);
  SHOW_LANES(__builtin_convertvector(f, Ints));
  SHOW_LANES(__builtin_elementwise_max(a, preset));
  SHOW_LANES(__builtin_elementwise_abs(f));
  SHOW_LANES(__builtin_elementwise_ceil(f));
  SHOW(__builtin_reduce_min(a) + __builtin_reduce_xor(a));
  SHOW_FLOAT(__builtin_reduce_max(f));
  a[IN(2)] = a[IN(1)] + 1;
  SHOW_LANES(a);
  SHOW(((int64_t)(Shorts){1, 2, 3, IN(-4)}));
  Point p = {1, 2, 3}, q;
  q.zyx = p * 2;
  q.xy += p.zz;
  printf("%g %g %g\n", q.x, q.y, q.z);
  return 0;
}
