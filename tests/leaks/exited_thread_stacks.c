/*
 * The cached stacks of threads that have exited are not roots, whichever kind of guard they have.
 *
 * @needs gnu native x86_64
 * @expect {leak}: warning: 400 bytes in 4 blocks leaked [dbgmalloc:leak]
 */
#include <pthread.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define THREAD_COUNT 4

static void allocate_block(void)
{
    void *volatile pointers[512];

    pointers[0] = malloc(100); /* @at leak */
    if (!FAULTY)
        free(pointers[0]);
}

static void *run_thread(void *argument)
{
    allocate_block();
    return argument;
}

int main(void)
{
    pthread_t threads[THREAD_COUNT];

    for (int index = 0; index < THREAD_COUNT; index++)
        REQUIRE(pthread_create(&threads[index], NULL, run_thread, NULL) == 0);
    for (int index = 0; index < THREAD_COUNT; index++)
        REQUIRE(pthread_join(threads[index], NULL) == 0);
    return 0;
}
