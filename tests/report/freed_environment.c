/*
 * An access through an environment entry that has been freed is reported, and does not crash the
 * reporter.
 *
 * @needs posix native gnu
 * @options guard=after
 * @case 1
 * @expect *error: * of a freed 18-byte block [dbgmalloc:use-after-free]
 * @status SEGV
 * @case 2
 * @expect *error: * of a freed 18-byte block [dbgmalloc:use-after-free]
 * @status SEGV
 */
#define _GNU_SOURCE 1
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    char *assignment = strdup("CACHE_NAME=memory");

    if (FAULTY == 2) /* a search for PATH then reaches the freed entry */
        unsetenv("PATH");
    REQUIRE(putenv(assignment) == 0);
    if (FAULTY)
        free(assignment);
    REQUIRE(secure_getenv("CACHE_NAME")); /* not a checked call, so the access traps */
    return 0;
}
