/*
 * A pool block is tracked at any offset and size within a large malloc block, and is freed with
 * that parent block.
 *
 * @needs posix
 * @case 1
 * @expect {parent}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @case 2
 * @expect {parent}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @case 3
 * @expect {set}: error: memset writes * 300000-byte block* [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>

#include "allocators.h"

#define MAP_GRANULARITY 65536

static struct arena arena;

static void use_pool_at_offset(char *parent, size_t offset, int faulty)
{
    char *block;

    arena_init(&arena, parent + offset, 64);
    block = dbgmalloc_pool_alloc(&guarded_arena, &arena, 10);
    block[faulty ? 10 : 9] = 'x';
    free(parent); /* @at parent */
}

/* Returns a block of 40,000 bytes that crosses a 64 KB boundary. */
static char *allocate_across_boundary(void)
{
    char *block = malloc(40000);
    char *found;

    if (((size_t)block + 100) / MAP_GRANULARITY != ((size_t)block + 39900) / MAP_GRANULARITY)
        return block;
    found = allocate_across_boundary();
    free(block);
    return found;
}

int main(void)
{
    char *parent = malloc(1000000);
    char *block;

    use_pool_at_offset(allocate_across_boundary(), 39900, FAULTY == 1);
    use_pool_at_offset(malloc(1000000), 500000, FAULTY == 2);

    arena_init(&arena, parent, 1000000);
    block = dbgmalloc_pool_alloc(&tracked_arena, &arena, 300000);
    memset(block + 299990, 'x', FAULTY == 3 ? 11 : 10); /* @at set */
    free(parent);
    return 0;
}
