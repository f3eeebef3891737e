/*
 * SIGUSR1 validates the heap, and does not terminate the program, even before the first allocation.
 *
 * @case 0
 * @expect dbgmalloc: heap ok*
 */
#include <signal.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    return raise(SIGUSR1);
}
