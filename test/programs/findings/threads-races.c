#include <pthread.h>
#include <string.h>

static struct { int hits; char marks[4]; } stats;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void *count(void *unused) {
  stats.hits++; // warning data-race: Reads stats.hits in thread 3 (count) while thread 2 (count) writes it at line 8, and nothing orders the two
  return unused;
}

void unlocked(void) {
  pthread_t a, b;
  pthread_create(&a, NULL, count, NULL);
  pthread_create(&b, NULL, count, NULL);
  pthread_join(a, NULL);
  pthread_join(b, NULL);
}

static void *mark(void *unused) {
  stats.marks[2] = 1; // warning data-race: Writes stats.marks[2] in thread 2 (mark) while the main thread writes it at line 37, and nothing orders the two, when index = 2
  return unused;
}

void neighbours(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, mark, NULL);
  stats.marks[1] = stats.marks[3] = 1;
  pthread_join(thread, NULL);
  stats.marks[2] = 0;
}

void chosen_index(unsigned char index) {
  pthread_t thread;
  if (index > 3) return;
  pthread_create(&thread, NULL, mark, NULL);
  stats.marks[index] = 2; // warning data-race: Writes stats.marks[2] in the main thread while thread 2 (mark) writes it at line 21, and nothing orders the two, when index = 2 and schedule[0] = 2
  pthread_join(thread, NULL);
}

static int divisor = 1;

static void *clear(void *unused) {
  pthread_mutex_lock(&lock);
  divisor = 0;
  pthread_mutex_unlock(&lock);
  return unused;
}

int divides_after_clear(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, clear, NULL);
  pthread_mutex_lock(&lock);
  int result = 10 / divisor; // hint division-by-zero: Divides by divisor, which is 0, when schedule[0] = 2
  pthread_mutex_unlock(&lock);
  pthread_join(thread, NULL);
  return result;
}

static void *measure(void *text) {
  return strlen(text) ? text : NULL; // warning data-race: strlen reads text in thread 2 (measure) while the main thread writes it at line 68, and nothing orders the two
}

void through_library(void) {
  char text[] = "ab";
  pthread_t thread;
  pthread_create(&thread, NULL, measure, text);
  text[1] = 'c'; // warning data-race: Writes text[1] in the main thread while thread 2 (measure) reads it at line 61, and nothing orders the two, when schedule[0] = 2
  pthread_join(thread, NULL);
}
