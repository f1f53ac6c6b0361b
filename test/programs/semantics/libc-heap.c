// Allocation, sorting and searching.
#include "opaque.h"
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Record { int key; const char *name; char tail[3]; };
struct Packet { int count; short items[]; };
struct Legacy { int count; char text[1]; };

static int byKey(const void *a, const void *b) { return ((const struct Record *)a)->key - ((const struct Record *)b)->key; }

int main(void) {
  int *numbers = calloc(IN(3), sizeof *numbers), **holder = malloc(sizeof *holder);
  numbers[1] = 5;
  *holder = numbers = realloc(numbers, IN(400) * sizeof *numbers);
  numbers[399] = 6;
  holder = reallocarray(holder, 50, sizeof *holder);
  SHOW((*holder)[0] + (*holder)[1] + (*holder)[399]);
  numbers = realloc(numbers, 8);
  SHOW(numbers[1]);
  errno = 0;
  SHOW(!calloc(SIZE_MAX / 2, IN(4)) + !malloc(IN(SIZE_MAX)) + !realloc(numbers, SIZE_MAX - 9));
  SHOW(!reallocarray(numbers, SIZE_MAX / 2 + 1, 2));
  SHOW(errno == ENOMEM && numbers[1] == 5);
  free(numbers);
  free(holder);
  free(NULL);
  free(malloc(0));
  void *aligned = aligned_alloc(256, 256), *other = NULL, *plain = realloc(NULL, 1);
  SHOW(posix_memalign(&other, 3, 8) == EINVAL && !other);
  SHOW(posix_memalign(&other, 64, SIZE_MAX / 2) == ENOMEM && !other);
  SHOW(posix_memalign(&other, 4096, 10));
  SHOW((uintptr_t)aligned % 256 + (uintptr_t)other % 4096 + (uintptr_t)plain % 16);
  free(aligned);
  free(other);
  free(plain);

  struct Packet *packet = malloc(sizeof *packet + IN(5) * sizeof(short));
  struct Legacy *legacy = malloc(sizeof *legacy + 5);
  for (int i = 0; i < 5; i++) legacy->text[i] = packet->items[i] = i * i;
  SHOW(packet->items[IN(4)] + legacy->text[3]);
  free(packet);
  free(legacy);

  struct Record records[] = {{5, "five"}, {IN(-1), "minus"}, {9, "nine"}, {IN(3), "three"}, {0, "zero"}, {7, "seven"}};
  qsort(records, 0, sizeof *records, byKey);
  qsort(records, COUNT(records), sizeof *records, byKey);
  for (int key = -2; key < 11; key++) {
    struct Record *found = bsearch(&(struct Record){key}, records, COUNT(records), sizeof *records, byKey);
    if (found) printf("%d %s\n", (int)(found - records), found->name);
  }
  char words[][5] = {"pear", "fig", "date", "kiwi"};
  qsort(words, COUNT(words), sizeof *words, (int (*)(const void *, const void *))strcmp);
  for (int i = 0; i < COUNT(words); i++) puts(words[i]);
  return 0;
}
