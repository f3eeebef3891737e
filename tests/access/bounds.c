/*
 * An out-of-bounds load or store is reported at the access, with the exact byte offset.
 *
 * @portable
 * @needs access
 * @flags $ACCESS_FLAGS
 * @case 1
 * @expect[posix] {read}: error: 1 byte read just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @expect[!posix] *: error: 1 byte read just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @expect {allocation}: note: allocated*
 * @case 2
 * @expect[posix] {write}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @expect[!posix] *: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @case 3
 * @expect[posix] {read}: error: 1 byte read just before a 10-byte block [dbgmalloc:heap-underflow]
 * @expect[!posix] *: error: 1 byte read just before a 10-byte block [dbgmalloc:heap-underflow]
 * @case 4
 * @expect[posix] {write}: error: 1 byte written just before a 10-byte block [dbgmalloc:heap-underflow]
 * @expect[!posix] *: error: 1 byte written just before a 10-byte block [dbgmalloc:heap-underflow]
 * @case 5
 * @expect *: error: 2 bytes read just past the end of a 10-byte block, by a load of 4 bytes [dbgmalloc:heap-overflow]
 * @case 6
 * @expect *: error: 1 byte read just past the end of a 0-byte block [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static char load_byte(const volatile char *byte)
{
    return *byte; /* @at read */
}

static void store_byte(volatile char *byte)
{
    *byte = 'x'; /* @at write */
}

int main(void)
{
    char *name = calloc(1, 10); /* @at allocation */
    char *empty = malloc(0);    /* NOLINT(clang-analyzer-optin.portability.UnixAPI) */

    load_byte(name + (FAULTY == 1 ? 10 : 9));
    store_byte(name + (FAULTY == 2 ? 10 : 9));
    load_byte(name - (FAULTY == 3));
    store_byte(name - (FAULTY == 4));
    (void)((volatile int *)name)[FAULTY == 5 ? 2 : 1];
    load_byte(FAULTY == 6 ? empty : name);
    free(empty);
    free(name);
    return 0;
}
