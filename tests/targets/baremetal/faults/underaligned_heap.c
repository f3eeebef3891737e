/*
 * Blocks are aligned and have redzones even when the board's allocator provides only pointer
 * alignment.
 *
 * @portable
 * @expect *: error: 1 byte written just before * [dbgmalloc:heap-underflow]
 */
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../../../harness/fault.h"
#include "../board.h"

static void *words[4000];
static size_t used;

/* Leaves a word after each chunk; main() requires that the word stays zero. */
static void *bump_allocate(size_t size)
{
    void **chunk = &words[used + 1];

    words[used] = chunk + (size + 3) / 4;
    used += (size + 3) / 4 + 3;
    return chunk;
}

const struct dbgmalloc_board dbgmalloc_board = {.allocate = bump_allocate, BOARD_HOOKS};

int main(void)
{
    for (size_t size = 1; size < 40; size++) {
        size_t alignment = 8u << size % 4;
        char *block = memalign(alignment, size);

        REQUIRE(block && (uintptr_t)block % alignment == 0);
        block[FAULTY ? -1 : 0] = block[size - 1] = 'x';
        free(block);
    }
    for (void **header = words; header < words + used; header = (void **)*header + 2)
        REQUIRE(*(void **)*header == NULL);
    return 0;
}
