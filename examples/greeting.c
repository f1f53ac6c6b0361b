/* Builds a greeting in a fixed buffer. Right-click and pick "Find Bugs". */
#include <stdio.h>

int greet(const char *name, int len) {
  char buf[16];

  if (len <= 0)
    return -1;
  if (name[0] == '#')
    return 0;
  for (int i = 0; i < len; i++)
    buf[i] = name[i];
  return printf("Hello, %.*s!\n", len, buf);
}
