/*
 * The blocks of AllocRemember, AllocEntry and LibAllocPooled are checked, and so is CopyMem.
 *
 * @portable
 * @options on_error=continue
 * @case 1
 * @expect {forget}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @expect {remember}: note: allocated*
 * @status nonzero
 * @case 2
 * @expect {free_entry}: error: 1 byte written just past the end of a 20-byte block [dbgmalloc:heap-overflow]
 * @expect {entry}: note: allocated*
 * @status nonzero
 * @case 3
 * @expect {again}: error: FreeEntry reads * of a freed 40-byte block* [dbgmalloc:use-after-free]
 * @status nonzero
 * @case 4
 * @expect {free_pooled}: error: 1 byte written just past the end of a 30-byte block [dbgmalloc:heap-overflow]
 * @expect {pooled}: note: allocated*
 * @status nonzero
 * @case 5
 * @expect {copy}: error: CopyMem reads 32 bytes just past the end of an 8-byte block* [dbgmalloc:heap-overflow]
 * @status nonzero
 * @case 6
 * @expect {quick}: error: CopyMemQuick writes 4 bytes just past the end of an 8-byte block* [dbgmalloc:heap-overflow]
 * @status nonzero
 */
#include <clib/alib_protos.h>
#include <clib/intuition_protos.h>

#include "amiga_fault.h"

static void use_remember(void)
{
    struct Remember *key = NULL;
    char *block = AllocRemember(&key, 10, MEMF_CLEAR); /* @at remember */

    REQUIRE(AllocRemember(&key, 5, MEMF_ANY) && key->NextRemember->Memory == (UBYTE *)block);
    REQUIRE(key->RememberSize == 5 && block[9] == 0);
    block[FAULTY == 1 ? 10 : 9] = 'x';
    FreeRemember(&key, 1); /* @at forget */
    REQUIRE(!key);
    block = AllocRemember(&key, 10, MEMF_ANY);
    FreeRemember(&key, 0);
    FreeMem(block, 10);
}

static void use_entries(void)
{
    static struct {
        struct MemList list;
        struct MemEntry others[2];
    } request;
    struct MemList *list;
    struct MemEntry *entries;

    request.list.ml_NumEntries = 3;
    request.list.ml_ME[0].me_Length = 20;
    request.others[1].me_Reqs = MEMF_CHIP;
    request.others[1].me_Length = 1L << 28;
    REQUIRE((ULONG)AllocEntry(&request.list) == (0x80000000UL | MEMF_CHIP));
    request.others[1].me_Length = 4;
    list = AllocEntry(&request.list); /* @at entry */
    entries = list->ml_ME;
    REQUIRE(!entries[1].me_Addr && TypeOfMem(entries[2].me_Addr) & MEMF_CHIP);
    ((char *)entries[0].me_Addr)[FAULTY == 2 ? 20 : 19] = 'x';
    FreeEntry(list); /* @at free_entry */
    if (FAULTY == 3)
        FreeEntry(list); /* @at again */
}

static void use_library_pool(void)
{
    APTR pool = LibCreatePool(MEMF_ANY, 4096, 1024);
    char *block = LibAllocPooled(pool, 30); /* @at pooled */

    block[FAULTY == 4 ? 30 : 29] = 'x';
    LibFreePooled(pool, block, 30); /* @at free_pooled */
    REQUIRE(LibAllocPooled(pool, 30));
    LibDeletePool(pool);
}

static void copy_memory(void)
{
    static long buffer[16] = {1, 2};
    long *block = AllocVec(8, MEMF_CLEAR);

    CopyMemQuick(buffer, block, FAULTY == 6 ? 12 : 8); /* @at quick */
    CopyMem(block, buffer + 4, FAULTY == 5 ? 40 : 8);  /* @at copy */
    REQUIRE(FAULTY >= 5 || buffer[5] == 2);
    FreeVec(block);
}

int main(void)
{
    UWORD version = SysBase->LibNode.lib_Version;

    use_remember();
    use_entries();
    use_library_pool();
    Forbid();
    SysBase->LibNode.lib_Version = 37; /* which has no pools of its own */
    if (!FAULTY)
        use_library_pool();
    SysBase->LibNode.lib_Version = version;
    Permit();
    copy_memory();
    return 0;
}
