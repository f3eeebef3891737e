/*
 * A block is reachable at exit if its only pointer is in a callee-saved register of exit()'s caller.
 *
 * @needs posix gnu
 * @flags -O2
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

/* The compiler cannot tell that a call through this never returns, so `block` stays live. */
static void (*volatile exit_function)(int) = exit;

int main(void)
{
    char *block = fault_opaque(malloc(10));

    exit_function(0);
    free(block);
    return 1;
}
