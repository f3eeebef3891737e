/*
 * Accesses to pool blocks of any alignment are checked. Freeing the malloc block that contains the
 * pool poisons all of them.
 *
 * @portable
 * @needs access
 * @flags $ACCESS_FLAGS
 * @case 1
 * @expect *: error: 1 byte read at offset 2 of a freed 3-byte block [dbgmalloc:use-after-free]
 * @case 2
 * @expect *: error: 1 byte read at offset 24 of a freed 64-byte block [dbgmalloc:use-after-free]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static char *next_free;

static void *allocate_chunk(void *pool, size_t size)
{
    (void)pool;
    next_free += size;
    return next_free - size;
}

static const struct dbgmalloc_pool_type arena_type = {allocate_chunk, NULL, 0, 0, 1};

static char load_byte(const volatile char *byte)
{
    return *byte;
}

int main(void)
{
    char *memory = next_free = calloc(1, 64);
    char *first = dbgmalloc_pool_alloc(&arena_type, memory, 3);
    char *second = dbgmalloc_pool_alloc(&arena_type, memory, 3);
    char *third = dbgmalloc_pool_alloc(&arena_type, memory, 42);

    dbgmalloc_pool_free(&arena_type, memory, second, 3);
    load_byte(first + 2);
    load_byte(FAULTY == 1 ? second + 2 : third);
    load_byte(third + 41);
    free(memory);
    if (FAULTY == 2)
        load_byte(third + 18);
    return 0;
}
