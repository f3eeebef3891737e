/*
 * Times malloc and free with dbgmalloc and with an unchecked exec pool. The argument is the number
 * of live blocks. Each round frees a random block, and replaces it with a block of 8 to 71 bytes.
 */
#include <proto/dos.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_BLOCKS 10000
#define ROUNDS 2000
#define CYCLES_PER_TICK (7093790L / TICKS_PER_SECOND) /* a PAL A500 */

#include "../targets/amiga/faults/amiga_fault.h"

static void *blocks[MAX_BLOCKS];
static APTR pool;

static long get_ticks(void)
{
    struct DateStamp now;

    DateStamp(&now);
    return (now.ds_Days % 2 * 24 * 60 + now.ds_Minute) * 60 * TICKS_PER_SECOND + now.ds_Tick;
}

static void replace_checked(void **block, size_t size)
{
    free(*block);
    *block = malloc(size);
}

/* Stores the size in front of a block from an exec pool, as most Amiga C libraries do. */
static void replace_unchecked(void **block, size_t size)
{
    if (*block)
        system_free_pooled(pool, *block, *(ULONG *)*block);
    *block = system_alloc_pooled(pool, size + sizeof(ULONG));
    *(ULONG *)*block = size + sizeof(ULONG);
}

static void replace_nothing(void **block, size_t size)
{
    (void)block;
    (void)size;
}

/* Returns the CPU cycles of one call to `replace` with `count` live blocks. Untimed warm-up rounds
   fill the quarantine and shuffle the blocks. */
static long measure_cycles_per_round(void (*replace)(void **, size_t), unsigned count)
{
    ULONG random_state = 1;
    long start = 0;
    long round;

    if (count == 0 || count > MAX_BLOCKS)
        exit(EXIT_FAILURE);
    for (round = 0; round < (long)count; round++)
        replace(&blocks[round], 8 + round * 37 % 64);
    for (round = -(long)count - ROUNDS / 2; round < ROUNDS; round++) {
        if (round == 0)
            start = get_ticks();
        random_state = random_state * 69069 + 1;
        replace(&blocks[(random_state >> 16) % count], 8 + (random_state >> 10) % 64);
    }
    return (get_ticks() - start) * CYCLES_PER_TICK / ROUNDS;
}

int main(void)
{
    unsigned count = (unsigned)fault_case();
    long loop_overhead = measure_cycles_per_round(replace_nothing, count);
    long checked = measure_cycles_per_round(replace_checked, count) - loop_overhead;
    long unchecked;
    unsigned i;

    for (i = 0; i < count; i++) {
        free(blocks[i]);
        blocks[i] = NULL;
    }
    pool = system_create_pool();
    unchecked = measure_cycles_per_round(replace_unchecked, count) - loop_overhead;
    DeletePool(pool);
    printf("%u live blocks: %ld cycles for a malloc and a free; %ld with a plain exec pool\n",
           count, checked, unchecked);
    return 0;
}
