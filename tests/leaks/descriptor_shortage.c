/*
 * However few file descriptors are free, a block that only another thread's stack reaches is not
 * called a leak.
 *
 * @needs native
 * @before ulimit -n 32
 * @case 0
 * @expect dbgmalloc: cannot scan for pointers *; leaks not checked
 * @reject *leaked*
 */
#define _GNU_SOURCE
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static sem_t ready;

static void *hold_block(void *argument)
{
    void *volatile block = malloc(10);

    sem_post(&ready);
    pause();
    free(block);
    return argument;
}

int main(void)
{
    pthread_t thread;

    sem_init(&ready, 0, 0);
    REQUIRE(!pthread_create(&thread, NULL, hold_block, NULL) && !sem_wait(&ready));
    while (dup(STDERR_FILENO) >= 0)
        continue;
    for (int fd = 31; fd > 24; fd--) {
        REQUIRE(dbgmalloc_report_leaks() == 0);
        close(fd);
    }
    return 0;
}
