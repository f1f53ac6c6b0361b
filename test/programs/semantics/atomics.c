#include "freestanding.h"
#include <stdatomic.h>

int main(void) {
  atomic_int n = IN(5);
  SHOW(atomic_fetch_add(&n, 3));
  SHOW(atomic_fetch_sub_explicit(&n, 10, memory_order_relaxed));
  SHOW(atomic_fetch_xor(&n, 0xff));
  SHOW(atomic_exchange(&n, INT32_MAX));
  SHOW(atomic_fetch_add(&n, 1));
  n = 6;
  n *= IN(7);
  int expected = 1;
  SHOW(atomic_compare_exchange_strong(&n, &expected, 2));
  while (!atomic_compare_exchange_weak(&n, &expected, expected + 1)) {}
  SHOW(n);
  atomic_flag flag = ATOMIC_FLAG_INIT;
  SHOW(atomic_flag_test_and_set(&flag));
  SHOW(atomic_flag_test_and_set(&flag));
  atomic_thread_fence(memory_order_seq_cst);
  atomic_signal_fence(memory_order_acquire);

  int cells[3] = {1, 2, 3}, other = 4, *old = cells + 2;
  _Atomic(int *) cursor = cells;
  atomic_fetch_add(&cursor, IN(2));
  SHOW(*cursor);
  SHOW(atomic_compare_exchange_strong(&cursor, &old, &other));
  SHOW(*atomic_load(&cursor));
  _Atomic float real = 1.5;
  real += IN(2);
  real *= 2;
  SHOW_FLOAT(real);
  int8_t byte = IN(-3);
  SHOW(__atomic_fetch_nand(&byte, 6, __ATOMIC_SEQ_CST));
  SHOW(__atomic_max_fetch(&byte, 2, __ATOMIC_SEQ_CST));
  SHOW(__atomic_min_fetch((uint8_t *)&byte, 200, __ATOMIC_SEQ_CST));
  SHOW(__sync_val_compare_and_swap(&other, 4, 5));
  SHOW(__sync_or_and_fetch(&other, 8));
  __sync_lock_release(&other);
  SHOW(other);
  return 0;
}
