#include <stdatomic.h>
#include <stdio.h>
#include <threads.h>

static mtx_t lock;
static cnd_t opened;
static tss_t key;
static once_flag once = ONCE_FLAG_INIT;
static atomic_flag spin = ATOMIC_FLAG_INIT;
static thread_local int calls;
static int is_open, total;

static void set_up(void) { tss_create(&key, NULL); }

static int work(void *amount) {
  call_once(&once, set_up);
  tss_set(key, amount);
  mtx_lock(&lock);
  while (!is_open) cnd_wait(&opened, &lock);
  mtx_unlock(&lock);
  while (atomic_flag_test_and_set(&spin)) {}
  thrd_yield();
  total += *(int *)tss_get(key);
  atomic_flag_clear(&spin);
  if (*(int *)amount == 2) thrd_exit(-2);
  return ++calls;
}

static int outlive(void *main_thread) {
  thrd_join(*(thrd_t *)main_thread, NULL);
  return puts("after main");
}

int main(void) {
  static thrd_t self;
  thrd_t threads[2];
  int amounts[] = {1, 2}, results[2];
  mtx_init(&lock, mtx_plain);
  cnd_init(&opened);
  calls = 9;
  for (int i = 0; i < 2; i++) thrd_create(&threads[i], work, &amounts[i]);
  mtx_lock(&lock);
  printf("%d ", mtx_trylock(&lock) == thrd_busy);
  is_open = 1;
  cnd_broadcast(&opened);
  mtx_unlock(&lock);
  for (int i = 0; i < 2; i++) thrd_join(threads[i], &results[i]);
  printf("%d %d %d %d\n", results[0], results[1], total, calls);
  self = thrd_current();
  thrd_create(&threads[0], outlive, &self);
  thrd_exit(0);
}
