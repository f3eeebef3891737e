/*
 * A leaked exec block is reported and stays allocated. A leaked malloc block is reported and
 * returned to the system.
 *
 * @portable
 * @case 1
 * @expect {malloc}: warning: 5000 bytes in 1 block leaked [dbgmalloc:leak]
 * @case 2
 * Runner: keeps memory
 * @expect {alloc_mem}: warning: 100 bytes in 1 block leaked [dbgmalloc:leak]
 * @case 3
 * Runner: keeps memory
 * @expect {alloc_vec}: warning: 200 bytes in 1 block leaked [dbgmalloc:leak]
 * @case 4
 * Runner: keeps memory
 * @expect {alloc_pooled}: warning: 300 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {create_pool}: warning: 24 bytes in 1 block leaked [dbgmalloc:leak]
 */
#include "amiga_fault.h"

int main(void)
{
    void *malloc_block = malloc(5000);            /* @at malloc */
    APTR memory = AllocMem(100, MEMF_ANY);        /* @at alloc_mem */
    APTR vector = AllocVec(200, MEMF_ANY);        /* @at alloc_vec */
    APTR pool = CreatePool(MEMF_ANY, 4096, 1024); /* @at create_pool */

    REQUIRE(AllocPooled(pool, 300)); /* @at alloc_pooled */
    if (FAULTY != 1)
        free(malloc_block);
    if (FAULTY != 2)
        FreeMem(memory, 100);
    if (FAULTY != 3)
        FreeVec(vector);
    if (FAULTY != 4)
        DeletePool(pool);
    return 0;
}
