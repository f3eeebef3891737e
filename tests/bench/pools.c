/*
 * Prints the CPU time of a free and an allocation in a pool of fixed-size slots, and the overhead
 * that a pool adds to unrelated heap calls.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "dbgmalloc.h"

enum {
    SIZE = 32,
    REDZONE = 16,
    ROUNDS = 300000
};

struct slot {
    struct slot *next;
    char padding[SIZE + 2 * REDZONE - sizeof(void *)];
};

static void *allocate_slot(void *pool, size_t size)
{
    struct slot **free_list = pool;
    struct slot *slot = *free_list;

    (void)size;
    if (slot)
        *free_list = slot->next;
    return slot;
}

static void free_slot(void *pool, void *chunk, size_t size)
{
    struct slot **free_list = pool;
    struct slot *slot = chunk;

    (void)size;
    slot->next = *free_list;
    *free_list = slot;
}

static double get_nanoseconds_per_round(clock_t start, int rounds)
{
    return (double)(clock() - start) * 1e9 / CLOCKS_PER_SEC / rounds;
}

/* Returns the nanoseconds for a free and an allocation with `live_count` live blocks. Allocates and
   frees `freed_count` more blocks first. */
static double time_pool(const struct dbgmalloc_pool_type *type, size_t live_count,
                        size_t freed_count)
{
    size_t count = live_count + freed_count + 100;
    struct slot *slots = malloc(count * sizeof *slots);
    void **blocks = calloc(count, sizeof *blocks);
    struct slot *pool = NULL;
    unsigned state = 1;
    clock_t start;
    double time;

    for (size_t i = 0; i < count; i++)
        free_slot(&pool, &slots[i], 0);
    for (size_t i = 0; i < live_count + freed_count; i++)
        blocks[i] = dbgmalloc_pool_alloc(type, &pool, SIZE);
    for (size_t i = live_count; i < live_count + freed_count; i++)
        dbgmalloc_pool_free(type, &pool, blocks[i], SIZE);
    start = clock();
    for (int round = 0; round < ROUNDS; round++) {
        void **block = &blocks[((state = state * 1664525 + 1013904223) >> 8) % live_count];

        dbgmalloc_pool_free(type, &pool, *block, SIZE);
        *block = dbgmalloc_pool_alloc(type, &pool, SIZE);
    }
    time = get_nanoseconds_per_round(start, ROUNDS);
    dbgmalloc_pool_destroy(&pool);
    free(blocks);
    free(slots);
    return time;
}

static void churn(size_t size)
{
    for (int round = 0; round < 10 * ROUNDS; round++) {
        char *volatile block = malloc(size);

        free(block);
    }
}

/* Prints the times of malloc with free, and of memset. An untimed churn() fills the quarantine. */
static void time_heap(const char *title)
{
    static volatile size_t size = SIZE;
    char *block = malloc(size);
    clock_t start;

    churn(size);
    start = clock();
    churn(size);
    printf("%-16s %15.0f", title, get_nanoseconds_per_round(start, 10 * ROUNDS));
    start = clock();
    for (int round = 0; round < 10 * ROUNDS; round++)
        memset(block, round, size);
    printf(" %8.1f\n", get_nanoseconds_per_round(start, 10 * ROUNDS));
    free(block);
}

int main(void)
{
    static const struct dbgmalloc_pool_type tracked = {allocate_slot, free_slot, 0, 0, 0};
    static const struct dbgmalloc_pool_type guarded = {allocate_slot, free_slot, REDZONE, 4096, 0};
    static struct slot slots[1000];
    struct slot *pool = NULL;

    puts("                 free and malloc   memset   (ns)");
    time_heap("with no pool");
    for (size_t i = 0; i < sizeof slots / sizeof *slots; i++) {
        free_slot(&pool, &slots[i], 0);
        dbgmalloc_pool_alloc(&tracked, &pool, SIZE);
    }
    time_heap("beside a pool");
    dbgmalloc_pool_destroy(&pool);

    puts("\nlive blocks   tracked   with 1000 freed   guarded   (ns)");
    for (size_t live_count = 10; live_count <= 100000; live_count *= 100)
        printf("%11zu %9.0f %17.0f %9.0f\n", live_count, time_pool(&tracked, live_count, 0),
               time_pool(&tracked, live_count, 1000), time_pool(&guarded, live_count, 0));
    return 0;
}
