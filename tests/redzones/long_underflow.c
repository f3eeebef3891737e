/*
 * A long underflow that overwrites other blocks is attributed to the underflowed block.
 *
 * @expect {check}: error: * written *before a 41-byte block [dbgmalloc:heap-underflow]
 * @expect {source}: note: allocated in main
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

enum {
    BLOCK_COUNT = 300
};

int main(void)
{
    static char *blocks[BLOCK_COUNT];
    char *source;

    for (int i = 0; i < BLOCK_COUNT; i++)
        blocks[i] = malloc(40);
    source = malloc(41); /* @at source */
    for (int i = 40; i >= (FAULTY ? -8192 : 0); i--)
        source[i] = 'A';
    dbgmalloc_check(); /* @at check */
    free(source);
    for (int i = 0; i < BLOCK_COUNT; i++)
        free(blocks[i]);
    return 0;
}
