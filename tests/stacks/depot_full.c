/*
 * A recursive program can have more distinct stacks than the depot keeps. A later allocation must
 * still be reported at its call site, and the depot must stay below 100 MB.
 *
 * @needs gnu x86_64 native !tsan
 * @options quarantine=1M
 * @expect {leak}: warning: 7 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {leak}: note: allocated in main
 */
#include <stdlib.h>
#include <sys/resource.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

/* Produces 2 * 4^depth stacks. */
static void allocate_on_all_paths(int depth)
{
    if (depth == 0) {
        free(malloc(1));
        return;
    }
    allocate_on_all_paths(depth - 1);
    allocate_on_all_paths(depth - 1);
    allocate_on_all_paths(depth - 1);
    allocate_on_all_paths(depth - 1);
}

int main(void)
{
    struct rusage usage;
    char *block;

    allocate_on_all_paths(FAULTY ? 9 : 0); /* each call takes half of the 2^20 IDs */
    allocate_on_all_paths(FAULTY ? 9 : 0);
    REQUIRE(getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss < 100 * 1024);
    block = malloc(7); /* @at leak */
    if (!FAULTY)
        free(block);
    return 0;
}
