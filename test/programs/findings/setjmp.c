#include <setjmp.h>

static jmp_buf target;
static int *kept;

static void arm(void) { setjmp(target); }

static void fail(int code) {
  int local = code;
  kept = &local;
  longjmp(target, code);
}

void late(void) {
  arm();
  longjmp(target, 1); // error use-after-return: Jumps to the setjmp at line 6, whose function has returned
}

void never_armed(void) {
  longjmp(target, 1); // hint invalid-call: Jumps through a buffer that no setjmp has set
}

int unwound(void) {
  if (!setjmp(target)) fail(2);
  return *kept; // error use-after-return: Reads *kept, but kept points to local, whose function has returned
}

int after_fork(int code) {
  volatile int divisor = 1;
  switch (setjmp(target)) {
  case 0: if (code > 5) divisor = 0; fail(code);
  case 7: return 10 / divisor; // warning division-by-zero: Divides by divisor, which is 0, when code = 7
  default: return 0;
  }
}

int array_after_jump(void) {
  volatile int length = 2;
  if (!setjmp(target)) {
    int array[length];
    kept = array;
    longjmp(target, 1);
  }
  return kept[0]; // error use-after-scope: Reads kept[0], but kept points to array, whose scope has ended
}

int array_after_block(void) {
  volatile int length = 2;
  {
    int array[length];
    kept = array;
  }
  return kept[1]; // error use-after-scope: Reads kept[1], but kept points to array, whose scope has ended
}
