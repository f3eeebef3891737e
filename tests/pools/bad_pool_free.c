/*
 * dbgmalloc_pool_free() accepts only the start of a live block of the same pool, with the block's
 * size.
 *
 * @portable
 * @case 1
 * @expect {free}: error: double free: dbgmalloc_pool_free of a freed 40-byte block [dbgmalloc:double-free]
 * @case 2
 * @expect {free}: error: * interior pointer, at offset 4 of a 40-byte block [dbgmalloc:invalid-free]
 * @case 3
 * @expect {free}: error: * of a 40-byte block with a size of 39 [dbgmalloc:mismatched-free]
 * @case 4
 * @expect {free}: error: * that belongs to another pool [dbgmalloc:mismatched-free]
 * @case 5
 * @expect {free}: error: * that came from malloc [dbgmalloc:mismatched-free]
 * @case 6
 * @expect {libc_free}: error: free of a 40-byte block that came from * [dbgmalloc:mismatched-free]
 * @case 7
 * @expect {free}: error: * [dbgmalloc:invalid-free]
 * @case 8
 * @expect {free}: error: double free: * [dbgmalloc:double-free]
 */
#include <stdlib.h>

#include "allocators.h"

int main(void)
{
    char *memory = malloc(512);
    struct first_fit fit;
    struct first_fit other;
    char *block;

    fit_init(&fit, memory, 512);
    REQUIRE(dbgmalloc_pool_alloc(&tracked_fit, &fit, 0) == memory);
    block = dbgmalloc_pool_alloc(&tracked_fit, &fit, 40);
    dbgmalloc_pool_free(&tracked_fit, &fit, NULL, 0);
    if (FAULTY == 1)
        dbgmalloc_pool_free(&tracked_fit, &fit, block, 40);
    if (FAULTY == 2)
        block += 4;
    if (FAULTY == 5)
        block = malloc(40);
    if (FAULTY == 6)
        free(block); /* @at libc_free */
    if (FAULTY == 7)
        block = (char *)&other;
    if (FAULTY == 8)
        dbgmalloc_pool_reset(&fit);
    {
        void *pool = FAULTY == 4 ? &other : &fit;

        dbgmalloc_pool_free(&tracked_fit, pool, block, FAULTY == 3 ? 39 : 40); /* @at free */
    }
    free(memory);
    return 0;
}
