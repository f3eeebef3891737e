/* Calls every function and macro of dbgmalloc.h. It is built with the library, and without it under
   -DDBGMALLOC_DISABLE, where arguments must still be evaluated and pools must still work. */
#include <stdlib.h>

#include "dbgmalloc.h"

struct counting_pool {
    int take_count;
    int give_count;
    char memory[4][8];
};

static void *take_chunk(void *pool, size_t size)
{
    struct counting_pool *counting = (struct counting_pool *)pool;

    return size <= sizeof counting->memory[0] ? counting->memory[counting->take_count++] : NULL;
}

static void give_chunk(void *pool, void *chunk, size_t size)
{
    ((struct counting_pool *)pool)->give_count += chunk != NULL && size == 8;
}

static void discard_output(const char *text, size_t length, void *context)
{
    (void)text;
    (void)length;
    (void)context;
}

/* Returns 1 if each allocation and free reached the pool's allocator. */
static int call_pool_functions(void)
{
    static const struct dbgmalloc_pool_type type = {take_chunk, give_chunk, 0, 0, 0};
    static struct counting_pool pool;
    void (*open_pool)(void *) = dbgmalloc_pool_open;
    void *first = dbgmalloc_pool_alloc(&type, &pool, 8);
    void *second = dbgmalloc_pool_alloc_at(&type, &pool, 8, __FILE__, __LINE__);

    dbgmalloc_pool_free(&type, &pool, first, 8);
    dbgmalloc_pool_free_at(&type, &pool, second, 8, __FILE__, __LINE__);
    dbgmalloc_pool_free_at(&type, &pool, NULL, 8, __FILE__, __LINE__);
    open_pool(&pool);
    dbgmalloc_pool_open(&pool);
    dbgmalloc_pool_close(&pool);
    dbgmalloc_pool_close(&pool);
    dbgmalloc_pool_forget(&pool, first, 8);
    dbgmalloc_pool_forget_at(&pool, second, 8, __FILE__, __LINE__);
    dbgmalloc_pool_reset(&pool);
    dbgmalloc_pool_reset_at(&pool, __FILE__, __LINE__);
    dbgmalloc_pool_destroy(&pool);
    dbgmalloc_pool_destroy_at(&pool, __FILE__, __LINE__);
    return first == pool.memory[0] && second == pool.memory[1] && pool.give_count == 2;
}

/* Returns 1 if no function reported a fault or a leak. */
static int call_heap_functions(void)
{
    struct dbgmalloc_statistics statistics;
    unsigned long mark = dbgmalloc_mark();
    void *block = calloc(1, 1);
    size_t evaluation_count = 0;

    dbgmalloc_set_output(discard_output, NULL);
    dbgmalloc_configure("verbose=1");
    dbgmalloc_check_some(evaluation_count++);
    dbgmalloc_ignore(block);
    dbgmalloc_mark_initialised(block, 1);
    dbgmalloc_describe(block);
    dbgmalloc_breakpoint();
    free(dbgmalloc_hand_over(block));
    dbgmalloc_get_statistics(&statistics);
    return !dbgmalloc_check() && !dbgmalloc_check_at("file.c", 1) && !dbgmalloc_leaks_since(mark) &&
           !dbgmalloc_report_leaks() && !statistics.live_blocks && evaluation_count == 1;
}

int main(void)
{
    return !(call_heap_functions() && call_pool_functions());
}
