/*
 * Of two threads that free one block at the same moment, exactly one succeeds. Each round races for
 * a new block, and the statistics count the frees that succeeded. tcc has no thread-local call
 * sites, so there the racing calls are not reliably one site.
 *
 * @needs native !tsan !tcc
 * @options on_error=continue
 * @expect {free}: error: double free: free of a freed 32-byte block [dbgmalloc:double-free]
 * @expect {free}: note: *freed in *
 * @reject *[dbgmalloc:use-after-free]
 * @status 1
 * @case 2
 * @expect {free}: error: double free: free of a freed 5000000-byte block [dbgmalloc:double-free]
 * @status 1
 */
#define _GNU_SOURCE 1
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void *volatile shared_block;
static volatile int arrived_round[2];
static int round_count;

/* Spins, so that both threads leave together. Yields in case they share a processor. */
static void wait_for_peer(int self, int round)
{
    arrived_round[self] = round;
    for (int spin_count = 1; arrived_round[!self] < round; spin_count++) {
        if (spin_count % 2000 == 0)
            sched_yield();
    }
}

static void *free_in_lockstep(void *argument)
{
    int self = argument != NULL;

    for (int round = 0; round < round_count; round++) {
        if (!self)
            shared_block = malloc(FAULTY == 2 ? 5000000 : 32);
        wait_for_peer(self, 2 * round + 1);
        free(FAULTY || !self ? shared_block : NULL); /* @at free */
        wait_for_peer(self, 2 * round + 2);
    }
    return NULL;
}

int main(void)
{
    struct dbgmalloc_statistics statistics;
    pthread_t threads[2];

    round_count = FAULTY == 2 ? 100 : 3000;
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, free_in_lockstep, i ? threads : NULL);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    dbgmalloc_get_statistics(&statistics);
    REQUIRE(statistics.total_frees == (size_t)round_count);
    return 0;
}
