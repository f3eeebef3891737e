/*
 * Freeing a pointer into a block or into its redzones is reported, and the report names the block.
 *
 * @portable
 * @case 1
 * @expect {free}: error: free of an interior pointer, at offset 1 of a 40-byte block [dbgmalloc:invalid-free]
 * @expect {allocation}: note: allocated*
 * @case 2
 * @expect {free}: error: free of an interior pointer, at offset 16 of a 40-byte block [dbgmalloc:invalid-free]
 * @case 3
 * @expect {free}: error: free of an interior pointer, just past the end of a 40-byte block [dbgmalloc:invalid-free]
 * @case 4
 * @expect {free}: error: free of an interior pointer, 4 bytes before a 40-byte block [dbgmalloc:invalid-free]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    static const int offsets[] = {0, 1, 16, 40, -4};
    char *name = malloc(40); /* @at allocation */

    free(name + offsets[FAULTY]); /* @at free */
    return 0;
}
