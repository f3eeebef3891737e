/*
 * A freed block stays in the quarantine until `quarantine` more bytes have been freed. One huge
 * free does not evict the block.
 *
 * @options quarantine=1M
 * @case 1
 * @expect {check}: error: 1 byte written at offset 3 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @expect {free}: note: freed in main
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    char *old = malloc(24);

    free(old); /* @at free */
    for (int i = 0; i < 5000; i++) {
        char *later = malloc(24);

        REQUIRE(later != old);
        free(later);
    }
    free(malloc(900 << 10));
    free(malloc(64 << 20));
    for (int i = 0; i < 1000; i++)
        free(malloc(24));
    if (FAULTY)
        old[3] = 'x';
    return dbgmalloc_check(); /* @at check */
}
