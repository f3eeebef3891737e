/*
 * malloc(0) returns a unique block, and any write to that block is an overflow.
 *
 * @portable
 * @expect {free}: error: 1 byte written just past the end of a 0-byte block [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    char *first = malloc(0);
    char *second = malloc(0);

    REQUIRE(first && second && first != second);
    if (FAULTY)
        *first = 'x';
    free(first); /* @at free */
    free(second);
    return 0;
}
