/*
 * The direct-mapped slab table is indexed by bits 16 to 30 of an address, so slabs that are a
 * multiple of 2 GB apart collide. The first slab keeps the entry, and look-ups for a later slab
 * fall back to the span map. This test creates a collision, and requires that blocks in both slabs
 * are checked. TABLE_PERIOD and TABLE_INDEX must match the table's geometry.
 *
 * @needs posix mmap lp64
 * @case 1
 * @expect {free}: error: 1 byte written just past the end of a 24-byte block [dbgmalloc:heap-overflow]
 * @case 2
 * @expect {free}: error: 1 byte written just past the end of a 100-byte block [dbgmalloc:heap-overflow]
 * @case 3
 * @expect {copy}: error: *past the end of a 100-byte block* [dbgmalloc:heap-overflow]
 * @case 4
 * @expect {compare}: error: *past the end of a 100-byte block* [dbgmalloc:heap-overflow]
 * @case 5
 * @expect {copy}: error: *of a freed 100-byte block* [dbgmalloc:use-after-free]
 */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

enum {
    OVERFLOW_FIRST_SLAB = 1,
    OVERFLOW_COLLIDING_SLAB,
    MEMCPY_OVERFLOW,
    MEMCMP_OVERFLOW,
    MEMCPY_TO_FREED
};

#define TABLE_PERIOD ((uintptr_t)2 << 30)
#define TABLE_INDEX(block) ((uintptr_t)(block) % TABLE_PERIOD >> 16)

static char *block_by_index[TABLE_PERIOD >> 16];
static char *blocks[1000000];

int main(void)
{
    static char text[200];
    size_t count = 0;
    char *colliding;

    for (; count < 200000; count++) {
        blocks[count] = malloc(24);
        block_by_index[TABLE_INDEX(blocks[count])] = blocks[count];
    }
    REQUIRE(mmap(NULL, TABLE_PERIOD - (32 << 20), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) !=
            MAP_FAILED);
    for (; !block_by_index[TABLE_INDEX(colliding = malloc(100))]; blocks[count++] = colliding)
        REQUIRE(count < sizeof blocks / sizeof *blocks);

    memset(block_by_index[TABLE_INDEX(colliding)], 'x', 24);
    if (FAULTY == OVERFLOW_FIRST_SLAB)
        block_by_index[TABLE_INDEX(colliding)][24] = 'x';
    if (FAULTY == MEMCPY_TO_FREED)
        free(colliding);
    memcpy(colliding, text, 100 + (FAULTY == MEMCPY_OVERFLOW));               /* @at copy */
    REQUIRE(memcmp(colliding, text, 100 + (FAULTY == MEMCMP_OVERFLOW)) == 0); /* @at compare */
    if (FAULTY == OVERFLOW_COLLIDING_SLAB)
        colliding[100] = 'x';
    for (char *block = colliding; block; block = count ? blocks[--count] : NULL)
        free(block); /* @at free */
    return 0;
}
