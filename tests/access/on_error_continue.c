/*
 * With on_error=continue, an invalid load is reported once, however often it executes.
 *
 * @needs access posix
 * @flags $ACCESS_FLAGS
 * @options on_error=continue
 * @status nonzero
 * @expect {read}: error: 1 byte read just past the end of an 8-byte block [dbgmalloc:heap-overflow]
 * @expect continued
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    char *name = calloc(1, 8);

    for (int i = 0; i < (FAULTY ? 12 : 8); i++)
        (void)((volatile char *)name)[i]; /* @at read */
    if (FAULTY)
        fault_print("continued\n");
    free(name);
    return 0;
}
