/*
 * The library does not replace the program's SIGUSR1 handler, whether that was installed before or
 * after the first allocation. The `signal` option selects another signal, or none.
 *
 * @case 1
 * @options signal=USR2
 * @expect dbgmalloc: heap ok*
 * @case 2
 * @options signal=off
 * @status USR1
 */
#define _GNU_SOURCE 1
#include <signal.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static volatile sig_atomic_t call_count;

static void count_signal(int signal_number)
{
    call_count += signal_number == SIGUSR1;
}

static void require_program_handler_called(void)
{
    call_count = 0;
    free(malloc(1));
    dbgmalloc_configure("stack=8");
    raise(SIGUSR1);
    REQUIRE(call_count == 1);
}

int main(void)
{
    if (FAULTY == 2)
        return raise(SIGUSR1);
    signal(SIGUSR1, count_signal);
    require_program_handler_called();
    signal(SIGUSR1, SIG_IGN);
    signal(SIGUSR1, count_signal);
    require_program_handler_called();
    return FAULTY ? raise(SIGUSR2) : 0;
}
