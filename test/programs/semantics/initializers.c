// Static data, with constant expressions and addresses.
#include "freestanding.h"

struct Node { struct Node *next; int value; const char *name; };
extern struct Node second;
struct Node first = {&second, 1, "first" + 2}, second = {&first, 2, __FILE__};
static int sparse[1000] = {[3] = 3, [500 ... 502] = 5}, grid[3][4] = {{1}, [2] = {[3] = 9}};
static int *inside = &grid[2][3], *end = sparse + 1000, *literal = (int[]){7, 8};
static uintptr_t address = (uintptr_t)&sparse[3] + 4;
static char *bytes = (char *)&first + offsetof(struct Node, value);
static union { char small; int64_t large; double real; } unions[] = {{1}, {.real = 2}, {.large = -1}};
static struct Flexible { int16_t count; int32_t items[]; } flexible = {3, {4, 5, 6}};
static const struct { char a; struct { double b; char c[3]; } inner[2]; } nested = {'a', {[1] = {2.5, "hi"}}};
static const char escapes[] = "\"\\\n\377; /* , */ !dbg\0z", exact[2] = "ab";
static const uint16_t utf16[] = u"h\u00e9\U0001F600";
static const float reals[] = {0.1f, 1e-45f, -0.0f, 3.4028235e38f};
static _Bool truth = &first != 0;
static _Thread_local int own = 5, *nothing;
int tentative, tentative, größe = 3, global, constant = 2;
static int counter(void) { static int count = 10; return count++; }

int main(void) {
  printf("%d %s\n", first.next->next->next->value, first.name);
  SHOW(sparse[IN(501)] + sparse[999] + *inside + (end - sparse) + literal[1]);
  SHOW(((int *)address)[-1] + *(int *)bytes);
  SHOW(unions[0].small + unions[1].real + unions[2].large);
  for (int i = 0; i < flexible.count; i++) SHOW(flexible.items[IN(i)]);
  printf("%g %s\n", nested.inner[1].b + nested.inner[0].b, nested.inner[1].c);
  for (int i = 0; i < COUNT(escapes); i++) printf("%02x", (uint8_t)escapes[i]);
  SHOW(exact[1] + utf16[1] + utf16[IN(3)]);
  for (int i = 0; i < COUNT(reals); i++) SHOW_FLOAT(reals[IN(i)]);
  int *mine = &own;
  *mine += 2;
  SHOW(own + !nothing + truth + tentative + größe + global + constant);
  counter();
  SHOW(counter());
  SHOW((char *)&grid[2][1] - (char *)&grid[1] + (&sparse[1] < &sparse[2]) + ((uintptr_t)&first.value & 3));
  SHOW((size_t) & ((struct Node *)0)->name == offsetof(struct Node, name));
  struct Node local[20] = {[1] = {&second, 4}, [19].value = IN(6)};
  SHOW(local[1].next->value + local[19].value + local[7].value);
  return 0;
}
