/*
 * A one-byte overflow is detected when the block is freed.
 *
 * @portable
 * @expect {free}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @expect {free}: note: detected on free*
 * @expect {allocation}: note: allocated*
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    char *name = malloc(10); /* @at allocation */

    name[FAULTY ? 10 : 9] = 'x';
    free(name); /* @at free */
    return 0;
}
