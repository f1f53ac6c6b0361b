// Pointers as integers and as bytes, and the idioms that walk to the edges of arrays.
#include "freestanding.h"

struct Link { uintptr_t both; int value; };
struct Outer { int before; struct Inner { int value; } inner; int last[1]; };
static int numbers[8] = {1, 2, 3, 4, 5, 6, 7, 8};

static void swapBytes(void *a, void *b, int size) {
  for (unsigned char *x = a, *y = b; size--; x++, y++) *x ^= *y, *y ^= *x, *x ^= *y;
}

int main(void) {
  int local = 40, *p = &local, *q = numbers + 2;
  swapBytes(&p, &q, sizeof p);
  SHOW(p[1] + *q + (p == numbers + 2) + (p - numbers));
  uintptr_t tagged = (uintptr_t)&numbers[IN(4)] | 1;
  SHOW(*(int *)(tagged & ~(uintptr_t)3) + (tagged & 3));
  uint64_t wide = (uintptr_t)&local;
  uint32_t halves[2] = {wide, wide >> 32};
  SHOW(*(int *)(uintptr_t)((uint64_t)halves[1] << 32 | halves[0]));
  SHOW(*(int *)(uintptr_t)wide);

  struct Link links[3], other = {0, 9};
  links[0] = (struct Link){(uintptr_t)&other, 1};
  other.both = (uintptr_t)&links[0] ^ (uintptr_t)&links[2];
  links[2] = (struct Link){(uintptr_t)&other, 3};
  for (struct Link *from = 0, *at = links, *next; at; from = at, at = next) {
    SHOW(at->value);
    next = (struct Link *)(at->both ^ (uintptr_t)from);
  }

  // An integer may go from one object to another, where a pointer may not.
  uintptr_t distance = (uintptr_t)&local - (uintptr_t)numbers;
  SHOW((uintptr_t)numbers + distance == (uintptr_t)&local);

  char buffer[64] = {0}, *aligned = (char *)(((uintptr_t)buffer + 15) / 16 * 16);
  aligned[31] = 1;
  SHOW(aligned >= buffer && aligned < buffer + 16);
  struct Outer outer = {5, {6}, {7}};
  SHOW(((struct Outer *)((char *)&outer.inner - offsetof(struct Outer, inner)))->before);
  int sum = 0, grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
  for (int *at = &numbers[IN(8)]; at != numbers;) sum = sum * 2 + *--at;
  for (int *at = &grid[1][0]; at < &grid[1][IN(3)]; at++) sum += *at;
  SHOW(sum + IN(2)[numbers] + (numbers + 7)[IN(-3)] + (&outer.last[1] - outer.last) + (&grid[IN(2)] - grid));
  struct __attribute__((packed)) { char pad[253]; int *pointer; double real; } straddling = {{0}, &local, 2.5};
  SHOW(*straddling.pointer * straddling.real);
  void *sentinel = (void *)-1;
  SHOW((sentinel != &local) + (sentinel > (void *)&local) + (intptr_t)sentinel);
  return 0;
}
