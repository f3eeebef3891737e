/*
 * The report of a second free, or of a realloc after a free, names the first free and the
 * allocation.
 *
 * @portable
 * @case 1
 * @expect {again}: error: double free: * of a freed 32-byte block [dbgmalloc:double-free]
 * @expect {free}: note: *freed*
 * @expect {allocation}: note: allocated*
 * @case 2
 * @expect {realloc}: error: double free: * of a freed 32-byte block [dbgmalloc:double-free]
 * @expect {free}: note: *freed*
 * @case 3
 * @needs posix
 * @options quarantine=0
 * @expect {again}: error: double free: * of a freed 32-byte block [dbgmalloc:double-free]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    char *name = malloc(32); /* @at allocation */

    free(name); /* @at free */
    if (FAULTY == 2)
        name = realloc(name, 64); /* @at realloc */
    free(FAULTY ? name : NULL);   /* @at again */
    return 0;
}
