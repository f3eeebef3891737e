/*
 * An overflow of many kilobytes overwrites live and freed neighbours. The first report names the
 * overflowed block, whichever block is verified first.
 *
 * @case 1
 * @expect {source_free}: error: at least * bytes written just past the end of a 41-byte block [dbgmalloc:heap-overflow]
 * @expect {source}: note: allocated in main
 * @case 2
 * @expect {neighbour}: error: * written just past the end of a 41-byte block [dbgmalloc:heap-overflow]
 * @expect {source}: note: allocated in main
 * @case 3
 * @expect {check}: error: * written just past the end of a 41-byte block [dbgmalloc:heap-overflow]
 * @expect {source}: note: allocated in main
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

enum {
    BLOCK_COUNT = 600,
    SOURCE_INDEX = 100,
    OVERFLOW_LENGTH = 20000
};

int main(void)
{
    static char *blocks[BLOCK_COUNT];
    char *neighbour = NULL;

    for (int i = 0; i < BLOCK_COUNT; i++)
        if (i == SOURCE_INDEX)
            blocks[i] = malloc(41); /* @at source */
        else
            blocks[i] = malloc(40);
    for (int i = 1; i < BLOCK_COUNT; i += 2)
        free(blocks[i]);
    for (int i = 0; i < (FAULTY ? OVERFLOW_LENGTH : 41); i++)
        blocks[SOURCE_INDEX][i] = 'A';
    for (int i = 0; i < BLOCK_COUNT; i += 2)
        if (blocks[i] > blocks[SOURCE_INDEX] + OVERFLOW_LENGTH / 2 &&
            blocks[i] < blocks[SOURCE_INDEX] + OVERFLOW_LENGTH)
            neighbour = blocks[i];
    REQUIRE(neighbour);
    if (FAULTY == 1)
        free(blocks[SOURCE_INDEX]); /* @at source_free */
    if (FAULTY == 2)
        free(neighbour); /* @at neighbour */
    dbgmalloc_check();   /* @at check */
    for (int i = 0; i < BLOCK_COUNT; i += 2)
        free(blocks[i]);
    return 0;
}
