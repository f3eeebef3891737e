/*
 * A pool's allocator may get each chunk from malloc or from another pool, and may return zeroed
 * memory.
 *
 * Runner: deep stack
 * @portable
 * @expect {free}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>

#include "allocators.h"

static void *allocate_zeroed(void *pool, size_t size)
{
    (void)pool;
    return calloc(1, size);
}

static void free_to_heap(void *pool, void *chunk, size_t size)
{
    (void)pool;
    (void)size;
    free(chunk);
}

static const struct dbgmalloc_pool_type lower = {allocate_zeroed, free_to_heap, 0, 0, 1};
static char lower_pool;

static void *allocate_from_lower(void *pool, size_t size)
{
    (void)pool;
    return dbgmalloc_pool_alloc(&lower, &lower_pool, size);
}

static void free_to_lower(void *pool, void *chunk, size_t size)
{
    (void)pool;
    dbgmalloc_pool_free(&lower, &lower_pool, chunk, size);
}

static const struct dbgmalloc_pool_type upper = {allocate_from_lower, free_to_lower, 16, 0, 1};
static char upper_pool;

int main(void)
{
    int round;

    for (round = 0; round < 50; round++) {
        char *block = dbgmalloc_pool_alloc(&upper, &upper_pool, 10);

        REQUIRE(block[0] == 0 && block[9] == 0);
        block[FAULTY ? 10 : 9] = 'x';
        dbgmalloc_pool_free(&upper, &upper_pool, block, 0); /* @at free */
    }
    return 0;
}
