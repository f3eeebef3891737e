/*
 * Large blocks, which have their own pages, get the same checks as small blocks.
 *
 * @case 1
 * @expect {free}: error: 1 byte written just past the end of a 1048576-byte block [dbgmalloc:heap-overflow]
 * @case 2
 * @expect {free}: error: 1 byte written just before * 1048576-byte block [dbgmalloc:heap-underflow]
 * @case 3
 * @expect {free}: error: free of an interior pointer, at offset 900000 of a 1048576-byte block [dbgmalloc:invalid-free]
 * @case 4
 * @expect {again}: error: double free: free of a freed 1048576-byte block [dbgmalloc:double-free]
 * @case 5
 * @expect *: error: 1 byte written at offset 900000 of a freed 1048576-byte block [dbgmalloc:use-after-free]
 * @case 6
 * @expect {huge}: error: double free: free of a freed 67108864-byte block [dbgmalloc:double-free]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

enum {
    SIZE = 1 << 20,
    INTERIOR_OFFSET = 900000
};

int main(void)
{
    char *block = malloc(SIZE);
    char *huge = malloc(64 << 20);

    block[FAULTY == 1 ? SIZE : SIZE - 1] = 'x';
    block[FAULTY == 2 ? -1 : 0] = 'x';
    free(FAULTY == 3 ? block + INTERIOR_OFFSET : block); /* @at free */
    free(FAULTY == 4 ? block : NULL);                    /* @at again */
    if (FAULTY == 5)
        block[INTERIOR_OFFSET] = 'x';
    free(huge);
    free(FAULTY == 6 ? huge : NULL); /* @at huge */
    return 0;
}
