/*
 * A call that has accepted a block does not make a later call accept it after its free.
 *
 * @portable
 * @expect {set}: error: memset writes 24 bytes at offset 0 of a freed 24-byte block [dbgmalloc:use-after-free]
 */
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static volatile size_t size = 24;

int main(void)
{
    char *block = malloc(size);

    memset(fault_opaque(block), 1, size);
    free(fault_opaque(block));
    if (FAULTY)
        memset(fault_opaque(block), 2, size); /* @at set */
    return 0;
}
