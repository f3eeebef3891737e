/*
 * Threads share a pool whose allocator has its own lock. Concurrently, each thread creates and
 * destroys private pools, and makes checked calls on their blocks.
 *
 * @needs posix
 */
#include <pthread.h>
#include <stdlib.h>

#include "allocators.h"

enum {
    THREADS = 4,
    ROUNDS = 3000
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct first_fit shared;

static void *allocate_locked(void *pool, size_t size)
{
    void *chunk;

    pthread_mutex_lock(&mutex);
    chunk = fit_allocate(pool, size);
    pthread_mutex_unlock(&mutex);
    return chunk;
}

static void free_locked(void *pool, void *chunk, size_t size)
{
    pthread_mutex_lock(&mutex);
    fit_free(pool, chunk, size);
    pthread_mutex_unlock(&mutex);
}

static void use_private_arena(void)
{
    struct arena *arena = malloc(sizeof *arena + 200);

    arena_init(arena, arena + 1, 200);
    for (int count = 0; count < 3; count++)
        memset(dbgmalloc_pool_alloc(&guarded_arena, arena, 20), 'x', 20);
    free(arena);
}

static void *run_worker(void *type)
{
    for (size_t round = 0; round < ROUNDS; round++) {
        size_t size = 1 + round * 7 % 100;
        char *block = dbgmalloc_pool_alloc(type, &shared, size);

        REQUIRE(block);
        memset(block, 'x', size);
        use_private_arena();
        if (round % 500 == 0)
            dbgmalloc_check();
        dbgmalloc_pool_free(type, &shared, block, size);
    }
    return NULL;
}

static void run_threads(size_t redzone, size_t quarantine)
{
    struct dbgmalloc_pool_type type = {allocate_locked, free_locked, redzone, quarantine, 0};
    pthread_t threads[THREADS];

    fit_init(&shared, static_memory, sizeof static_memory);
    for (int i = 0; i < THREADS; i++)
        REQUIRE(pthread_create(&threads[i], NULL, run_worker, &type) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    dbgmalloc_pool_destroy(&shared);
}

int main(void)
{
    run_threads(0, 0);
    run_threads(16, 256);
    return 0;
}
