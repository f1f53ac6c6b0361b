// Nothing runs after a call to exit, also where there is no handler.
#include "freestanding.h"

_Noreturn void exit(int);

int main(void) {
  printf("before\n");
  if (IN(1)) exit(IN(3));
  printf("after\n");
  return 0;
}
