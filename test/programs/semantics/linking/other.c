#include "shared.h"

static int secret = 2;
static int helper(void) { return 20; }
int setting = 100, table[4] = {1, 2, 3, 4}, original = 7;
extern int other_name __attribute__((alias("original")));
int hook(void) { return 1000; }
struct Point { double x, y; } corner = {1, 2};
int reveal(void) { return secret + helper() + corner.y; }
int through_alias(void) __attribute__((alias("helper")));
int renamed(void) __asm__("odd.name");
int renamed(void) { return 3; }
extern int shared(int);
int (*address_of_shared(void))(int) { return shared; }
