/*
 * Blocks from Allocate are checked with and without allocate_redzones, even in the bytes that hold
 * exec's free list.
 *
 * @portable
 * @case 1
 * @expect *error: 1 byte written at offset 3 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @expect {free}: note: freed*
 * @expect {allocation}: note: allocated*
 * @case 2
 * @options allocate_redzones=on
 * @expect *error: 1 byte written at offset 3 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @case 3
 * @expect *error: 1 byte written at offset 20 of a freed 24-byte block [dbgmalloc:use-after-free]
 * @case 4
 * @options allocate_redzones=on
 * @expect {free}: error: 1 byte written just past the end of a 24-byte block [dbgmalloc:heap-overflow]
 * @case 5
 * @expect {again}: error: double free: Deallocate of a freed 24-byte block [dbgmalloc:double-free]
 * @case 6
 * @expect {free}: error: Deallocate of a 24-byte block with a size of 32 [dbgmalloc:mismatched-free]
 * @case 7
 * @expect {second}: warning: 16 bytes in 1 block leaked [dbgmalloc:leak]
 * @case 8
 * @expect {uninit_read}: warning: * [dbgmalloc:uninit]
 * @expect {allocation}: note: allocated*
 * @case 9
 * @expect {outside}: error: Deallocate of a wild pointer, * [dbgmalloc:invalid-free]
 */
#include "amiga_fault.h"

static char arena[512];
static struct MemHeader header;

int main(void)
{
    static const int freed_write_offsets[] = {0, 3, 3, 20};
    char *block;
    char *second;

    init_mem_header(&header, arena, sizeof arena);
    block = Allocate(&header, 24);  /* @at allocation */
    second = Allocate(&header, 16); /* @at second */
    block[23] = '\0';
    if (FAULTY == 8)
        REQUIRE(strlen(block) == 23); /* @at uninit_read */
    block[FAULTY == 4 ? 24 : 23] = 'x';
    Deallocate(&header, block, FAULTY == 6 ? 32 : 24); /* @at free */
    if (FAULTY == 5)
        Deallocate(&header, block, 24); /* @at again */
    if (FAULTY == 9)
        Deallocate(&header, second + 256, 8); /* @at outside */
    if (FAULTY >= 1 && FAULTY <= 3)
        block[freed_write_offsets[FAULTY]] ^= 1;
    if (FAULTY != 7)
        Deallocate(&header, second, 16);
    return 0;
}
