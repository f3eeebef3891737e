/*
 * A write before a block, at either end of the redzone, is detected when the block is freed.
 *
 * @portable
 * @case 1
 * @expect {free}: error: 1 byte written just before * 12-byte block [dbgmalloc:heap-underflow]
 * @expect {allocation}: note: allocated*
 * @case 2
 * @options[bare] redzone=8
 * @expect {free}: error: 1 byte written 8 bytes before * 12-byte block [dbgmalloc:heap-underflow]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    static const int offsets[] = {0, -1, -8};
    char *name = malloc(12); /* @at allocation */

    name[offsets[FAULTY]] = 'x';
    free(name); /* @at free */
    return 0;
}
