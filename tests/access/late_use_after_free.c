/*
 * An access to a block whose slab or span is gone is still a use after free. An access to heap
 * memory that has never held a block is an overflow.
 *
 * @needs access posix
 * @flags $ACCESS_FLAGS
 * @options quarantine=256k
 * @case 1
 * @expect {small}: error: 1 byte written at *, in a block that was freed long ago [dbgmalloc:use-after-free]
 * @case 2
 * @expect {large}: error: memset writes 100 bytes at *, in a block that was freed long ago [dbgmalloc:use-after-free]
 * @case 3
 * @expect {far}: error: 1 byte written at *, in heap memory that holds no block [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

enum {
    BLOCK_COUNT = 2000
};

static char *blocks[BLOCK_COUNT];

int main(void)
{
    char *large = malloc(200000);
    char *live = malloc(3000);

    if (FAULTY == 3)
        live[30000] = 1; /* @at far */
    for (int i = 0; i < BLOCK_COUNT; i++)
        blocks[i] = malloc(1000);
    free(large);
    for (int i = 0; i < BLOCK_COUNT; i++)
        free(blocks[i]);
    if (FAULTY == 1)
        blocks[BLOCK_COUNT / 2][8] = 1; /* @at small */
    if (FAULTY == 2)
        memset(large + 100000, 0, 100); /* @at large */
    free(live);
    return 0;
}
