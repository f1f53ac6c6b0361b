#include <string.h>

int main(int argc, char **argv) {
  if (argc < 2 || strcmp(argv[1], "-o") != 0) return 0;
  return strlen(argv[2]) > 3; // error null-dereference: Passes argv[2] to strlen, but it is NULL, when argv[1] = "-o"
}
