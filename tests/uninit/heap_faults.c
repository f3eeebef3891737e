/*
 * Uninit mode also reports invalid heap accesses at the instruction, and leaks, and covers pools.
 *
 * @needs uninit
 * @before[!native] ulimit -v 20000000
 * @case 1
 * @expect *{read}: error: 1 byte read just past the end of a 13-byte block [dbgmalloc:heap-overflow]
 * @case 2
 * @expect *{write}: error: 1 byte written just past the end of a 13-byte block, by a store of 4 *
 * @case 3
 * @expect *{read}: error: 1 byte read just before a 13-byte block [dbgmalloc:heap-underflow]
 * @case 4
 * @expect *{freed}: error: 1 byte read at offset 0 of a freed 13-byte block [dbgmalloc:use-after-free]
 * @case 5
 * @expect *{copy}: error: 3 bytes read just past the end of a 13-byte block, by a load of 16 *
 * @case 6
 * @expect *{leak}: warning: 24 bytes in 1 block leaked [dbgmalloc:leak]
 * @case 7
 * @expect *{pool_use}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @expect *{pool_alloc}: note: allocated in test_pool
 * @case 8
 * @expect *{pool_write}: error: 4 bytes written just past the end of an 8-byte block *
 * @case 9
 * @expect *{large}: error: 1 byte read just past the end of a 5242880-byte block *
 * @case 10
 * @expect *{partial}: warning: a branch or an address depends on an uninitialised value *
 * @expect *{calloc}: note: allocated in main
 * @case 11
 * @expect *{partial}: error: 1 byte read just past the end of a 13-byte block, by a load of 4 *
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "support/require.h"

#define LARGE_SIZE (5 << 20)

struct pair {
    long first, second;
};

static volatile int sink;

static void *take_from_arena(void *arena, size_t size)
{
    return size <= 256 ? arena : NULL;
}

static void test_pool(int fault)
{
    static const struct dbgmalloc_pool_type type = {.take = take_from_arena, .redzone = 16};
    char *arena = calloc(1, 256);
    int *block = dbgmalloc_pool_alloc(&type, arena, 8); /* @at pool_alloc */

    block[fault == 8 ? 2 : 0] = 1; /* @at pool_write */
    if (block[fault == 7 ? 1 : 0]) /* @at pool_use */
        sink++;
    dbgmalloc_pool_forget(arena, arena, 256);
    arena[20] = 1;
    free(arena);
}

static void store_and_drop(int should_free)
{
    long *volatile block = malloc(24); /* @at leak */
    long unset;

    block[0] = unset;
    if (should_free)
        free(block);
    block = NULL;
}

int main(void)
{
    char *block = calloc(1, 13), *large = calloc(1, LARGE_SIZE); /* @at calloc */
    struct pair pair;
    int fault = FAULTY;

    sink = (unsigned char)block[fault == 1 ? 13 : fault == 3 ? -1 : 12]; /* @at read */
    *(int *)(block + (fault == 2 ? 10 : 8)) = 1;                         /* @at write */
    pair = *(struct pair *)(fault == 5 ? block : large);                 /* @at copy */
    REQUIRE(pair.first == 0);
    REQUIRE(large[fault == 9 ? LARGE_SIZE : LARGE_SIZE - 1] == 0);                /* @at large */
    if (*(int *)(block + (fault == 11 ? 10 : 12)) & (fault == 10 ? 0x200 : 0xff)) /* @at partial */
        sink++;
    free(large);
    free(block);
    if (fault == 4)
        sink = (unsigned char)block[0]; /* @at freed */
    test_pool(fault);
    store_and_drop(fault != 6);
    return 0;
}
