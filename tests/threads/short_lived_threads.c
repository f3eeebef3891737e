/*
 * Thousands of short-lived threads leak no per-thread memory, and can use the heap in their key
 * destructors. A block that a thread freed is still checked after the thread has exited.
 *
 * @needs native
 * @before ulimit -v 200000
 * @expect *: error: 1 byte written at offset 1 of a freed 33-byte block [dbgmalloc:use-after-free]
 */
#define _GNU_SOURCE 1
#include <pthread.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static pthread_key_t key;

static void destroy_key_value(void *block)
{
    free(realloc(block, 3000));
}

static void *run_worker(void *unused)
{
    char *block = malloc(33);

    (void)unused;
    for (size_t size = 1; size < 5000; size *= 3)
        free(malloc(size));
    pthread_setspecific(key, malloc(10));
    free(block);
    return block;
}

int main(void)
{
    void *freed = NULL;

    free(malloc(1));
    pthread_key_create(&key, destroy_key_value);
    for (int i = 0; i < 3000; i++) {
        pthread_t thread;

        REQUIRE(pthread_create(&thread, NULL, run_worker, NULL) == 0);
        pthread_join(thread, &freed);
    }
    if (FAULTY)
        ((char *)freed)[1] = 'x';
    return 0;
}
