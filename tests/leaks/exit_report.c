/*
 * Leaks are grouped by site, largest first, and do not change the exit status.
 *
 * @portable
 * @expect {many}: warning: 320 bytes in 10 blocks leaked [dbgmalloc:leak]
 * @expect {one}: warning: 100 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {tiny}: warning: 1 byte in 1 block leaked [dbgmalloc:leak]
 * @expect dbgmalloc: 421 bytes in 12 blocks leaked*
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void free_unless_faulty(void *block)
{
    if (!FAULTY)
        free(block);
}

int main(void)
{
    int i;

    free_unless_faulty(malloc(1)); /* @at tiny */
    for (i = 0; i < 10; i++)
        free_unless_faulty(malloc(32)); /* @at many */
    free_unless_faulty(malloc(100));    /* @at one */
    return 0;
}
