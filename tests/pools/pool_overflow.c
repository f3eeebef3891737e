/*
 * A pool block's redzones are verified by each operation that frees it: free, reset, destroy,
 * forget, and the free of its parent block. None of these operations leaves the block live.
 *
 * @portable
 * @case 1
 * @expect {free}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @expect {allocation}: note: allocated*
 * @case 2
 * @expect {reset}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @case 3
 * @expect {destroy}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @case 4
 * @expect {parent}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @case 5
 * @expect {forget}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>

#include "allocators.h"

static size_t count_live_blocks(void)
{
    struct dbgmalloc_statistics statistics;

    dbgmalloc_get_statistics(&statistics);
    return statistics.live_blocks;
}

static void allocate_and_write(struct arena *arena, char **block, int faulty_case)
{
    *block = dbgmalloc_pool_alloc(&guarded_arena, arena, 10); /* @at allocation */
    (*block)[FAULTY == faulty_case ? 10 : 9] = 'x';
    REQUIRE(count_live_blocks() == 2);
}

int main(void)
{
    char *memory = malloc(500);
    struct arena arena;
    char *block;

    arena_init(&arena, memory, 500);
    allocate_and_write(&arena, &block, 1);
    dbgmalloc_pool_free(&guarded_arena, &arena, block, 10); /* @at free */
    allocate_and_write(&arena, &block, 2);
    dbgmalloc_pool_reset(&arena); /* @at reset */
    arena_init(&arena, memory, 500);
    allocate_and_write(&arena, &block, 3);
    dbgmalloc_pool_destroy(&arena); /* @at destroy */
    allocate_and_write(&arena, &block, 5);
    dbgmalloc_pool_forget(&arena, block, 1); /* @at forget */
    allocate_and_write(&arena, &block, 4);
    free(memory); /* @at parent */
    REQUIRE(count_live_blocks() == 0);
    return 0;
}
