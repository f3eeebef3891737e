/*
 * A misaligned 8 KB region with nonzero contents stays usable through exhaustion and churn. An
 * overflow that overwrites the rest of the region still gets a full report.
 *
 * @portable
 * @expect *: error: * written just past the end of a 16-byte block [dbgmalloc:heap-overflow]
 * @expect {last}: note: allocated*
 */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../../../harness/fault.h"
#include "../board.h"

enum {
    SIZE = 8 << 10,
    MARGIN = 3,
    INITIAL_BYTE = 0xff,
    LIVE_COUNT = 32,
    /* With 16-byte alignment a block takes 20 more bytes, so this fills the region as far. */
    MAX_CHURN_SIZE = __BIGGEST_ALIGNMENT__ > 8 ? 160 : 200
};

static unsigned char memory[MARGIN + SIZE + MARGIN] = {[0 ... MARGIN + SIZE + MARGIN - 1] =
                                                           INITIAL_BYTE};

const struct dbgmalloc_board dbgmalloc_board = {
    .region_start = memory + MARGIN, .region_end = memory + MARGIN + SIZE, BOARD_HOOKS};

static void *allocate_block(size_t size)
{
    void *block = malloc(size); /* @at last */

    REQUIRE((uintptr_t)block % 8 == 0);
    return block;
}

static void free_block(void *block)
{
    free(block);
}

static int fill_and_empty(void)
{
    void **list = NULL;
    void **block;
    int count = 0;

    for (; (block = allocate_block(16)) != NULL; count++) {
        *block = list;
        list = block;
    }
    while ((block = list) != NULL) {
        list = *block;
        free_block(block);
    }
    return count;
}

/* Returns the number of 16-byte blocks that fit, after a failed request has drained the
   quarantine. */
static int measure_capacity(void)
{
    REQUIRE(!allocate_block(SIZE));
    return fill_and_empty();
}

static void churn(void)
{
    unsigned char *blocks[LIVE_COUNT] = {NULL};
    unsigned state = 1;

    for (int round = 0; round < 5000; round++) {
        unsigned index;

        state = state * 1664525 + 1013904223;
        index = state >> 27;
        REQUIRE(!blocks[index] || blocks[index][0] == index);
        free_block(blocks[index]);
        blocks[index] = allocate_block(1 + (state >> 8) % MAX_CHURN_SIZE);
        REQUIRE(blocks[index]);
        memset(blocks[index], (int)index, 1 + (state >> 8) % MAX_CHURN_SIZE);
    }
    for (int index = 0; index < LIVE_COUNT; index++)
        free_block(blocks[index]);
}

static void overwrite_region(void)
{
    unsigned char *block = NULL;

    for (int count = 0; count < 50; count++)
        block = allocate_block(16);
    while (block < memory + MARGIN + SIZE)
        *block++ = 0;
    dbgmalloc_check();
}

int main(void)
{
    int count;
    void *large;

    if (FAULTY)
        overwrite_region();
    free_block(allocate_block(1));
    count = measure_capacity();
    REQUIRE(count > (__BIGGEST_ALIGNMENT__ > 8 ? 100 : 150));
    /* Fragmentation by the quarantine can cost a few blocks, but only until the quarantine is
       drained. */
    for (int round = 0; round < 4; round++) {
        churn();
        REQUIRE(fill_and_empty() >= count - count / 20);
        REQUIRE(measure_capacity() == count);
    }
    REQUIRE(!allocate_block(SIZE) && !allocate_block(SIZE_MAX) && !allocate_block(SIZE_MAX / 2) &&
            !allocate_block(SIZE_MAX - 8));
    large = allocate_block(7000);
    REQUIRE(large);
    free_block(large);
    for (int i = 0; i < MARGIN; i++)
        REQUIRE(memory[i] == INITIAL_BYTE && memory[MARGIN + SIZE + i] == INITIAL_BYTE);
    return 0;
}
