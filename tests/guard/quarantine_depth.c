/*
 * The pages of a freed guarded block use no memory, so they do not count against the quarantine.
 *
 * @needs lp64 mmap
 * @options guard=after
 * @expect {write}: error: * at offset 0 of a freed 6000-byte block [dbgmalloc:use-after-free]
 * @expect {free}: note: freed in main
 * @status SEGV
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    char *stale = malloc(6000);

    free(stale); /* @at free */
    for (int i = 0; i < 20000; i++)
        free(malloc(100));
    if (FAULTY)
        *stale = 1; /* @at write */
    return 0;
}
