/*
 * In access mode, each access to a pool block is checked, even when the pool's allocator is
 * instrumented too.
 *
 * @portable
 * @needs access
 * @flags $ACCESS_FLAGS
 * @case 1
 * @expect {freed}: error: * of a freed 40-byte block [dbgmalloc:use-after-free]
 * @case 2
 * @expect {overflow_read}: error: * just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @case 3
 * @options uninit=reads
 * @expect {uninit_read}: warning: * [dbgmalloc:uninit]
 */
#include <stdlib.h>

#include "allocators.h"

static volatile char sink;

static void access_pool_blocks(char *memory)
{
    struct first_fit fit;
    char *first;
    char *second;

    fit_init(&fit, memory, 512);
    first = dbgmalloc_pool_alloc(&tracked_fit, &fit, 40);
    second = dbgmalloc_pool_alloc(&tracked_fit, &fit, 40);
    first[0] = second[0] = 'x';
    dbgmalloc_pool_free(&tracked_fit, &fit, first, 40);
    sink = FAULTY == 1 ? first[0] : second[0]; /* @at freed */
    first = dbgmalloc_pool_alloc(&tracked_fit, &fit, 8);
    if (FAULTY == 3 && first[0] == 'x') /* @at uninit_read */
        sink = 0;
    dbgmalloc_pool_destroy(&fit);

    fit_init(&fit, memory, 512);
    first = dbgmalloc_pool_alloc(&guarded_fit, &fit, 10);
    first[9] = 'x';
    sink = first[FAULTY == 2 ? 10 : 9]; /* @at overflow_read */
    dbgmalloc_pool_destroy(&fit);
    memset(memory, 0, 512);
}

int main(void)
{
    char *memory = malloc(512);

    access_pool_blocks((char *)static_memory);
    access_pool_blocks(memory);
    free(memory);
    return 0;
}
