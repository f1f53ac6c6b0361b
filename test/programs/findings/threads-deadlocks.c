#include <pthread.h>

static struct account { int balance; pthread_mutex_t lock; } accounts[2];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t ready = PTHREAD_COND_INITIALIZER;

static void transfer(struct account *from, struct account *to) {
  pthread_mutex_lock(&from->lock);
  pthread_mutex_lock(&to->lock); // warning deadlock: No thread can go on: the main thread waits at line 9 for accounts[1].lock, which thread 2 (refund) holds; thread 2 (refund) waits at line 9 for accounts[0].lock, which the main thread holds, when schedule[0] = 2 and schedule[1] = 1
  from->balance--, to->balance++;
  pthread_mutex_unlock(&to->lock);
  pthread_mutex_unlock(&from->lock);
}

static void *refund(void *unused) {
  transfer(&accounts[1], &accounts[0]);
  return unused;
}

void opposite_orders(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, refund, NULL);
  transfer(&accounts[0], &accounts[1]);
  pthread_join(thread, NULL);
}

void twice(void) {
  pthread_mutex_lock(&lock);
  pthread_mutex_lock(&lock); // error deadlock: No thread can go on: the main thread waits for lock, which it already holds
}

static void *announce(void *unused) {
  pthread_cond_signal(&ready);
  return unused;
}

void lost_signal(void) {
  pthread_t thread;
  pthread_mutex_lock(&lock);
  pthread_create(&thread, NULL, announce, NULL);
  pthread_cond_wait(&ready, &lock); // warning deadlock: No thread can go on: the main thread waits for a signal on ready, when schedule[0] = 2
  pthread_mutex_unlock(&lock);
  pthread_join(thread, NULL);
}
