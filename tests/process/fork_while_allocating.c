/*
 * A child that is forked while other threads allocate has a consistent heap, and its faults are
 * detected.
 *
 * @options quarantine=256k
 * @expect {free}: error: 1 byte written just past the end of a 6-byte block [dbgmalloc:heap-overflow]
 * @status 0
 */
#define _GNU_SOURCE 1
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static sem_t done;

static void *churn(void *unused)
{
    for (size_t i = 0; sem_trywait(&done) != 0; i++)
        free(malloc(i % 50 ? i % 900 : 100000));
    return unused;
}

static void run_child(char *inherited, int overflow)
{
    for (size_t size = 1; size < 200000; size *= 2)
        free(malloc(size));
    REQUIRE(dbgmalloc_check() == 0);
    inherited[overflow ? 6 : 5] = 'x';
    free(inherited); /* @at free */
    exit(0);
}

int main(void)
{
    char *inherited = malloc(6);
    pthread_t threads[2];

    sem_init(&done, 0, 0);
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, churn, NULL);
    for (int i = 0; i < 20; i++) {
        int overflow = FAULTY && i == 19;
        int status;

        if (fork() == 0)
            run_child(inherited, overflow);
        REQUIRE(wait(&status) > 0);
        REQUIRE(overflow ? WTERMSIG(status) == SIGABRT : status == 0);
    }
    for (int i = 0; i < 2; i++)
        sem_post(&done);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    free(inherited);
    return 0;
}
