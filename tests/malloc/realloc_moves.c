/*
 * realloc moves a block even when the size does not grow, so that use of the old pointer is
 * detected.
 *
 * @portable
 * @case 1
 * @expect *: error: 1 byte written at offset 2 of a freed 20-byte block [dbgmalloc:use-after-free]
 * @expect[posix] {check}: note: detected on heap check*
 * @expect {realloc}: note: freed*
 * @case 2
 * @expect {free}: error: 1 byte written just past the end of a 19-byte block [dbgmalloc:heap-overflow]
 * @expect {realloc}: note: allocated*
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    char *old = malloc(20);
    char *moved;

    old[18] = 'k';
    moved = realloc(old, 19); /* @at realloc */
    REQUIRE(moved != old && moved[18] == 'k');
    (FAULTY == 1 ? old : moved)[2] = 'x';
    moved[FAULTY == 2 ? 19 : 18] = 'x';
    if (FAULTY != 2)
        dbgmalloc_check(); /* @at check */
    free(moved);           /* @at free */
    return 0;
}
