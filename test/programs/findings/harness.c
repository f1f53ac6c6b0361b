#include <klee/klee.h>

struct packet { int version; unsigned short length; };

int main(void) {
  struct packet p = {4, 0};
  klee_make_symbolic(&p.length, sizeof p.length, "length");
  int slot = klee_range(10, 20, "slot");
  klee_assume(p.length > 1000);
  klee_assert(p.version == 4 && slot >= 10 && slot < 20 && p.length != 7);
  klee_assert(p.length != slot * 100); // error assertion: Assertion p.length != slot * 100 fails, when length = 1100 and slot = 11
  return 0;
}
