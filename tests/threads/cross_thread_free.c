/*
 * Threads free each other's blocks. The report of a fault in one thread names the calls made in
 * another thread.
 *
 * @options quarantine=256k
 * @options[tsan] leaks=off
 * @expect {again}: error: * [dbgmalloc:double-free]
 * @expect {free}: note: *freed in swap_blocks*
 * @expect {allocation}: note: allocated in swap_blocks*
 */
#define _GNU_SOURCE 1
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

enum {
    THREAD_COUNT = 4,
    SLOT_COUNT = 64,
    ROUNDS = 5000
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static unsigned char *slots[SLOT_COUNT];
static unsigned char *last_freed;

static void *swap_blocks(void *unused)
{
    for (size_t i = 0; i < ROUNDS; i++) {
        size_t size = 1 + i % 255;
        unsigned char *new_block = malloc(size); /* @at allocation */
        unsigned char *old_block;

        memset(new_block, (int)size, size);
        pthread_mutex_lock(&lock);
        last_freed = old_block = slots[i % SLOT_COUNT];
        slots[i % SLOT_COUNT] = new_block;
        pthread_mutex_unlock(&lock);
        REQUIRE(!old_block || old_block[*old_block - 1] == *old_block);
        free(old_block); /* @at free */
    }
    return unused;
}

int main(void)
{
    pthread_t threads[THREAD_COUNT];
    struct dbgmalloc_statistics statistics;

    for (int i = 0; i < THREAD_COUNT; i++)
        pthread_create(&threads[i], NULL, swap_blocks, NULL);
    for (int i = 0; i < THREAD_COUNT; i++)
        pthread_join(threads[i], NULL);
    free(FAULTY ? last_freed : NULL); /* @at again */
    for (int i = 0; i < SLOT_COUNT; i++)
        free(slots[i]);
    dbgmalloc_get_statistics(&statistics);
    REQUIRE(statistics.total_allocations == THREAD_COUNT * ROUNDS && statistics.live_bytes == 0);
    return 0;
}
