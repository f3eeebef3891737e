/*
 * A function that tail-calls the library has no frame, but the report shows both its line and its
 * caller's line.
 *
 * @flags -O2
 * @needs gnu cfi
 * @expect {copy}: warning: 5 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {caller}: note:   called from main
 */
#define _POSIX_C_SOURCE 200809L
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

__attribute__((noinline)) static char *copy_string(const char *text)
{
    return strdup(text); /* @at copy */
}

int main(void)
{
    char *text = copy_string(fault_opaque("text")); /* @at caller */

    if (!FAULTY)
        free(text);
    return 0;
}
