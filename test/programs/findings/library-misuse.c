#include <stdio.h>
#include <string.h>
#include <wchar.h>

struct pair { int a[3], b; } pair;

void shift_down(unsigned by) {
  char text[8] = "abcdefg";
  if (by <= 4) memcpy(text, text + by, 4); // warning overlapping-copy: memcpy copies 4 bytes from offset 1 to offset 0 of text, and the two ranges overlap, when by = 1
}

void drop_first(void) {
  char text[8] = "abc";
  strcpy(text, text + 1); // error overlapping-copy: strcpy copies 3 bytes from offset 1 to offset 0 of text, and the two ranges overlap
}

void doubled(void) {
  char text[8] = "abc";
  strcat(text, text); // error overlapping-copy: strcat copies 4 bytes from offset 0 to offset 3 of text, and the two ranges overlap
}

void apart(struct pair *p) {
  char text[8] = "abc";
  *p = *p;
  memmove(text, text + 1, 3);
  strncpy(text + 2, text, 2);
  strcpy(text + 5, text + 2);
}

void too_few(void) { printf("%d %s", 1); } // error format-mismatch: %s in the format of printf has no argument
void too_wide(long n) { printf("%d", n); } // error format-mismatch: %d in the format of printf takes a 32-bit integer, but n is a 64-bit integer
void not_float(int n) { printf("%.1f", n); } // error format-mismatch: %.1f in the format of printf takes a double, but n is a 32-bit integer
void not_pointer(int n) { sscanf("1", "%d", n); } // error format-mismatch: %d in the format of sscanf takes a pointer, but n is a 32-bit integer
void not_double(void) { double d; sscanf("1", "%f", &d); } // error format-mismatch: %f in the format of sscanf stores a float, but &d points to double

void matching(char c, size_t n) {
  unsigned char bytes[4];
  printf("%c %hhx %zu %lx %p %*d %Lf", c, c, n, &c, &c, 2, 1u, 1.0L, "surplus");
  sscanf("1 2", "%d %u", (int *)bytes, &pair.b);
}

int halved(int n) {
  double big = 1;
  if (n < 0) big = 1e10;
  return big / 2; // warning float-conversion: Converts big / 2.0 to int, which cannot hold 5000000000.0, when n = -1
}

unsigned char in_range(void) { double d = -0.5, e = 255.9; return (unsigned char)d + (unsigned char)e; }

void constant_index(void) { pair.a[3] = 1; } // error out-of-bounds: Writes ___ inside pair
int *just_past(void) { return &pair.a[3]; }

void counts_bytes(void) {
  wchar_t name[4];
  wcsncpy(name, L"ab", sizeof name); // error out-of-bounds: wcsncpy writes 64 bytes to name, which has 16 bytes
}
