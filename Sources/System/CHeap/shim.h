#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

// glibc grows a thread's own heap a page at a time, each with a system call. One shared heap grows in strides.
static inline void use_one_heap(void) {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, 1 << 20);
#endif
}
