/*
 * With DBGMALLOC_DISABLE, the pool functions call the allocator directly.
 *
 * @flags -DDBGMALLOC_DISABLE
 */
#include "allocators.h"

int main(void)
{
    struct first_fit fit;
    void *blocks[2];
    void **next = blocks;

    fit_init(&fit, static_memory, sizeof static_memory);
    blocks[0] = dbgmalloc_pool_alloc(&guarded_fit, &fit, sizeof static_memory);
    REQUIRE(blocks[0] == static_memory && !fit.free_list);
    dbgmalloc_pool_free(&guarded_fit, &fit, *next++, sizeof static_memory);
    REQUIRE(next == blocks + 1 && fit.free_list == static_memory);
    dbgmalloc_pool_free(&guarded_fit, &fit, NULL, 0);
    dbgmalloc_pool_open(&fit);
    dbgmalloc_pool_close(&fit);
    dbgmalloc_pool_forget(&fit, static_memory, 1);
    dbgmalloc_pool_reset(&fit);
    dbgmalloc_pool_destroy(&fit);
    return 0;
}
