/*
 * An overflow is detected by whichever comes first: realloc, a heap validation, or program exit.
 *
 * @portable
 * @case 1
 * @expect {realloc}: error: 1 byte written just past the end of a 7-byte block [dbgmalloc:heap-overflow]
 * @expect {allocation}: note: allocated*
 * @case 2
 * @expect *: error: 1 byte written just past the end of a 7-byte block [dbgmalloc:heap-overflow]
 * @expect[posix] {check}: note: detected on heap check*
 * @expect {allocation}: note: allocated*
 * @case 3
 * @expect *: error: 1 byte written just past the end of a 7-byte block [dbgmalloc:heap-overflow]
 * @expect[posix] {step}: note: detected on heap check*
 * @case 4
 * @needs hosted
 * @expect {allocation}: error: 1 byte written just past the end of a 7-byte block [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static char *name;

static void overflow_in_case(int case_number)
{
    name[FAULTY == case_number ? 7 : 6] = '\0';
}

int main(void)
{
    int step;

    name = malloc(7); /* @at allocation */
    overflow_in_case(2);
    REQUIRE(dbgmalloc_check() == 0); /* @at check */
    overflow_in_case(3);
    for (step = 0; step < 20; step++)
        REQUIRE(dbgmalloc_check_some(1) == 0); /* @at step */
    overflow_in_case(4);
    if (FAULTY == 4)
        return 0;
    overflow_in_case(1);
    name = realloc(name, 70); /* @at realloc */
    free(name);
    return 0;
}
