/*
 * A pool block can leak while its pool is reachable. A reachable pool block keeps the blocks that
 * it points to reachable.
 *
 * @needs posix
 * @expect {leak}: warning: 24 bytes in 1 block leaked [dbgmalloc:leak]
 */
#include <stdlib.h>

#include "allocators.h"

static struct first_fit *fit;
static void **roots[2];

int main(void)
{
    fit = malloc(sizeof *fit + 512);
    fit_init(fit, fit + 1, 512);
    roots[0] = dbgmalloc_pool_alloc(&guarded_fit, fit, sizeof(void *));
    *roots[0] = malloc(10);
    roots[1] = dbgmalloc_pool_alloc(&guarded_fit, fit, 24); /* @at leak */
    if (FAULTY)
        roots[1] = NULL;
    return 0;
}
