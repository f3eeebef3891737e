/*
 * A memset of a whole arena frees its blocks, provided that the arena is then reinitialised.
 *
 * @portable
 * @case 1
 * @expect {clear}: error: memset writes * freed 40-byte block* [dbgmalloc:use-after-free]
 * @case 2
 * @expect {again}: error: Allocate in an arena that was entirely overwritten by memset, * [dbgmalloc:heap-overflow]
 * @case 3
 * @expect *error: 1 byte written at offset 20 of a freed 40-byte block [dbgmalloc:use-after-free]
 */
#include "amiga_fault.h"

#define SIZE 512

static struct MemHeader header;

/* If `keep_live_block` is 0, the reinitialisation leaves `header` unchanged. */
static void use_and_clear_arena(char *memory, ULONG offset, int keep_live_block)
{
    char *block;

    init_mem_header(&header, memory + offset, SIZE - offset);
    block = Allocate(&header, 40);
    if (keep_live_block)
        Allocate(&header, 24);
    Deallocate(&header, block, 40);
    if (FAULTY == 3)
        block[20] = 'x';
    memset(memory, 0, FAULTY == 1 ? SIZE - 1 : SIZE); /* @at clear */
    if (FAULTY != 2)
        init_mem_header(&header, memory + offset, SIZE - offset);
    Deallocate(&header, Allocate(&header, 8), 8); /* @at again */
}

int main(void)
{
    char *memory = malloc(SIZE);
    char *whole;

    use_and_clear_arena(memory, 0, 0);
    use_and_clear_arena(memory, 0, 1);
    use_and_clear_arena(memory, 32, 0);
    whole = Allocate(&header, header.mh_Free);
    memset(whole, 0, SIZE - 32);
    Deallocate(&header, whole, SIZE - 32);
    free(memory);
    return 0;
}
