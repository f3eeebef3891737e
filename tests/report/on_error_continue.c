/*
 * With on_error=continue, an invalid call has no effect, each site is reported once, and the exit
 * status is nonzero.
 *
 * @options on_error=continue
 * @case 1
 * @expect {interior}: error: * [dbgmalloc:invalid-free]
 * @expect {again}: error: * [dbgmalloc:double-free]
 * @status nonzero
 * @case 2
 * @options exitcode=42
 * @expect {interior}: error: * [dbgmalloc:invalid-free]
 * @expect {again}: error: * [dbgmalloc:double-free]
 * @status 42
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    struct dbgmalloc_statistics statistics;

    for (int i = 0; i < 3; i++) {
        char *name = malloc(8);

        free(FAULTY ? name + 1 : NULL); /* @at interior */
        name[7] = 'x';
        free(name);
        free(FAULTY ? name : NULL); /* @at again */
    }
    dbgmalloc_get_statistics(&statistics);
    REQUIRE(statistics.total_frees == 3 && statistics.live_blocks == 0);
    return 0;
}
