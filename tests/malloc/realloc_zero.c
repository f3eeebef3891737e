/*
 * realloc(p, 0) behaves as in the host's libc: glibc returns NULL, and musl returns a zero-size
 * block. Both free the old block.
 *
 * @expect {again}: error: double free: free of a freed 10-byte block [dbgmalloc:double-free]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    char *old = malloc(10);
    char *result = realloc(old, 0);

#ifdef __GLIBC__
    REQUIRE(!result);
#else
    REQUIRE(result);
#endif
    free(result);
    free(FAULTY ? old : NULL); /* @at again */
    return 0;
}
