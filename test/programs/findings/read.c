#include <unistd.h>

int main(void) {
  unsigned char header[3];
  if (read(0, header, sizeof header) != sizeof header || header[0] != 'P') return 1;
  return header[1] / (header[2] - '!'); // error division-by-zero: Divides by header[2] - 33, which is 0, when stdin = "Pa!"
}
