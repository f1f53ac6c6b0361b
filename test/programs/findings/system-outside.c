#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

int absent_variable(void) {
  return *getenv("HOME"); // warning null-dereference: Reads *getenv("HOME"), but getenv("HOME") is NULL, when getenv("HOME") = NULL
}

int variable_value(void) {
  const char *level = getenv("LEVEL");
  return level && *level ? 100 / (*level - '0') : 0; // warning division-by-zero: Divides by *level - 48, which is 0, when getenv("LEVEL") = "0"
}

int missing_file(void) {
  return fclose(fopen("settings", "r")); // warning null-dereference: Passes fopen("settings", "r") to fclose, but it is NULL, when the file "settings" does not exist
}

int unwritable_file(void) {
  return fputs("text", fopen("log", "w")); // warning null-dereference: Passes fopen("log", "w") to fputs, but it is NULL, when the file cannot be created
}

int file_contents(void) {
  FILE *f = fopen("data", "r");
  if (!f) return 0;
  fseek(f, -1, SEEK_END);
  int last = ftell(f) == 1 ? getc(f) : 0;
  fclose(f);
  return 100 / (last - 'z'); // warning division-by-zero: Divides by last - 122, which is 0, when the file "data" holds "az"
}

int closed_twice(void) {
  FILE *f = tmpfile();
  fclose(f);
  return fclose(f); // error closed-file: Closes a FILE, which was closed on line 35
}

int used_after_close(void) {
  fclose(stdout);
  return fputc('x', stdout); // error closed-file: Uses stdout, which was closed on line 40
}

int stream_parameter(FILE *in) {
  return getc(in) == '#' ? 100 / (getc(in) - '!') : 0; // warning division-by-zero: Divides by getc(in) - 33, which is 0, when in = "#!"
}

int dice(void) {
  int counts[6] = {0};
  return counts[rand() % 7]; // warning out-of-bounds: Reads counts[6], but counts has 6 elements, when rand() = 6
}

int same_seed_and_forward_time(void) {
  time_t first = time(NULL);
  srand(first);
  int drawn = rand();
  srand(first);
  if (rand() != drawn || time(NULL) < first) abort();
  return 0;
}

int slept(void) {
  time_t first = time(NULL);
  sleep(2);
  return 100 / (time(NULL) - first);
}

int clock_stands_still(void) {
  clock_t first = clock();
  return 100 / (clock() - first); // warning division-by-zero: Divides by clock() - first, which is 0, when clock() = 0 and clock()#2 = 0
}

int received(void) {
  char text[2];
  int peer = socket(AF_INET, SOCK_STREAM, 0);
  ssize_t count = recv(peer, text, sizeof text, 0);
  text[count] = 0; // warning out-of-bounds: Writes text[2], but text has 2 elements, when socket = "aa"
  return close(peer);
}
