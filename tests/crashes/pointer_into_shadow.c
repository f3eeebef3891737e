/*
 * A wild pointer into the address range of the shadow crashes, as it does in a plain build.
 *
 * @needs posix native shadow x86_64
 * @flags $ACCESS_FLAGS
 * @case 1
 * @status SEGV
 * @case 2
 * @status SEGV
 * @case 3
 * @status SEGV
 */
#include <stdint.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    char *volatile low_pointer = (char *)(uintptr_t)0x3100000030;
    char *volatile high_pointer = (char *)(uintptr_t)0x80000000000;

    if (FAULTY == 1)
        return *low_pointer;
    if (FAULTY == 2)
        *high_pointer = 1;
    if (FAULTY == 3)
        return (int)strlen(low_pointer);
    return 0;
}
