#include <assert.h>
#include <stdlib.h>

int mean(int total, unsigned char count) {
  return total / count; // warning division-by-zero: Divides by count, which is 0, when count = 0
}

int share(int total, int parts) {
  if (parts == 0) return 0;
  return total / parts; // warning signed-overflow: total / parts overflows int, as -2147483648 / (-1), when total = -2147483648 and parts = -1
}

int scale(int x) {
  if (x < 0 || x > 3000000) return 0;
  return x * 1000; // warning signed-overflow: x * 1000 overflows int, as 2147484 * 1000, when x = 2147484
}

int add(int a, int b) {
  return a + b; // hint signed-overflow: a + b overflows int, as 1 + 2147483647, when a = 1 and b = 2147483647
}

unsigned mask(unsigned bits) {
  if (bits > 32) return 0;
  return (1u << bits) - 1; // warning invalid-shift: Shifts 1 by 32, but it has 32 bits, when bits = 32
}

int flag(unsigned bit) {
  if (bit > 31) return 0;
  return 1 << bit; // warning invalid-shift: 1 << 31 does not fit in a signed 32-bit integer, when bit = 31
}

int folded(void) {
  return 1 / 0; // error division-by-zero: Divides by zero
}

int halve(int n) {
  assert(n >= 0);
  int half = n / 2;
  assert(half * 2 == n); // warning assertion: Assertion half * 2 == n fails, when n = 1
  return half;
}

/* The inputs that pass the first check go on to the second. */
int both(int a, int b) {
  int first = 100 / a; // warning division-by-zero: Divides by a, which is 0, when a = 0
  return first % (b & 3); // warning division-by-zero: Divides by b & 3, which is 0, when b = 0
}

int bucket(double level) {
  int counts[4] = {0};
  if (level < 0 || !(level <= 4)) return 0;
  return counts[(int)level]; // warning out-of-bounds: Reads counts[4], but counts has 4 elements, when level = 4.0
}

void give_up(unsigned short code) {
  if (code == 503) abort(); // warning abort: Aborts, when code = 503
}

int sized(int n) {
  if (n < 0 || n > 8) return 0;
  char row[n]; // warning invalid-array-length: Declares an array whose length is not positive, when n = 0
  return sizeof row;
}

static int one(void) { return 1; }

int dispatch(unsigned op) {
  int (*const handlers[2])(void) = {one, NULL};
  return op < 2 ? handlers[op]() : 0; // warning invalid-call: Calls handlers[op], which is NULL, when op = 1
}
