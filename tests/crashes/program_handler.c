/*
 * The program's SIGSEGV handler keeps working, whether it was installed before or after the library
 * started. The handler can recover from a fault, and it runs after the library's report.
 *
 * @needs posix native gnu
 * @options guard=after
 * @case 1
 * @status 3
 * @expect {overrun}: error: *just past the end of a 16-byte block [dbgmalloc:heap-overflow]
 * @expect handled
 * @case 2
 * @status 3
 * @expect {overrun}: error: *just past the end of a 16-byte block [dbgmalloc:heap-overflow]
 * @expect handled
 * @case 3
 * @status SEGV
 * @case 4
 * @status abort
 * @case 5
 * @status SEGV
 * @expect {overrun}: error: *just past the end of a 16-byte block [dbgmalloc:heap-overflow]
 * @expect re-raised
 */
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static char *page;
static size_t page_size;

/* Unprotects `page`, as a garbage collector's write barrier does. Exits on a fault at any other
   address. */
static void handle_fault(int signal_number, siginfo_t *info, void *context)
{
    (void)signal_number;
    (void)context;
    if (info->si_addr == page) {
        mprotect(page, page_size, PROT_READ | PROT_WRITE);
        return;
    }
    fault_print("handled\n");
    _exit(3);
}

static void reraise_signal(int signal_number)
{
    fault_print("re-raised\n");
    REQUIRE(signal(signal_number, SIG_DFL) == reraise_signal);
    raise(signal_number);
}

static void install_handler(void)
{
    struct sigaction action = {.sa_sigaction = handle_fault, .sa_flags = SA_SIGINFO};

    sigaction(SIGSEGV, &action, NULL);
}

/* Runs before the library's constructor, which has priority 101. */
__attribute__((constructor(100))) static void install_handler_early(void)
{
    install_handler();
}

static void fault_and_recover(void)
{
    page_size = (size_t)sysconf(_SC_PAGESIZE);
    page = valloc(page_size);
    mprotect(page, page_size, PROT_NONE);
    *(volatile char *)page = 1;
    REQUIRE(*page == 1);
    free(page);
}

int main(void)
{
    volatile char *name = malloc(16);

    if (FAULTY == 2)
        install_handler();
    fault_and_recover();
    if (FAULTY == 3) {
        signal(SIGSEGV, SIG_DFL);
        raise(SIGSEGV);
    }
    if (FAULTY == 4)
        abort();
    if (FAULTY == 5)
        signal(SIGSEGV, reraise_signal);
    name[FAULTY ? 16 : 15] = 0; /* @at overrun */
    free((void *)name);
    return 0;
}
