/*
 * A buffer that libc keeps is checked by the later calls that use it.
 *
 * @needs calls
 * @case 1
 * @needs glibc
 * @expect {fclose}: error: fclose reads 1 byte at offset 0 of a freed 4096-byte block [dbgmalloc:use-after-free]
 * @case 2
 * @needs glibc
 * @expect *error: exit reads 1 byte at offset 0 of a freed 4096-byte block [dbgmalloc:use-after-free]
 * @case 3
 * @expect {getenv}: error: getenv reads a string at offset 0 of a freed 11-byte block [dbgmalloc:use-after-free]
 * @case 4
 * @expect {setvbuf}: error: setvbuf writes 1 byte just past the end of a 4096-byte block* [dbgmalloc:heap-overflow]
 */
#define _GNU_SOURCE
#include "dbgmalloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../harness/fault.h"

int main(void)
{
    FILE *stream = FAULTY == 2 ? stdout : tmpfile();
    char *buffer = fault_opaque(malloc(4096));
    char *variable = fault_opaque(strdup("KEPT=value"));

    REQUIRE(setvbuf(stream, buffer, _IOFBF, 4096 + (FAULTY == 4)) == 0); /* @at setvbuf */
    REQUIRE(fputs("pending", stream) >= 0);
    REQUIRE(putenv(variable) == 0);
    if (FAULTY == 3)
        free(variable);
    REQUIRE(getenv("KEPT") == variable + 5); /* @at getenv */
    REQUIRE(unsetenv("KEPT") == 0);
    free(variable);
    REQUIRE(getenv("KEPT") == NULL);

    /* Once it is flushed, a buffer that is no longer written to may be freed. */
    if (FAULTY == 0)
        REQUIRE(fflush(stream) == 0);
    free(buffer);
    if (FAULTY != 2)
        REQUIRE(fclose(stream) == 0); /* @at fclose */
    return 0;
}
