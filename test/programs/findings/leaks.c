#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct node { struct node *next, *previous; char *name; };
static char *cache;

int early_return(int n) {
  char *buffer = malloc(8); // warning memory-leak: Leaks the 8 bytes that malloc allocates for buffer, when n = 4
  if (n > 3) return -1;
  free(buffer);
  return 0;
}

void overwritten(void) {
  cache = strdup("old"); // error memory-leak: Leaks the 4 bytes that strdup allocates for cache
  cache = strdup("new");
}

void only_the_owner_is_reported(void) {
  char *name = strdup("inner");
  struct node *owner = calloc(1, sizeof *owner); // error memory-leak: Leaks the 24 bytes that calloc allocates for owner
  owner->name = name;
}

void cycle(void) {
  struct node *first = calloc(1, sizeof *first); // error memory-leak: Leaks the 24 bytes that calloc allocates for first
  first->next = calloc(1, sizeof *first);
  first->next->previous = first;
}

void member_of_freed(void) {
  struct node *node = malloc(sizeof *node);
  node->name = malloc(1); // error memory-leak: Leaks the 1 byte that malloc allocates for node->name
  free(node);
}

char *returned(void) { return (char *)malloc(8) + 4; }
struct node returned_in_struct(void) { return (struct node){.name = malloc(1)}; }
void stored_in_parameter(struct node *node) { node->name = malloc(1); }
void stored_anywhere(unsigned index) { static char *slots[4]; slots[index % 4] = malloc(1); }
void held_at_exit(void) { char *held = malloc(1), *many[2] = {malloc(2)}; exit(held == many[0]); }

void cut_into_bytes(void) {
  static unsigned char bytes[1 + sizeof(char *)];
  char *block = malloc(1);
  for (size_t i = 0; i < sizeof block; i++) bytes[1 + i] = ((unsigned char *)&block)[i];
}

uintptr_t scrambled(void) { return (uintptr_t)malloc(1) ^ 0x5a5a5a5a; }
uint64_t tagged(void) { return (uintptr_t)malloc(1) | 0xfffcull << 48; }
