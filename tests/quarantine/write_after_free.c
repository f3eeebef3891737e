/*
 * A write to a freed block is detected by dbgmalloc_check(), on quarantine eviction, or at exit.
 *
 * @portable
 * @case 1
 * @expect *: error: 1 byte written at offset 5 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @expect[posix] {check}: note: detected on heap check*
 * @expect {free}: note: freed*
 * @expect {allocation}: note: allocated*
 * @case 2
 * @expect {free}: error: 1 byte written at offset 5 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @expect {churn}: note: detected on quarantine eviction*
 * @expect {free}: note: freed*
 * @expect {allocation}: note: allocated*
 * @options[posix] quarantine=64k
 * @options[amiga] quarantine=4k
 * @case 3
 * @needs hosted
 * @expect *: error: 1 byte written at offset 5 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @expect {allocation}: note: allocated*
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    char *name = malloc(24); /* @at allocation */
    int i;

    name[5] = 'x';
    free(name); /* @at free */
    if (FAULTY)
        name[5] = 'x';
    if (FAULTY == 3)
        return 0;
    if (FAULTY != 2)
        REQUIRE(dbgmalloc_check() == 0); /* @at check */
    for (i = 0; i < 3000; i++)
        free(malloc(100)); /* @at churn */
    REQUIRE(!FAULTY);
    return 0;
}
