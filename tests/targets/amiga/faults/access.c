/*
 * In access mode, an invalid load is reported at the access, in exec blocks and in MemHeader arenas
 * with and without redzones.
 *
 * @portable
 * @needs access
 * @flags $ACCESS_FLAGS
 * @case 1
 * @expect {overflow_read}: error: 1 byte read just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @expect {vector}: note: allocated*
 * Runner: keeps memory
 * @case 2
 * @expect *error: 4 bytes read at offset 4 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @expect {free}: note: freed*
 * @case 3
 * @options allocate_redzones=on
 * @expect *error: 4 bytes read at offset 4 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @case 4
 * @options uninit=reads
 * @expect *warning: * [dbgmalloc:uninit]
 * @expect {smaller}: note: allocated*
 * @case 5
 * @options uninit=reads
 */
#include "amiga_fault.h"

static char arena[256];
static struct MemHeader header;

/* Reinitialises the arena. The stores to `chunk` are in a freed block, but `header` has already
   changed, so they are not reported. */
static void reinitialise_arena(void)
{
    struct MemChunk *chunk = header.mh_Lower;

    header.mh_First = chunk;
    header.mh_Free = (ULONG)header.mh_Upper - (ULONG)header.mh_Lower;
    chunk->mc_Next = NULL;
    chunk->mc_Bytes = header.mh_Free;
}

int main(void)
{
    char *vector = AllocVec(10, MEMF_CLEAR); /* @at vector */
    long *block;

    REQUIRE(vector[FAULTY == 1 ? 10 : 9] == 0); /* @at overflow_read */
    FreeVec(vector);

    init_mem_header(&header, arena, sizeof arena);
    block = Allocate(&header, 24);
    block[1] = 1;
    Deallocate(&header, block, 24); /* @at free */
    if (FAULTY == 2 || FAULTY == 3)
        REQUIRE(block[1] != 1);

    block = Allocate(&header, 8); /* @at smaller */
    if (FAULTY != 4)
        block[1] = 2;
    if (block[1] == 3)
        fault_print("the block holds 3\n");
    Deallocate(&header, block, 8);

    block = Allocate(&header, 8);
    Allocate(&header, 16);
    Deallocate(&header, block, 8);
    reinitialise_arena();
    return 0;
}
