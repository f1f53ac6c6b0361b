// Several files, with private, weak and aliased names.
#include "shared.h"

static int secret = 1;
static int helper(void) { return 10; }
__attribute__((weak)) int setting = 1, fallback = 2;
__attribute__((weak)) int hook(void) { return 1; }
__attribute__((weak)) int absent(void);
extern int missing __attribute__((weak)), table[], other_name;
int renamed(void) __asm__("odd.name"), through_alias(void);
struct Point { char unrelated; };

int main(void) {
  table[3]++;
  SHOW(secret + helper() + reveal() + setting + fallback + hook());
  SHOW((absent ? absent() : -1) + (&missing == 0));
  SHOW(table[3] + other_name + renamed() + through_alias() + shared(2));
  SHOW(address_of_shared() == shared);
  return reveal();
}
