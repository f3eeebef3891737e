/*
 * The library's copy of a `struct sigaction` does not retain stale pointers from the stack memory
 * in which libc built the structure.
 *
 * @needs native
 * @expect {stale}: warning: 20 bytes in 1 block leaked [dbgmalloc:leak]
 */
#define _GNU_SOURCE 1
#include <signal.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void *volatile root;

static void leave_stale_pointers(void)
{
    void *volatile copies[8000];

    for (int i = 0; i < 8000; i++)
        copies[i] = root;
}

static void on_crash(int signal_number)
{
    _Exit(signal_number);
}

int main(void)
{
    REQUIRE(signal(SIGBUS, on_crash) != SIG_ERR);
    root = malloc(20); /* @at stale */
    leave_stale_pointers();
    REQUIRE(signal(SIGSEGV, on_crash) != SIG_ERR);
    if (FAULTY)
        root = NULL;
    return 0;
}
