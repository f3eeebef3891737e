/*
 * Code that installs a handler only for a signal with the default action gets its handler: prebuilt
 * code before the first allocation, and code built with dbgmalloc.h at any time. Crashes are still
 * explained before such a handler runs.
 *
 * @needs posix gnu native
 * @case 1
 * @needs glibc x86_64
 * @expect *error: libc free() or realloc() aborted on * [dbgmalloc:mismatched-free]
 * @status 3
 */
#define _GNU_SOURCE 1
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "../libc/libc_allocator.h"
#include "dbgmalloc.h"
#include "../harness/fault.h"

typedef int sigaction_function(int, const struct sigaction *, struct sigaction *);

/* libc's function, as prebuilt code calls it. */
sigaction_function libc_sigaction __asm__("sigaction");

static volatile sig_atomic_t last_signal;

static void record_signal(int signal_number)
{
    if (FAULTY)
        _exit(3);
    last_signal = signal_number;
}

static void install_if_default(sigaction_function *set_action, int signal_number)
{
    struct sigaction action;

    REQUIRE(set_action(signal_number, NULL, &action) == 0);
    REQUIRE(action.sa_handler == SIG_DFL);
    action.sa_handler = record_signal;
    REQUIRE(set_action(signal_number, &action, NULL) == 0);
}

int main(void)
{
    static const int signals[] = {SIGABRT, SIGBUS, SIGILL, SIGTRAP, SIGSEGV, SIGUSR1};
    void *block;

    for (int i = 0; i < 4; i++)
        install_if_default(libc_sigaction, signals[i]);
    block = malloc(1);
    install_if_default(sigaction, SIGSEGV);
    install_if_default(sigaction, SIGUSR1);
    if (FAULTY)
        libc_free(block);
    for (int i = 0; i < 6; i++)
        REQUIRE(raise(signals[i]) == 0 && last_signal == signals[i]);
    free(block);
    return 0;
}
