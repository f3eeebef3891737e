/*
 * The leak scan makes no system call of another thread fail, and sends no signal that the program can
 * receive. Case 1 scans on request and case 2 at exit. Cases 3 and 4 do the same in a process that
 * may not read its threads' system calls from /proc, as after setuid().
 *
 * @case 1
 * @case 2
 * @case 3
 * @reject *leaked*
 * @expect dbgmalloc: cannot scan for pointers *
 * @case 4
 */
#define _GNU_SOURCE
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define NOBODY_USER_ID 65534

enum wait_mode {
    SHORT_SLEEP,
    COMPUTE_AND_SLEEP,
    EPOLL,
    SIGWAITINFO,
    WAIT_MODE_COUNT
};

static sem_t ready;
static void *volatile lost_block;

static void wait_in_mode(enum wait_mode wait_mode, const sigset_t *all_signals)
{
    struct epoll_event event;

    if (wait_mode == EPOLL)
        epoll_wait(epoll_create1(0), &event, 1, -1);
    else if (wait_mode == SIGWAITINFO)
        sigwaitinfo(all_signals, NULL);
    else
        while (usleep(50) == 0)
            for (volatile int count = 0; wait_mode == COMPUTE_AND_SLEEP && count < 20000; count++)
                continue;
}

static void *run_worker(void *argument)
{
    enum wait_mode wait_mode = (enum wait_mode)(size_t)argument;
    void *volatile block = malloc(1);
    sigset_t all_signals;

    sigfillset(&all_signals);
    if (wait_mode == SIGWAITINFO)
        pthread_sigmask(SIG_BLOCK, &all_signals, NULL);
    sem_post(&ready);
    wait_in_mode(wait_mode, &all_signals);
    REQUIRE(!"the wait was interrupted");
    return block;
}

int main(void)
{
    pthread_t thread;

    if (!FAULTY)
        return 0;
    if (FAULTY >= 3)
        REQUIRE((getuid() != 0 || !setuid(NOBODY_USER_ID)) && !prctl(PR_SET_DUMPABLE, 0, 0, 0, 0));
    sem_init(&ready, 0, 0);
    for (size_t wait_mode = 0; wait_mode < WAIT_MODE_COUNT; wait_mode++)
        REQUIRE(!pthread_create(&thread, NULL, run_worker, (void *)wait_mode) && !sem_wait(&ready));
    usleep(100000);
    /* Without the other threads' registers, an unreachable block is not called a leak. */
    for (int count = 0; FAULTY == 3 && count < 10; count++)
        lost_block = malloc(1);
    for (int count = 0; count < (FAULTY == 1 ? 20 : FAULTY == 3); count++)
        REQUIRE(dbgmalloc_report_leaks() == 0);
    if (FAULTY == 3)
        _exit(0);
    return 0;
}
