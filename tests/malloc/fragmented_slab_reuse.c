/*
 * The allocator prefers a new slab to one that is less than half free, but it reuses such
 * fragmented slabs before the heap grows without bound.
 *
 * @options quarantine=0
 * @needs posix
 */
#include <stdint.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

enum {
    BLOCK_COUNT = 100000,
    FREED_COUNT = BLOCK_COUNT / 5 * 2
};

static void *blocks[BLOCK_COUNT];
static uintptr_t freed_addresses[FREED_COUNT];

static int compare_addresses(const void *a, const void *b)
{
    uintptr_t first = *(const uintptr_t *)a;
    uintptr_t second = *(const uintptr_t *)b;

    return (first > second) - (first < second);
}

int main(void)
{
    size_t count = 0;
    size_t reused_count = 0;

    for (size_t i = 0; i < BLOCK_COUNT; i++)
        blocks[i] = malloc(40);
    for (size_t i = 0; i < BLOCK_COUNT; i++) {
        if (i % 5 < 2) {
            freed_addresses[count++] = (uintptr_t)blocks[i];
            free(blocks[i]);
        }
    }
    qsort(freed_addresses, FREED_COUNT, sizeof *freed_addresses, compare_addresses);
    for (size_t i = 0; i < BLOCK_COUNT; i++) {
        if (i % 5 < 2) {
            uintptr_t address = (uintptr_t)(blocks[i] = malloc(40));

            reused_count += bsearch(&address, freed_addresses, FREED_COUNT, sizeof *freed_addresses,
                                    compare_addresses) != NULL;
        }
    }
    REQUIRE(reused_count > FREED_COUNT / 20 * 9);
    for (size_t i = 0; i < BLOCK_COUNT; i++)
        free(blocks[i]);
    return 0;
}
