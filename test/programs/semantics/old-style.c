// Definitions and calls with no prototype.
#include "freestanding.h"

double scale();
int later();

static narrow(c, s) signed char c; unsigned short s; { return c + s; }
static int unfinished(n) { if (n) return n; }
struct Pair { int a, b; };

int main() {
  int (*unknown)() = narrow;
  struct Pair pair = {3, 4};
  SHOW(narrow(IN(-3), 65535) + unknown(1, 2));
  SHOW_FLOAT(scale(1.5f, IN(3)));
  SHOW(later(pair, "xyz") + undeclared(IN(2)));
  unfinished(0);
  return 0;
}

double scale(x, n) float x; { return x * n; }
int later(pair, text) struct Pair pair; char *text; { return pair.b + text[1]; }
int undeclared(n) { return n * 1000; }
