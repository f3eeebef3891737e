/*
 * An allocation that exceeds the nesting limit or the redzone limit fails with a message.
 *
 * @case 1
 * @expect dbgmalloc: pools cannot nest more than 8 deep
 * @case 2
 * @expect dbgmalloc: a pool's redzone cannot exceed 32768 bytes
 */
#include "allocators.h"

int main(void)
{
    static char memory[70000];
    struct dbgmalloc_pool_type wide_redzone_type = guarded_arena;
    struct arena arenas[9];
    void *block = memory;

    for (int depth = 0; depth < (FAULTY == 1 ? 9 : 8); depth++) {
        arena_init(&arenas[depth], block, 100);
        block = dbgmalloc_pool_alloc(&tracked_arena, &arenas[depth], 100);
        REQUIRE(!block == (depth == 8));
    }
    dbgmalloc_pool_destroy(&arenas[0]);

    wide_redzone_type.redzone = FAULTY == 2 ? 32769 : 32768;
    arena_init(&arenas[0], memory, sizeof memory);
    REQUIRE(!dbgmalloc_pool_alloc(&wide_redzone_type, &arenas[0], 1) == (FAULTY == 2));
    dbgmalloc_pool_destroy(&arenas[0]);
    return 0;
}
