// Variable-length arrays, alloca, compound literals and alignment.
#include "freestanding.h"

static int trace(int rows, int columns, int grid[rows][columns]) {
  int sum = sizeof grid[0] / sizeof(int);
  for (int i = 0; i < rows; i++) sum += grid[i][i % columns];
  return sum;
}

static int nest(int depth) {
  int16_t own[depth + 1];
  own[depth] = depth;
  return depth == 0 ? 0 : nest(depth - 1) + own[depth];
}

void *alloca(size_t);

static _Alignas(4096) char page[3];
static _Alignas(256) int line;

int main(void) {
  int rows = IN(3), columns = IN(4), grid[rows][columns];
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++) grid[i][j] = i * 10 + j;
  int(*row)[columns] = grid;
  SHOW(trace(rows, columns, grid) + (*++row)[2] + (&grid[2] - row) + sizeof grid);
  SHOW(nest(20));

  // Together these are more than the stack holds.
  int total = 0;
  for (int i = 0; i < 200; i++) {
    char block[100000 + i];
    block[i] = 1;
    if (i % 2) continue;
    total += block[i];
  }
  SHOW(total);

  int *kept[4];
  for (int i = 0; i < 4; i++) *(kept[i] = i % 2 ? alloca(IN(4) + i) : __builtin_alloca(IN(4) + i)) = i + 1;
  SHOW(*kept[0] + *kept[3]);
  for (int i = 0; i < 3; i++) {
    int *literal = (int[4]){i, [2] = IN(5)};
    literal[3] += i;
    SHOW(literal[0] + literal[2] + literal[3]);
  }

  char before = 0;
  _Alignas(512) char aligned[2] = {before};
  SHOW((uintptr_t)aligned % 512 + (uintptr_t)page % 4096 + (uintptr_t)&line % 256);
  SHOW((uintptr_t)__builtin_alloca_with_align(8, 8192) % 1024);
  return 0;
}
