/*
 * A signal handler that uses the heap while it interrupts the allocator causes no deadlock and no
 * corruption. The test is native only, because libgcc's unwinder aborts in any handler under
 * qemu-ppc.
 *
 * @needs native
 */
#define _GNU_SOURCE 1
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static volatile sig_atomic_t call_count;
static char *live_block;

static void use_heap_in_handler(int signal_number)
{
    char *new_block = calloc(1, 40);

    REQUIRE(new_block && new_block[39] == 0);
    live_block = realloc(live_block, (size_t)signal_number + (size_t)call_count);
    REQUIRE(live_block && *live_block == 'k');
    free(call_count % 2 ? live_block : new_block);
    if (call_count++ % 2)
        live_block = memset(new_block, 'k', 1);
}

int main(void)
{
    struct itimerval interval = {{0, 200}, {0, 200}};

    live_block = strdup("k");
    signal(SIGALRM, use_heap_in_handler);
    setitimer(ITIMER_REAL, &interval, NULL);
    for (size_t i = 0; call_count < 300; i++)
        free(malloc(i % 3000));
    signal(SIGALRM, SIG_IGN);
    free(live_block);
    return dbgmalloc_check();
}
