/* Streams and descriptors on files that the program makes itself. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define SHOW(value) printf("%s = %ld\n", #value, (long)(value))
#define FAILS(value) (errno = 0, SHOW(value), puts(strerror(errno)))

static void dump(const char *path) {
  FILE *f = fopen(path, "rb");
  for (int c; (c = getc(f)) != EOF;) printf(c < ' ' ? "<%d>" : "%c", c);
  SHOW(feof(f));
  fclose(f);
}

static void streams(const char *path) {
  char text[16] = "";
  int number;
  fpos_t place;
  FILE *f = fopen(path, "w+");
  SHOW(fprintf(f, "%d apples\n", 12));
  fputs("pears\n", f);
  SHOW(fwrite("a\0b", 1, 3, f));
  SHOW(ftell(f));
  rewind(f);
  SHOW(fscanf(f, "%d %15s", &number, text));
  printf("%d %s\n", number, text);
  SHOW(getc(f));
  fgetpos(f, &place);
  SHOW(ungetc(getc(f), f));
  SHOW(ftell(f));
  SHOW(fseek(f, 2, SEEK_CUR));
  fputc('X', f);
  fsetpos(f, &place);
  puts(fgets(text, sizeof text, f));
  SHOW(fread(text, 2, 4, f));
  SHOW(feof(f));
  SHOW(fseek(f, 2, SEEK_END));
  SHOW(feof(f));
  fputc('!', f);
  FAILS(fseek(f, -1, SEEK_SET));
  SHOW(freopen(path, "a", f) == f);
  fputs("tail", f);
  SHOW(ftell(f));
  FAILS(getc(f));
  SHOW(ferror(f));
  clearerr(f);
  SHOW(ferror(f));
  SHOW(fclose(f));
  dump(path);
  f = fopen(path, "r");
  FAILS(fputc('x', f));
  fclose(f);
  FAILS(fopen(path, "wx"));
  FAILS(fopen(path, "q"));
  FAILS(fopen("", "r"));
}

static void lines(void) {
  FILE *f = tmpfile();
  char *line = NULL;
  size_t size = 0;
  fprintf(f, "one\n%200s\na:b", "long");
  rewind(f);
  SHOW(getline(&line, &size, f));
  SHOW(size);
  SHOW(getline(&line, &size, f));
  SHOW(size);
  SHOW(getdelim(&line, &size, ':', f));
  puts(line);
  SHOW(getline(&line, &size, f));
  SHOW(getline(&line, &size, f));
  free(line);
  fclose(f);
}

static void descriptors(const char *path) {
  char text[8] = "";
  struct stat status;
  int ends[2], fd = open(path, O_RDWR | O_TRUNC), copy = dup(fd);
  SHOW(write(fd, "abcdef", 6));
  SHOW(lseek(copy, -4, SEEK_CUR));
  SHOW(read(fd, text, 2));
  SHOW(pread(fd, text + 2, 2, 0));
  SHOW(pwrite(fd, "Z", 1, 5));
  SHOW(lseek(fd, 0, SEEK_CUR));
  puts(text);
  SHOW(ftruncate(fd, 7));
  SHOW(fstat(fd, &status));
  SHOW(status.st_size);
  char *mapped = mmap(NULL, 7, PROT_READ, MAP_PRIVATE, fd, 0);
  printf("%s %d\n", mapped, mapped[4000]);
  SHOW(munmap(mapped, 7));
  SHOW(fcntl(fd, F_GETFL) & O_ACCMODE);
  FAILS(isatty(fd));
  SHOW(close(fd));
  FAILS(close(fd));
  FAILS(read(fd, text, 1));
  FILE *f = fdopen(copy, "r");
  SHOW(getc(f));
  fclose(f);
  SHOW(stat(path, &status) == 0 && S_ISREG(status.st_mode));
  SHOW(stat("/", &status) == 0 && S_ISDIR(status.st_mode));

  SHOW(pipe(ends));
  dprintf(ends[1], "%x", 255);
  SHOW(read(ends[0], text, 7));
  FAILS(lseek(ends[0], 0, SEEK_SET));
  close(ends[1]);
  SHOW(read(ends[0], text, 7));
  SHOW(htonl(0x01020304) + ntohs(0x80ff));
}

int main(void) {
  char path[] = "/tmp/forklight-XXXXXX", *other;
  close(mkstemp(path));
  streams(path);
  lines();
  descriptors(path);
  asprintf(&other, "%s.moved", path);
  SHOW(rename(path, other));
  FAILS(access(path, F_OK));
  dump(other);
  SHOW(remove(other));
  FAILS(unlink(other));
  free(other);
  errx(3, "%s is gone", path);
}
