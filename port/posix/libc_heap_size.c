/* Asks libc's malloc for the size of its heap. Only glibc 2.33 and later can tell. */
#include "../optional.h"

#if COMPILER_GNU && defined __GLIBC__ && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)

#include <malloc.h>

/* A static program with another malloc must not link glibc's for this function. */
#pragma weak mallinfo2

/* If another malloc has replaced glibc's, every size is 0. */
INTERNAL int port_get_system_heap_size(size_t *live_size, size_t *total_size)
{
    struct mallinfo2 sizes;

    if (!mallinfo2)
        return 0;
    sizes = mallinfo2();
    *live_size = sizes.uordblks + sizes.hblkhd;
    *total_size = sizes.arena + sizes.hblkhd;
    return *total_size != 0;
}

#else

INTERNAL int port_get_system_heap_size(size_t *live_size, size_t *total_size)
{
    *live_size = *total_size = 0;
    return 0;
}

#endif
