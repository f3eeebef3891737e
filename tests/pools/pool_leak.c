/*
 * A live block of a pool that is never destroyed is reported as a leak.
 *
 * @portable
 * @options leaks=all
 * @expect {allocation}: warning: 10 bytes in 1 block * [dbgmalloc:leak]
 */
#include "allocators.h"

static struct first_fit fit;

int main(void)
{
    fit_init(&fit, static_memory, sizeof static_memory);
    dbgmalloc_pool_alloc(&guarded_fit, &fit, 10); /* @at allocation */
    if (!FAULTY)
        dbgmalloc_pool_destroy(&fit);
    return 0;
}
