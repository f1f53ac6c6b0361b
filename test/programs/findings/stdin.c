#include <stdio.h>
#include <string.h>

int main(void) {
  char line[32], name[6];
  if (!fgets(line, sizeof line, stdin) || strncmp(line, "hi ", 3) != 0) return 1;
  strcpy(name, line + 3); // error out-of-bounds: strcpy writes 7 bytes to name, which has 6 bytes, when stdin = "hi aaaaaa"
  return puts(name) < 0;
}
