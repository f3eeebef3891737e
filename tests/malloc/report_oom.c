/*
 * With report_oom, an allocation that fails is reported with its site and the heap's totals.
 *
 * @portable
 * @case 1
 * @options report_oom
 * @expect {malloc}: note: allocation of * bytes failed: out of memory [dbgmalloc:failed-allocation]
 * @expect dbgmalloc: heap: 30 bytes in 2 blocks live, 130 bytes at the peak
 * @expect {realloc}: note: allocation of * bytes failed: out of memory [dbgmalloc:failed-allocation]
 * @case 2
 * @options report_oom report_oom=off
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static volatile size_t huge_size = (size_t)-1 / 4 * 3;

int main(void)
{
    char *first = malloc(10);
    char *second = malloc(20);

    free(fault_opaque(malloc(100)));
    REQUIRE(!fault_opaque(malloc(huge_size)));         /* @at malloc */
    REQUIRE(!realloc(fault_opaque(first), huge_size)); /* @at realloc */
    free(first);
    free(fault_opaque(second));
    return 0;
}
