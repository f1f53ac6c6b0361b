// Switches, jumps, function pointers and cleanups.
#include "freestanding.h"

static int classify(int64_t n) {
  int score = 0;
  switch (n) {
  case INT64_MIN: score += 1;
  default: score += 2;
  case 1ll << 53: score += 4; break;
  case -1: case 0: return 8;
  case 10 ... 20: return 16;
  case 1000 ... 100000: return 32;
  }
  return score;
}

static void duff(char *to, const char *from, int count) {
  int rounds = (count + 2) / 3;
  switch (count % 3) {
  case 0: do { *to++ = *from++;
  case 2: *to++ = *from++;
  case 1: *to++ = *from++;
    } while (--rounds);
  }
}

static int interpret(const char *code) {
  static void *const labels[] = {&&stop, &&increment, &&twice};
  static const int distances[] = {0, &&negate - &&stop};
  int value = 0;
  goto *labels[IN(*code++)];
increment: value++; goto *labels[*code++];
twice: value *= 2; goto *(&&stop + distances[*code++]);
negate: value = -value;
stop: return value;
}

static int add(int a, int b) { return a + b; }
static int multiply(int a, int b) { return a * b; }
static int (*pick(int which))(int, int) { return which ? multiply : add; }
static void announce(int *value) { printf("leaving %d\n", *value); }

static int scopes(int n) {
  __attribute__((cleanup(announce))) int outer = 100;
  for (int i = 0; i < 5; i++) {
    __attribute__((cleanup(announce))) int inner = i;
    if (i == 0) continue;
    if (i == n) goto out;
    if (i == 2) return outer++;
  }
out:
  return -1;
}

int main(void) {
  static const int64_t cases[] = {INT64_MIN, 1ll << 53, -1, 15, 21, 5000};
  for (int i = 0; i < COUNT(cases); i++) SHOW(classify(IN(cases[i])));
  char text[9] = "";
  duff(text, "abcdefgh", IN(7));
  printf("%s\n", text);
  SHOW(interpret("\1\1\2\1") * 100 + interpret("\1\2\0"));
  int (*const table[])(int, int) = {add, multiply, 0};
  int (*print)(const char *, ...) = printf;
  print("%d %d %d\n", table[IN(1)](3, 4), (**pick(IN(0)))(3, 4), table[IN(0)] == add && !table[IN(2)]);
  SHOW(((int (*)(int, int))IN((uintptr_t)add))(1, 2));
  SHOW(scopes(1) + scopes(IN(4)));
  int n = 0;
  goto inside;
  while (n < 10) {
    int step;
    n += 3;
  inside:
    step = 1;
    n += step;
  }
  SHOW(n + (IN(0) ?: 7) + (IN(1) && (n = 0, IN(2))) + _Generic(1.f, float: 100, default: 0));
  return 0;
}
