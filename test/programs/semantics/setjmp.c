#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf outer, inner;
static sigjmp_buf masked;

static void dive(int depth, jmp_buf target, int value) {
  char local[8];
  snprintf(local, sizeof local, "%d", depth);
  if (depth == 0) longjmp(target, value);
  dive(depth - 1, target, value);
  puts(local);
}

static int compare(const void *a, const void *b) {
  if (*(const int *)a == *(const int *)b) longjmp(inner, *(const int *)a);
  return *(const int *)a - *(const int *)b;
}

static int duplicate(int *values, size_t count) {
  switch (setjmp(inner)) {
  case 0: qsort(values, count, sizeof *values, compare); return 0;
  case 4: return 4;
  default: return -1;
  }
}

/* Together these arrays would overflow the stack, if a jump did not release them. */
static int retry(int size) {
  volatile int tries = 0;
  setjmp(inner);
  if (tries < 20) {
    char large[size];
    large[0] = 1;
    tries += large[0];
    longjmp(inner, 1);
  }
  return tries;
}

static int recurse(int depth, jmp_buf *above) {
  jmp_buf own;
  if (setjmp(own)) return depth;
  if (depth == 3) longjmp(*above, 1);
  return 10 * recurse(depth + 1, &own);
}

int main(void) {
  volatile int round = 0;
  switch (setjmp(outer)) {
  case 0: puts("first"); dive(3, outer, 0); break;
  case 1: puts("zero became one"); round++; dive(2, outer, 7); break;
  case 7: printf("seven, round %d\n", round);
  }
  if (!sigsetjmp(masked, 1)) siglongjmp(masked, 2);
  if (!_setjmp(outer)) _longjmp(outer, 3);
  int values[] = {4, 1, 4};
  printf("%d", duplicate(values, 3));
  printf(" %d", retry(1 << 20));
  printf(" %d\n", recurse(0, NULL));
  return round;
}
