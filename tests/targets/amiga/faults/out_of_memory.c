/*
 * No allocation fails while the quarantine holds memory, and the heap still works after exhaustion.
 *
 * @portable
 * @options quarantine=1M
 */
#include "amiga_fault.h"

#define AVAILABLE_SIZE (96L << 10)
#define BLOCK_SIZE 500

/* Allocates until failure, frees every block, and returns the number of blocks. */
static int count_allocatable_blocks(int use_exec)
{
    void **list = NULL;
    void **block;
    int count = 0;

    for (; (block = use_exec ? AllocVec(BLOCK_SIZE, MEMF_ANY) : malloc(BLOCK_SIZE)) != NULL;
         count++) {
        *block = list;
        list = block;
    }
    for (; list; list = block) {
        block = *list;
        if (use_exec)
            FreeVec(list);
        else
            free(list);
    }
    return count;
}

int main(void)
{
    struct reservation *reservation = reserve_system_memory(AVAILABLE_SIZE);
    int counts[3];
    void *large;

    counts[0] = count_allocatable_blocks(0);
    counts[1] = count_allocatable_blocks(1);
    counts[2] = count_allocatable_blocks(0);
    large = malloc(AVAILABLE_SIZE / 4);
    release_system_memory(reservation);
    REQUIRE(counts[0] > AVAILABLE_SIZE / BLOCK_SIZE / 2 &&
            counts[1] > AVAILABLE_SIZE / BLOCK_SIZE / 2);
    REQUIRE(counts[2] > AVAILABLE_SIZE / BLOCK_SIZE / 2 && large);
    free(large);
    return 0;
}
