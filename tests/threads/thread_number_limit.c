/*
 * Threads still start after the last thread number is taken, and a report names no wrong thread.
 *
 * @needs gnu lp64 native !tsan
 * @expect {again}: error: * [dbgmalloc:double-free]
 * @expect *  accessed by thread 1, allocated by thread 1
 */
#include <pthread.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

enum {
    THREAD_NUMBER_COUNT = 32767
};

static void *free_block(void *block)
{
    free(block);
    return NULL;
}

/* A call that fails takes a number too, and is much faster than one that succeeds. */
static void use_up_thread_numbers(void)
{
    pthread_attr_t attributes;
    pthread_t thread;

    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, (size_t)1 << 60);
    for (int i = 0; i < THREAD_NUMBER_COUNT; i++)
        REQUIRE(pthread_create(&thread, &attributes, free_block, NULL) != 0);
    pthread_attr_destroy(&attributes);
}

int main(void)
{
    void *block = malloc(8);
    pthread_t thread;

    use_up_thread_numbers();
    REQUIRE(pthread_create(&thread, NULL, free_block, block) == 0);
    pthread_join(thread, NULL);
    free(FAULTY ? block : NULL); /* @at again */
    return 0;
}
