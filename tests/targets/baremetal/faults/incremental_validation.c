/*
 * dbgmalloc_check_some() verifies at most the requested number of blocks, and eventually verifies
 * every block while other blocks are allocated and freed.
 *
 * @portable
 * @expect one step done
 * @expect *: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @expect {allocation}: note: allocated*
 * @case 0
 * @expect one step done
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../../../harness/fault.h"

enum {
    BLOCK_COUNT = 40,
    BLOCKS_PER_STEP = 4
};

/* The store is not instrumented, because access mode would detect it before the validation. */
__attribute__((no_sanitize_address)) static void store_uninstrumented(char *address)
{
    *address = 'x';
}

int main(void)
{
    char *blocks[BLOCK_COUNT];

    for (int i = 0; i < BLOCK_COUNT; i++)
        blocks[i] = malloc(10); /* @at allocation */
    store_uninstrumented(&blocks[BLOCK_COUNT / 2][FAULTY ? 10 : 9]);
    dbgmalloc_check_some(BLOCKS_PER_STEP);
    fault_print("one step done\n");
    for (int step = 0; step < BLOCK_COUNT / BLOCKS_PER_STEP; step++) {
        free(malloc(10));
        dbgmalloc_check_some(BLOCKS_PER_STEP);
    }
    REQUIRE(!FAULTY);
    for (int i = 0; i < BLOCK_COUNT; i++)
        free(blocks[i]);
    return 0;
}
