/*
 * A load or store in a freed block is reported at the access, with the block's free and allocation
 * sites.
 *
 * @portable
 * @needs access
 * @flags $ACCESS_FLAGS
 * @case 1
 * @expect[posix] {read}: error: 4 bytes read at offset 4 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @expect[!posix] *: error: 4 bytes read at offset 4 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @expect {free}: note: freed*
 * @expect {allocation}: note: allocated*
 * @case 2
 * @expect[posix] {write}: error: 4 bytes written at offset 20 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @expect[!posix] *: error: 4 bytes written at offset 20 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @case 3
 * @expect *: error: 4 bytes read at offset 4 of a freed 8-byte block [dbgmalloc:use-after-free]
 * @expect {realloc}: note: freed*
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    int *counts = calloc(6, sizeof *counts); /* @at allocation */
    int *pair = calloc(2, sizeof *pair);
    volatile int *stale = fault_opaque(counts);
    volatile int *moved = fault_opaque(pair);

    free(counts);                           /* @at free */
    pair = realloc(pair, 4 * sizeof *pair); /* @at realloc */
    if (FAULTY == 1)
        (void)stale[1]; /* @at read */
    if (FAULTY == 2)
        stale[5] = 1; /* @at write */
    REQUIRE((FAULTY == 3 ? moved : pair)[1] == 0);
    free(pair);
    return 0;
}
