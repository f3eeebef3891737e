/*
 * The blocks of an exec pool are checked, and DeletePool frees the remaining blocks.
 *
 * @portable
 * @case 1
 * @expect {free}: error: 1 byte written just past the end of a 12-byte block [dbgmalloc:heap-overflow]
 * @expect {allocation}: note: allocated*
 * @case 2
 * @expect {delete}: error: 1 byte written just past the end of a 40-byte block [dbgmalloc:heap-overflow]
 * @case 3
 * @expect *error: 1 byte written at offset 0 of a freed 40-byte block [dbgmalloc:use-after-free]
 * @expect {delete}: note: freed*
 * @case 4
 * @expect {free}: error: FreePooled of a 12-byte block with a size of 8 [dbgmalloc:mismatched-free]
 * @case 5
 * @expect {other}: error: FreePooled of a 12-byte block that belongs to another pool [dbgmalloc:mismatched-free]
 * @case 6
 * @expect {again}: error: double free: FreePooled of a freed 12-byte block [dbgmalloc:double-free]
 * @case 7
 * @expect {as_mem}: error: FreeMem of a 12-byte block that came from AllocPooled [dbgmalloc:mismatched-free]
 * @case 8
 * @expect {late}: error: AllocPooled with a pool that was deleted or never created, * [dbgmalloc:use-after-free]
 * @case 9
 * @expect {twice}: error: DeletePool with a pool that was deleted or never created, * [dbgmalloc:invalid-free]
 */
#include "amiga_fault.h"

static APTR pool;
static APTR other;

static void clean_up(void)
{
    DeletePool(pool);
    DeletePool(other);
}

static void free_first(char *first)
{
    first[FAULTY == 1 ? 12 : 11] = 'x';
    if (FAULTY == 5)
        FreePooled(other, first, 12); /* @at other */
    if (FAULTY == 7)
        FreeMem(first, 12);                        /* @at as_mem */
    FreePooled(pool, first, FAULTY == 4 ? 8 : 12); /* @at free */
    if (FAULTY == 6)
        FreePooled(pool, first, 12); /* @at again */
}

int main(void)
{
    APTR deleted = pool = CreatePool(MEMF_ANY, 4096, 1024);
    char *second = AllocPooled(pool, 40);

    other = CreatePool(MEMF_ANY, 4096, 1024);
    REQUIRE(atexit(clean_up) == 0);
    free_first(AllocPooled(pool, 12)); /* @at allocation */
    second[FAULTY == 2 ? 40 : 39] = 'x';
    pool = NULL;
    DeletePool(deleted); /* @at delete */
    if (FAULTY == 3)
        second[0] = 'x';
    if (FAULTY == 8)
        AllocPooled(deleted, 8); /* @at late */
    if (FAULTY == 9)
        DeletePool(deleted); /* @at twice */
    return 0;
}
