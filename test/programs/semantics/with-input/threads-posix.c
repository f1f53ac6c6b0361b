#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int slot, is_full;

static void *produce(void *count) {
  for (int i = 1; i <= (intptr_t)count; i++) {
    pthread_mutex_lock(&lock);
    while (is_full) pthread_cond_wait(&changed, &lock);
    slot = i, is_full = 1;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
  }
  return "produced";
}

static void queue(void) {
  pthread_t producer;
  int sum = 0;
  void *result;
  pthread_create(&producer, NULL, produce, (void *)3);
  for (int i = 0; i < 3; i++) {
    pthread_mutex_lock(&lock);
    while (!is_full) pthread_cond_wait(&changed, &lock);
    sum += slot, is_full = 0;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&lock);
  }
  pthread_join(producer, &result);
  printf("%s %d\n", (char *)result, sum);
}

static _Thread_local int own[2] = {5, 6};
static pthread_key_t key;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static atomic_int destroyed;
static int setups;

static void destroy(void *block) { destroyed += *(int *)block, free(block); }
static void set_up(void) { setups++, pthread_key_create(&key, destroy); }
static void leave(void) { pthread_exit((void *)(intptr_t)(own[1] + errno)); }

static void *keep(void *argument) {
  pthread_once(&once, set_up);
  int *block = malloc(sizeof *block);
  *block = own[1] += *(int *)argument;
  errno = 100;
  pthread_setspecific(key, block);
  if (pthread_getspecific(key) == block) leave();
  return NULL;
}

static void storage(void) {
  pthread_t threads[2];
  int arguments[] = {10, 20};
  void *results[2];
  own[1] = 1;
  for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, keep, &arguments[i]);
  errno = 0;
  for (int i = 0; i < 2; i++) pthread_join(threads[i], &results[i]);
  printf("%d %d %d %d", (int)(intptr_t)results[0], (int)(intptr_t)results[1], own[1], errno == 100);
  printf(" %d %d %d\n", destroyed, setups, pthread_getspecific(key) == NULL);
}

static void refusals(void) {
  static pthread_mutex_t nested = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  pthread_mutex_t checked;
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_ERRORCHECK);
  pthread_mutex_init(&checked, &attributes);
  for (int i = 0; i < 2; i++) printf("%d ", pthread_mutex_lock(&checked));
  for (int i = 0; i < 2; i++) printf("%d ", pthread_mutex_unlock(&checked));
  for (int i = 0; i < 2; i++) printf("%d ", pthread_mutex_lock(&nested));
  for (int i = 0; i < 3; i++) printf("%d ", pthread_mutex_unlock(&nested));
  for (int i = 0; i < 2; i++) printf("%d ", pthread_mutex_trylock(&lock));
  printf("%d ", pthread_cond_timedwait(&changed, &lock, &(struct timespec){0}));
  pthread_mutex_unlock(&lock);
  printf("%d\n", pthread_join(pthread_self(), NULL));
}

static pthread_rwlock_t table = PTHREAD_RWLOCK_INITIALIZER;
static pthread_barrier_t barrier;
static sem_t finished;
static atomic_int is_published;
static int message, entry, arrived;

static void *publish(void *unused) {
  message = 42;
  is_published = 1;
  pthread_rwlock_wrlock(&table);
  entry = 7;
  pthread_rwlock_unlock(&table);
  arrived = 1;
  pthread_barrier_wait(&barrier);
  sem_post(&finished);
  return unused;
}

static void handshakes(void) {
  pthread_t thread;
  sem_init(&finished, 0, 0);
  pthread_barrier_init(&barrier, NULL, 2);
  if (sem_trywait(&finished) < 0) printf("%d ", errno);
  pthread_create(&thread, NULL, publish, NULL);
  pthread_detach(thread);
  while (!is_published) {}
  printf("%d %d ", message, pthread_equal(thread, pthread_self()));
  for (int seen = 0; !seen;) {
    pthread_rwlock_rdlock(&table);
    seen = entry;
    pthread_rwlock_unlock(&table);
    sched_yield();
  }
  pthread_barrier_wait(&barrier);
  printf("%d\n", arrived);
  sem_wait(&finished);
}

int main(void) {
  queue();
  storage();
  refusals();
  handshakes();
}
