/*
 * Blocks from AllocMem and AllocVec have redzones and a quarantine, and must be freed by the
 * matching function.
 *
 * @portable
 * @case 1
 * @expect {free_mem}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @expect {alloc_mem}: note: allocated*
 * @case 2
 * @expect {free_vec}: error: 1 byte written just before a 20-byte block [dbgmalloc:heap-underflow]
 * @expect {alloc_vec}: note: allocated*
 * @case 3
 * @expect *error: 1 byte written at offset 3 of a freed 10-byte block [dbgmalloc:use-after-free]
 * @expect {free_mem}: note: freed*
 * @case 4
 * @expect {again}: error: double free: FreeVec of a freed 20-byte block [dbgmalloc:double-free]
 * @case 5
 * @expect {free_mem}: error: FreeMem of a 10-byte block with a size of 16 [dbgmalloc:mismatched-free]
 * @case 6
 * @expect {as_vec}: error: FreeVec of a 10-byte block that came from AllocMem [dbgmalloc:mismatched-free]
 * @case 7
 * @expect {as_malloc}: error: free of a 20-byte block that came from AllocVec [dbgmalloc:mismatched-free]
 * @case 8
 * @expect {as_mem}: error: FreeMem of a 30-byte block that came from malloc [dbgmalloc:mismatched-free]
 */
#include "amiga_fault.h"

static char *memory;
static char *vector;

/* Exit handlers also run after an error, and the blocks that they free are returned to the
   system. */
static void clean_up(void)
{
    FreeMem(memory, 10);
    FreeVec(vector);
}

int main(void)
{
    char *malloc_block = malloc(30);
    char *stale;

    stale = memory = AllocMem(10, MEMF_ANY); /* @at alloc_mem */
    vector = AllocVec(20, MEMF_ANY);         /* @at alloc_vec */
    REQUIRE(atexit(clean_up) == 0);
    memory[FAULTY == 1 ? 10 : 9] = 'x';
    vector[FAULTY == 2 ? -1 : 0] = 'x';
    if (FAULTY == 6)
        FreeVec(memory); /* @at as_vec */
    if (FAULTY == 7)
        free(vector); /* @at as_malloc */
    if (FAULTY == 8)
        FreeMem(malloc_block, 30);          /* @at as_mem */
    FreeMem(memory, FAULTY == 5 ? 16 : 10); /* @at free_mem */
    FreeVec(vector);                        /* @at free_vec */
    if (FAULTY == 4)
        FreeVec(vector); /* @at again */
    if (FAULTY == 3)
        stale[3] = 'x';
    memory = vector = NULL;
    free(malloc_block);
    return 0;
}
