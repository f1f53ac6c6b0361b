/* Forklight's version of KLEE's header: a harness uses it to say which memory is input. */
#ifndef FORKLIGHT_KLEE_H
#define FORKLIGHT_KLEE_H

#include <stddef.h>
#include <stdint.h>

/* Lets the `size` bytes at `address` hold anything. Findings show them under `name`. */
void klee_make_symbolic(void *address, size_t size, const char *name);

/* Any int that is at least `begin` and less than `end`. */
int klee_range(int begin, int end, const char *name);

/* Any int. */
int klee_int(const char *name);

/* Drops the inputs for which the condition is false. */
void klee_assume(uintptr_t condition);

/* Ends the path without counting it. */
__attribute__((noreturn)) void klee_silent_exit(int status);

/* Ends the path with an `abort` finding. */
__attribute__((noreturn)) void klee_abort(void);

__attribute__((noreturn)) void klee_assert_fail(const char *text, const char *file, unsigned line,
                                                const char *function);

/* Reports an `assertion` finding for the inputs on which the condition is false. */
#define klee_assert(condition) \
  ((condition) ? (void)0 : klee_assert_fail(#condition, __FILE__, __LINE__, __func__))

#endif
