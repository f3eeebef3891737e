/*
 * When a sweep verifies many adjacent freed slots at once, it attributes a write to the correct
 * block.
 *
 * @needs posix
 * @options quarantine=1M
 * @case 1
 * @expect {corrupted}: error: 1 byte written at offset 5 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @case 2
 * @expect {corrupted}: error: 1 byte written at offset 5 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @case 3
 * @expect {corrupted}: error: 1 byte written at offset 5 of a freed 24-byte block [dbgmalloc:use-after-free]
 */
#include <stdlib.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define BLOCK_COUNT 200

/* Frees about `kilobytes` KB, in blocks of a size class that the test does not otherwise use. */
static void churn(int kilobytes)
{
    for (int i = 0; i < kilobytes; i++)
        free(malloc(960));
}

int main(void)
{
    static const int corrupted_index[] = {0, 0, 100, BLOCK_COUNT - 1};
    static char *blocks[BLOCK_COUNT];

    for (int i = 0; i < BLOCK_COUNT; i++)
        blocks[i] = malloc(24);
    for (int i = 0; i < BLOCK_COUNT; i++) {
        if (i != corrupted_index[FAULTY])
            free(blocks[i]);
    }
    free(blocks[corrupted_index[FAULTY]]); /* @at corrupted */
    churn(1200);
    if (FAULTY)
        blocks[corrupted_index[FAULTY]][5] = 'x';
    churn(800);
    _exit(0);
}
