#include "../opaque.h"
#include <stdio.h>

inline int shared(int n) { return n * 3; }
int reveal(void), (*address_of_shared(void))(int);
