/*
 * An allocator's own writes, as it splits, coalesces and zeroes chunks, are not reported, with or
 * without redzones. Without redzones and quarantine, every block has the same address as it has
 * without dbgmalloc.
 *
 * @portable
 */
#include <stdlib.h>

#include "allocators.h"

#define LIVE_COUNT 8
#define ROUNDS 300

/* Returns a hash of the offsets of the blocks in `memory`. If `type` is NULL, calls the allocator
   directly. */
static unsigned long churn(const struct dbgmalloc_pool_type *type, char *memory)
{
    char *blocks[LIVE_COUNT] = {NULL};
    size_t sizes[LIVE_COUNT] = {0};
    unsigned long offset_hash = 0;
    unsigned state = 1;
    struct first_fit fit;
    int round;

    fit_init(&fit, memory, sizeof static_memory);
    for (round = 0; round < ROUNDS; round++) {
        unsigned index = (state = state * 69069 + 1) >> 16 & (LIVE_COUNT - 1);

        if (type)
            dbgmalloc_pool_free(type, &fit, blocks[index], sizes[index]);
        else if (blocks[index])
            fit_free(&fit, blocks[index], sizes[index]);
        sizes[index] = 1 + (state >> 24 & 127);
        blocks[index] = type ? dbgmalloc_pool_alloc(type, &fit, sizes[index])
                             : fit_allocate(&fit, sizes[index]);
        REQUIRE(blocks[index]);
        memset(blocks[index], 'x', sizes[index]);
        offset_hash = offset_hash * 31 + (unsigned long)(blocks[index] - memory);
    }
    dbgmalloc_check();
    dbgmalloc_pool_destroy(&fit);
    return offset_hash;
}

int main(void)
{
    unsigned long offset_hash = churn(NULL, (char *)static_memory);
    char *block = malloc(sizeof static_memory);

    REQUIRE(churn(&tracked_fit, (char *)static_memory) == offset_hash);
    REQUIRE(churn(&guarded_fit, (char *)static_memory) != offset_hash);
    REQUIRE(churn(&tracked_fit, block) == offset_hash);
    churn(&guarded_fit, block);
    free(block);
    return 0;
}
