// For programs that need no system header and print the same on every target.
#include "opaque.h"
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

int printf(const char *, ...);
int vprintf(const char *, va_list);
