/*
 * SIGSEGV, SIGBUS and SIGTRAP still terminate the program when raise() sends them and no fault has
 * occurred.
 *
 * @needs posix native
 * @case 1
 * @status SEGV
 * @case 2
 * @status BUS
 * @case 3
 * @status TRAP
 */
#include <signal.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    static const int signals[] = {0, SIGSEGV, SIGBUS, SIGTRAP};

    free(malloc(1));
    if (FAULTY)
        raise(signals[FAULTY]);
    return 0;
}
