/*
 * Stack and static memory cannot be freed or reallocated.
 *
 * @portable
 * @case 1
 * @expect[posix] {free}: error: free of a pointer to the stack, * [dbgmalloc:invalid-free]
 * @expect[!posix] {free}: error: * [dbgmalloc:invalid-free]
 * @case 2
 * @expect[posix] {free}: error: free of a pointer to static memory, * [dbgmalloc:invalid-free]
 * @expect[!posix] {free}: error: * [dbgmalloc:invalid-free]
 * @case 3
 * @needs posix
 * @expect {free}: error: free of a pointer to static memory, * [dbgmalloc:invalid-free]
 * @case 4
 * @expect {realloc}: error: * [dbgmalloc:invalid-free]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    static char global[64];
    char local[64];
    char *pointers[5];

    pointers[0] = NULL;
    pointers[1] = local + 16;
    pointers[2] = global + 16;
    pointers[3] = fault_opaque("a literal");
    pointers[4] = local;
    if (FAULTY == 4)
        pointers[4] = realloc(local, 10); /* @at realloc */
    free(pointers[FAULTY]);               /* @at free */
    return 0;
}
