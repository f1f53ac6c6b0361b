// A struct or union for each class of argument in the ABIs, with a way to make one and to sum it.
static int anchor[4] = {10, 20, 30, 40};

#define SHAPES(X) \
  X(Tiny, (struct { int8_t a; }), ({n}), s.a) \
  X(Three, (struct { int8_t a[3]; }), ({{n, 2, 3}}), s.a[0] + s.a[2]) \
  X(Padded, (struct { int8_t a; int32_t b; }), ({n, 70000}), s.a + s.b) \
  X(Twelve, (struct { int32_t a[3]; }), ({{n, 2, 3}}), s.a[0] + s.a[2]) \
  X(Longs, (struct { int64_t a; int64_t b; }), ({n, -5}), s.a * s.b) \
  X(Real, (struct { float a; }), ({n}), s.a) \
  X(Floats, (struct { float a[3]; }), ({{n, 0.5, 0.25}}), s.a[0] + s.a[1] + s.a[2]) \
  X(Doubles, (struct { double a[2]; }), ({{n, 0.5}}), s.a[0] - s.a[1]) \
  X(Quad, (struct { double a[4]; }), ({{n, 1, 2, 3.5}}), s.a[0] + s.a[3]) \
  X(Mixed, (struct { double a; int16_t b; }), ({0.5, n}), s.a + s.b) \
  X(Shared, (struct { float a; int32_t b; double c; }), ({1.5, n, 4}), s.a + s.b + s.c) \
  X(Slice, (struct { int *a; int32_t b; }), ({anchor + 1, n}), s.a[1] + s.b) \
  X(Pointers, (struct { int *a[2]; }), ({{anchor, anchor + n % 4}}), *s.a[0] + *s.a[1]) \
  X(Large, (struct { int64_t a[9]; int *b; }), ({{n, [8] = 4}, anchor}), s.a[0] + s.a[8] + s.b[3]) \
  X(Extended, (struct { long double a; }), ({n}), s.a) \
  X(Aligned, (struct { _Alignas(16) int64_t a; int64_t b; }), ({n, 9}), s.a + s.b) \
  X(Spread, (struct { _Alignas(32) int32_t a; int32_t b[9]; }), ({n, {[8] = 6}}), s.a + s.b[8]) \
  X(Packed, (struct __attribute__((packed)) { int8_t a; int64_t b; }), ({3, n}), s.a + s.b) \
  X(Number, (union { double a; int32_t b; }), ({.b = n}), s.b) \
  X(Reals, (union { double a; float b[2]; }), ({.b = {n, 2}}), s.b[0] * s.b[1]) \
  X(Link, (union { int64_t a; int *b; }), ({.b = anchor + n % 4}), *s.b)

#define BARE(...) __VA_ARGS__
#define DEFINE(Name, Type, initializer, total) \
  typedef BARE Type Name; \
  static Name make##Name(int n) { Name s = BARE initializer; return s; } \
  static double sum##Name(Name s) { return total; }
SHAPES(DEFINE)
