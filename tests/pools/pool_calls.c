/*
 * libc calls are checked against the bounds of pool blocks, even when the blocks have no redzones.
 *
 * @portable
 * @case 1
 * @expect {set}: error: memset writes * 10-byte block* [dbgmalloc:heap-overflow]
 * @case 2
 * @expect {copy}: error: memcpy reads * freed 10-byte block* [dbgmalloc:use-after-free]
 */
#include <stdlib.h>

#include "allocators.h"

int main(void)
{
    char *memory = malloc(256);
    char copy[10];
    struct first_fit fit;
    char *block;

    fit_init(&fit, memory, 256);
    block = dbgmalloc_pool_alloc(&tracked_fit, &fit, 10);
    memset(block, 'x', FAULTY == 1 ? 11 : 10); /* @at set */
    if (FAULTY == 2)
        dbgmalloc_pool_free(&tracked_fit, &fit, block, 10);
    memcpy(copy, block, sizeof copy - (size_t)FAULTY); /* @at copy */
    free(memory);
    return 0;
}
