/*
 * The registers, live frames and thread-local data of other threads are roots, but their dead
 * frames are not. The leak scan does not interrupt their system calls.
 *
 * @flags -O2
 * @needs gnu native
 * @expect {leak}: warning: 77 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {leak}: warning: 77 bytes in 1 block leaked [dbgmalloc:leak]
 */
#define _GNU_SOURCE
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

enum wait_mode {
    POLL,
    PAUSE,
    SPIN,
    SIGWAIT,
    BLOCK_ALL_SIGNALS,
    WAIT_MODE_COUNT
};

static sem_t ready;
static void *volatile sink;
static volatile int keep_spinning = 1;
static _Thread_local void *volatile local;

__attribute__((noinline)) static void leave_stale_pointers(void)
{
    void *volatile copies[2000];

    copies[0] = malloc(77); /* @at leak */
    for (int i = 1; i < 1000; i++)
        copies[i] = copies[0];
}

static void wait_in_mode(enum wait_mode wait_mode, const sigset_t *all_signals)
{
    int signal_number;

    if (wait_mode == POLL)
        poll(NULL, 0, 100000);
    if (wait_mode == PAUSE || wait_mode == BLOCK_ALL_SIGNALS)
        pause();
    if (wait_mode == SIGWAIT)
        sigwait(all_signals, &signal_number);
    while (wait_mode == SPIN && keep_spinning)
        continue;
}

static void *run_worker(void *argument)
{
    enum wait_mode wait_mode = (enum wait_mode)(size_t)argument;
    sigset_t all_signals;
    void *a, *b;

    if (FAULTY && wait_mode == POLL)
        leave_stale_pointers();
    a = malloc(1), b = malloc(2), local = malloc(3);
    sigfillset(&all_signals);
    if (wait_mode >= SIGWAIT)
        pthread_sigmask(SIG_BLOCK, &all_signals, NULL);
    sem_post(&ready);
    wait_in_mode(wait_mode, &all_signals);
    REQUIRE(!"the wait was interrupted");
    sink = a, sink = b;
    return NULL;
}

int main(void)
{
    pthread_t thread;

    sem_init(&ready, 0, 0);
    for (size_t wait_mode = 0; wait_mode < WAIT_MODE_COUNT; wait_mode++)
        REQUIRE(!pthread_create(&thread, NULL, run_worker, (void *)wait_mode) && !sem_wait(&ready));
    usleep(100000);
    REQUIRE(dbgmalloc_report_leaks() == (size_t)FAULTY);
    usleep(20000);
    return 0;
}
