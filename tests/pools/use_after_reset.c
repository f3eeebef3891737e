/*
 * dbgmalloc_pool_reset() frees every block. The allocator may then rebuild its free list between
 * dbgmalloc_pool_open() and dbgmalloc_pool_close().
 *
 * @portable
 * @expect {next}: error: 1 byte written at offset 20 of a freed 40-byte block [dbgmalloc:use-after-free]
 * @expect {reset}: note: freed*
 */
#include "allocators.h"

int main(void)
{
    struct first_fit fit;
    char *block;

    fit_init(&fit, static_memory, sizeof static_memory);
    block = dbgmalloc_pool_alloc(&tracked_fit, &fit, 40);
    dbgmalloc_pool_reset(&fit); /* @at reset */
    dbgmalloc_pool_open(&fit);
    memset(static_memory, 0, sizeof static_memory);
    fit_init(&fit, static_memory, sizeof static_memory);
    dbgmalloc_pool_close(&fit);
    if (FAULTY)
        block[20] = 'x';
    REQUIRE(dbgmalloc_pool_alloc(&tracked_fit, &fit, 10) == block); /* @at next */
    dbgmalloc_pool_destroy(&fit);
    return 0;
}
