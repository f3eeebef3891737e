/*
 * A pool can be nested in another pool's block, which is inside a malloc block. Freeing either
 * enclosing block destroys the pool.
 *
 * @portable
 * @case 1
 * @expect {outer}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @case 2
 * @expect {parent}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @case 3
 * @expect *: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @reject *dbgmalloc_check missed it*
 */
#include <stdlib.h>

#include "allocators.h"

struct parent {
    struct first_fit fit;
    struct free_chunk memory[1024 / sizeof(struct free_chunk)];
};

/* Returns a pool block that holds an arena. The arena's memory starts at the block's first byte,
   and `struct arena` follows that memory. */
static char *make_arena(struct parent *parent, int faulty)
{
    char *memory = dbgmalloc_pool_alloc(&tracked_fit, &parent->fit, 256);
    struct arena *arena = (struct arena *)(memory + 128);
    char *block;

    arena_init(arena, memory, 128);
    block = dbgmalloc_pool_alloc(&guarded_arena, arena, 10);
    block[faulty ? 10 : 9] = 'x';
    return memory;
}

int main(void)
{
    struct parent *parent = malloc(sizeof *parent);
    char *memory;

    fit_init(&parent->fit, parent->memory, sizeof parent->memory);
    memory = make_arena(parent, FAULTY == 1 || FAULTY == 3);
    if (FAULTY == 3) {
        dbgmalloc_check();
        fault_print("dbgmalloc_check missed it\n");
    }
    dbgmalloc_pool_free(&tracked_fit, &parent->fit, memory, 256); /* @at outer */
    REQUIRE(make_arena(parent, FAULTY == 2) == memory);
    free(parent); /* @at parent */
    REQUIRE(dbgmalloc_report_leaks() == 0);
    return 0;
}
