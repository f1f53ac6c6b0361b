#include <stdio.h>

int main(int argc, char **argv) {
  FILE *f = argc == 2 ? fopen(argv[1], "r") : NULL;
  if (!f) return 1;
  int divisor = getc(f) - '0';
  fclose(f);
  return 100 / divisor; // error division-by-zero: Divides by divisor, which is 0, when argv[1] = "a" and the file "a" holds "0"
}
