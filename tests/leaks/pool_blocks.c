/*
 * Each pool block is classified as leaked or reachable individually, wherever the pool's memory is.
 * A pointer to a pool block keeps its enclosing blocks reachable.
 *
 * @expect {inner}: warning: 132 bytes in 2 blocks leaked*100 bytes in 1 block*
 * @expect {static}: warning: 82 bytes in 2 blocks leaked*50 bytes in 1 block*
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

struct arena {
    size_t used;
    void *words[64];
};

static void *allocate_from_arena(void *pool, size_t size)
{
    struct arena *arena = pool;
    void *start = arena->words + arena->used;

    arena->used += size / sizeof(void *);
    return start;
}

static const struct dbgmalloc_pool_type type = {allocate_from_arena, NULL, 0, 0, 0};
static struct arena static_arena;
static void *roots[3];

static void *allocate_inner_arena(void *pool, size_t size)
{
    (void)size;
    return (char *)pool + 64;
}

int main(void)
{
    static const struct dbgmalloc_pool_type outer_type = {allocate_inner_arena, NULL, 0, 0, 0};
    void *outer = malloc(2000);
    struct arena *inner = dbgmalloc_pool_alloc(&outer_type, outer, sizeof *inner);
    void **block;

    inner->used = 0;
    roots[0] = dbgmalloc_pool_alloc(&type, inner, 16);
    block = dbgmalloc_pool_alloc(&type, inner, 32); /* @at inner */
    *block = malloc(100);
    roots[1] = FAULTY ? NULL : block;
    block = dbgmalloc_pool_alloc(&type, &static_arena, 32); /* @at static */
    *block = malloc(50);
    roots[2] = FAULTY ? NULL : block;
    return 0;
}
