/*
 * dbgmalloc_report_leaks() prints the same leak report as program exit, on every target.
 *
 * @portable
 * @options leaks=off
 * @expect {allocation}: warning: 24 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect dbgmalloc: 24 bytes in 1 block leaked
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void *volatile only_pointer;

static void allocate_and_clear_pointer(void)
{
    only_pointer = malloc(24); /* @at allocation */
    if (!FAULTY)
        free(only_pointer);
    only_pointer = NULL;
}

int main(void)
{
    allocate_and_clear_pointer();
    REQUIRE(dbgmalloc_report_leaks() == (size_t)FAULTY);
    return 0;
}
