/*
 * Two threads free one block concurrently, and both see it as live. The thread that
 * loses the race reports. A slow overflow report keeps the first thread inside free() until the second
 * thread has entered it.
 *
 * @options on_error=continue quarantine=64k
 * @expect *: error: * [dbgmalloc:heap-overflow]
 * @expect *: error: * [dbgmalloc:double-free]
 * @status 1
 */
#define _GNU_SOURCE 1
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static sem_t first_thread_in_free;
static pthread_barrier_t both_frees_returned;
static char *block;

static void print_slowly(const char *text, size_t length, void *context)
{
    (void)context;
    sem_post(&first_thread_in_free);
    usleep(30000);
    REQUIRE(write(STDERR_FILENO, text, length) > 0);
}

static void *free_shared_block(void *is_second)
{
    free(malloc(1));
    if (is_second && FAULTY)
        sem_wait(&first_thread_in_free);
    free(is_second && !FAULTY ? NULL : block);
    pthread_barrier_wait(&both_frees_returned);
    for (int i = 0; i < 5000; i++)
        free(malloc(100));
    return NULL;
}

int main(void)
{
    pthread_t threads[2];

    sem_init(&first_thread_in_free, 0, 0);
    pthread_barrier_init(&both_frees_returned, NULL, 2);
    dbgmalloc_set_output(print_slowly, NULL);
    block = malloc(10);
    block[FAULTY ? 10 : 9] = 'x';
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, free_shared_block, i ? threads : NULL);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    return (dbgmalloc_check)();
}
