/*
 * A write to a small block after its eviction from the quarantine is detected when the slot is
 * reused. If the slot is not reused, a sweep detects the write before `quarantine` more bytes have
 * been freed. That holds for a slot in a slab, in a thread cache, or in the arena of an idle
 * thread.
 *
 * @needs posix
 * @options quarantine=1M
 * @case 1
 * @expect {free}: error: 1 byte written at offset 5 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @expect {reuse}: note: detected on quarantine eviction*
 * @case 2
 * @expect {free}: error: 1 byte written at offset 5 of a freed 2000-byte block [dbgmalloc:use-after-free]
 * @expect {reuse}: note: detected on quarantine eviction*
 * @case 3
 * @expect {free}: error: 1 byte written at offset 5 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @expect {churn}: note: detected on quarantine eviction*
 * @case 4
 * @expect {free}: error: 1 byte written at offset 5 of a freed 2000-byte block [dbgmalloc:use-after-free]
 * @expect {churn}: note: detected on quarantine eviction*
 * @case 5
 * @expect {free}: error: 1 byte written at offset 5 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @expect {churn}: note: detected on quarantine eviction*
 */
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

enum {
    REUSED_SMALL = 1,
    REUSED_MEDIUM,
    IN_SLAB,
    IN_THREAD_CACHE,
    IN_IDLE_THREAD
};

static char *target;

/* Frees about `kilobytes` KB, in blocks of a size class that the test does not otherwise use. */
static void churn(int kilobytes)
{
    for (int i = 0; i < kilobytes; i++)
        free(malloc(960)); /* @at churn */
}

static void *allocate_target(void *size)
{
    target = malloc((size_t)size);
    return NULL;
}

int main(void)
{
    size_t size = FAULTY == REUSED_MEDIUM || FAULTY == IN_THREAD_CACHE ? 2000 : 24;
    static char *neighbours[1000];
    char *previous_block;
    pthread_t thread;

    /* A slab of small slots is not reused until many of its slots are free. */
    for (int i = 0; FAULTY == REUSED_SMALL && i < 1000; i++)
        neighbours[i] = malloc(size);
    previous_block = malloc(size);
    if (FAULTY == IN_IDLE_THREAD)
        REQUIRE(!pthread_create(&thread, NULL, allocate_target, (void *)size) &&
                !pthread_join(thread, NULL));
    else
        allocate_target((void *)size);
    for (int i = 0; i < 1000; i++)
        free(neighbours[i]);
    free(previous_block);
    free(target); /* @at free */
    churn(1200);
    if (FAULTY)
        target[5] = 'x';
    if (FAULTY == IN_THREAD_CACHE) {
        while (malloc(size) != previous_block)
            continue;
    } else if (FAULTY < IN_SLAB) {
        for (int i = 0; i < 100000 && malloc(size) != target; i++) /* @at reuse */
            continue;
    }
    churn(800);
    _exit(0);
}
