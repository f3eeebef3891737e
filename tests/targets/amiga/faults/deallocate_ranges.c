/*
 * Deallocate accepts a size of 0, a range that exec rounds, part of a block and a new region. The
 * other parts of a block stay checked.
 *
 * @portable
 * @case 1
 * @options allocate_redzones=on quarantine=0
 * @case 2
 * @expect {again}: error: double free: Deallocate of a freed 16-byte block [dbgmalloc:double-free]
 * @case 3
 * @expect {middle}: warning: 29 bytes in 1 block leaked [dbgmalloc:leak]
 * @case 4
 * @expect {region}: error: Deallocate writes * past the end of a 1024-byte block* [dbgmalloc:heap-overflow]
 */
#include "amiga_fault.h"

static char arena[512];
static struct MemHeader header;

static void free_rounded_ranges(void)
{
    char *block = Allocate(&header, 13);

    Deallocate(&header, block, 0);
    memset(block, 0, 13);
    Deallocate(&header, block, 16);
    block = Allocate(&header, 16);
    Deallocate(&header, block + 3, 10);
}

static void free_in_parts(void)
{
    char *block = memset(Allocate(&header, 61), 'x', 61);

    Deallocate(&header, block + 16, 16); /* @at middle */
    if (FAULTY == 2)
        Deallocate(&header, block + 16, 16); /* @at again */
    REQUIRE(block[15] == 'x' && block[32] == 'x' && block[60] == 'x');
    Deallocate(&header, block, 8);
    Deallocate(&header, block + 8, 8);
    if (FAULTY == 3)
        exit(0);
    Deallocate(&header, block + 32, 32);
}

static void add_region(void)
{
    char *memory = malloc(1024);
    char *region = memory + 512;
    char *block;

    init_mem_header(&header, memory, 64);
    Deallocate(&header, region, FAULTY == 4 ? 528 : 512); /* @at region */
    REQUIRE(header.mh_Free == 64 + 512 && header.mh_Upper == memory + 64);
    block = Allocate(&header, 200);
    REQUIRE(block >= region && block < region + 512);
    Deallocate(&header, block, 200);
    free(memory);
}

int main(void)
{
    ULONG free_size;

    init_mem_header(&header, arena, sizeof arena);
    free_size = header.mh_Free;
    free_rounded_ranges();
    free_in_parts();
    REQUIRE(header.mh_Free == free_size);
    add_region();
    return 0;
}
