// Each way to read the standard input, with the state that it leaves.
#include <stdio.h>

#define READ(call) { int result = call; printf("%s = %d, at end %d\n", #call, result, feof(stdin) != 0); }

int main(void) {
  char line[16] = "", word[8] = "", block[9] = "";
  int first = getchar(), a = 0, b = 0;
  double real = 0;
  READ(ungetc((char)first, stdin))
  READ(getc(stdin))
  READ(fgets(line, 1, stdin) != NULL)
  for (int i = 0; i < 3; i++) {
    READ(fgets(line, sizeof line, stdin) != NULL)
    puts(line);
  }
  READ(scanf("%d %i,%lf", &a, &b, &real))
  READ(fscanf(stdin, "%7s", word))
  printf("%d %d %g %s\n", a, b, real, word);
  READ(fread(block, 0, 2, stdin))
  READ(fread(block, 4, 2, stdin))
  READ(fread(block, 1, 8, stdin))
  READ(ungetc('u', stdin))
  READ(fgetc(stdin))
  READ(fgetc(stdin))
  clearerr(stdin);
  READ(ferror(stdin))
  return 0;
}
