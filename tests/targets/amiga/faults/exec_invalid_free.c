/*
 * Memory that the system allocated is passed to exec without a report. Freeing a pointer that was
 * never allocated is reported.
 *
 * @portable
 * @case 1
 * @expect {invalid_free}: error: FreeVec of a pointer to the stack, * [dbgmalloc:invalid-free]
 * @case 2
 * @expect {invalid_free}: error: FreeVec of a pointer to static memory, * [dbgmalloc:invalid-free]
 * @case 3
 * @expect {invalid_free}: error: FreeVec of a wild pointer, * [dbgmalloc:invalid-free]
 * @case 4
 * @expect {again}: error: FreeMem of a wild pointer, * [dbgmalloc:invalid-free]
 */
#include "amiga_fault.h"

int main(void)
{
    static long static_memory[4];
    long local[4];
    APTR invalid_pointers[4] = {NULL};
    APTR checked_pool = CreatePool(MEMF_ANY, 1024, 256);
    APTR system_pool = system_create_pool();
    APTR memory = system_alloc_mem(64);

    FreeVec(system_alloc_vec(64));
    FreePooled(checked_pool, system_alloc_pooled(checked_pool, 64), 64);
    FreePooled(system_pool, AllocPooled(system_pool, 64), 64);
    DeletePool(system_pool);
    DeletePool(checked_pool);
    FreeMem(memory, 64);
    if (FAULTY == 4)
        FreeMem(memory, 64); /* @at again */

    invalid_pointers[1] = local;
    invalid_pointers[2] = static_memory;
    invalid_pointers[3] = (APTR)0xdff000;
    FreeVec(invalid_pointers[FAULTY]); /* @at invalid_free */
    return 0;
}
