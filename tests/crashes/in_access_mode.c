/*
 * A pointer from uninitialised memory is also reported when the crash occurs in the inline shadow
 * check.
 *
 * @needs posix native access
 * @flags $ACCESS_FLAGS
 * @status SEGV
 * @expect {load}: warning: crash through a pointer that was read from uninitialised memory* [dbgmalloc:uninit]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    static int seven = 7;
    int **slot = fault_opaque(malloc(sizeof *slot));

    if (!FAULTY)
        *slot = &seven;
    REQUIRE(**slot == 7); /* @at load */
    free(slot);
    return 0;
}
