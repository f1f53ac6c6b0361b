// The order of constructors, exit handlers and destructors.
#include <stdio.h>
#include <stdlib.h>

static void last(void) { puts("registered while exiting"); }
static void first(void) { puts("first handler"); }
static void second(void) { puts("second handler"); atexit(last); }
__attribute__((constructor)) static void plain(void) { puts("constructor"); atexit(first); }
__attribute__((constructor(200))) static void late(void) { puts("constructor 200"); }
__attribute__((constructor(101))) static void early(void) { puts("constructor 101"); }
__attribute__((destructor(101))) static void final(void) { puts("destructor 101"); }
__attribute__((destructor)) static void finish(void) { puts("destructor"); }

static _Noreturn void leave(int depth) { depth ? leave(depth - 1) : exit(7); }

int main(void) {
  atexit(second);
  leave(3);
}
