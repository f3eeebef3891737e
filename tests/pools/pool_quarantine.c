/*
 * A pool's quarantine delays the reuse of chunks up to its size limit, and never makes an
 * allocation fail.
 *
 * @portable
 * @expect {free}: error: 1 byte written at offset 0 of a freed 32-byte block [dbgmalloc:use-after-free]
 */
#include "allocators.h"

static int freed_chunk_count;

static void count_and_free_chunk(void *pool, void *chunk, size_t size)
{
    freed_chunk_count++;
    fit_free(pool, chunk, size);
}

static const struct dbgmalloc_pool_type type = {fit_allocate, count_and_free_chunk, 0, 128, 0};
static struct first_fit fit;

static char *allocate_and_free(size_t size)
{
    char *block = dbgmalloc_pool_alloc(&type, &fit, size);

    REQUIRE(block);
    dbgmalloc_pool_free(&type, &fit, block, size); /* @at free */
    return block;
}

int main(void)
{
    char *first;

    fit_init(&fit, static_memory, 512);
    first = allocate_and_free(32);
    if (FAULTY)
        *first = 'x';
    REQUIRE(allocate_and_free(32) != first && allocate_and_free(32) != first &&
            allocate_and_free(32) != first && freed_chunk_count == 0);
    allocate_and_free(200);
    REQUIRE(freed_chunk_count == 1);
    allocate_and_free(32);
    REQUIRE(freed_chunk_count == 2);
    REQUIRE(allocate_and_free(512) == first);
    REQUIRE(!dbgmalloc_pool_alloc(&type, &fit, 513));
    REQUIRE(!dbgmalloc_pool_alloc(&guarded_fit, &fit, (size_t)-8));
    dbgmalloc_pool_destroy(&fit);
    return 0;
}
