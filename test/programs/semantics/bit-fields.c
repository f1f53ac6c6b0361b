#include "freestanding.h"

struct Flags { unsigned a : 1; signed b : 3; unsigned c : 12; signed d : 17; _Bool e : 1; unsigned : 0; unsigned f : 7; };
struct __attribute__((packed)) Packed { uint8_t tag; uint64_t low : 37; int64_t high : 59; uint64_t last : 8; };
struct Three { uint32_t value : 24; };

static struct Flags preset = {1, -4, 4095, -65536, 1, 99};
static struct Packed bump(struct Packed p) { p.low++, p.high -= 3; return p; }
static int sum(struct Flags f) { return f.a + f.b + f.c + f.d + f.e + f.f; }

int main(void) {
  struct Flags partial;
  partial.b = IN(-3);
  partial.d = IN(70);
  if (partial.b < 0) SHOW(partial.b * partial.d);
  partial.d += 5;
  partial.c = 0;
  partial.c--;
  SHOW(partial.d + partial.c);
  SHOW(sum(preset));
  SHOW(preset.c = IN(0x12345));
  struct Packed p = bump((struct Packed){7, IN(0x1fffffffff), IN(-0x123456789abcdell), 200});
  printf("%d %lld %lld %d\n", p.tag, (long long)p.low, (long long)p.high, (int)p.last);
  struct Three threes[3] = {{1}, {0xffffff}, {3}};
  threes[IN(1)].value += 2;
  SHOW(threes[0].value + threes[1].value + threes[2].value);
  return 0;
}
