/*
 * If the program exits on a signal stack or a coroutine stack that is a local array, the frames below
 * that array are still live.
 *
 * Under qemu-ppc, libgcc's unwinder aborts at any signal frame.
 *
 * @case 1
 * @needs native
 * @case 2
 * @needs glibc
 */
#define _GNU_SOURCE
#include <signal.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#ifdef __GLIBC__
#include <ucontext.h>

static ucontext_t coroutine;
#endif

static void exit_program(void)
{
    exit(0);
}

static void exit_on_signal(int signal_number)
{
    (void)signal_number;
    exit_program();
}

static void switch_stack_with_live_block(void)
{
    char *volatile block = malloc(100);

    if (FAULTY == 1)
        raise(SIGTERM);
#ifdef __GLIBC__
    if (FAULTY == 2)
        setcontext(&coroutine);
#endif
    free(block);
}

int main(void)
{
    char local_stack[1 << 17];
    stack_t stack = {.ss_sp = local_stack, .ss_size = sizeof local_stack};
    struct sigaction action = {.sa_flags = SA_ONSTACK};

    action.sa_handler = exit_on_signal;
    if (FAULTY == 1)
        REQUIRE(!sigaltstack(&stack, NULL) && !sigaction(SIGTERM, &action, NULL));
#ifdef __GLIBC__
    REQUIRE(!getcontext(&coroutine));
    coroutine.uc_stack = stack;
    makecontext(&coroutine, exit_program, 0);
#endif
    switch_stack_with_live_block();
    return FAULTY;
}
