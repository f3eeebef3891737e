/*
 * The redirected calls honour the memory flags, and fail for the same requests as exec does.
 *
 * @portable
 */
#include <errno.h>

#include "amiga_fault.h"

static void require_zeroed_chip_memory(const char *block, int size)
{
    REQUIRE(block && (ULONG)block % MEM_BLOCKSIZE == 0);
    REQUIRE(TypeOfMem((APTR)block) & MEMF_CHIP);
    while (size--)
        REQUIRE(block[size] == 0);
}

/* The quarantine does not retain a large block of chip memory. */
static void require_large_block_returned(void)
{
    ULONG before = AvailMem(MEMF_CHIP);
    APTR half = AllocVec(before / 2, MEMF_CHIP);

    REQUIRE(half);
    FreeVec(half);
    REQUIRE(AvailMem(MEMF_CHIP) >= before);
}

int main(void)
{
    APTR pool = CreatePool(MEMF_CHIP | MEMF_CLEAR, 4096, 1024);
    char *memory = AllocMem(101, MEMF_CHIP | MEMF_CLEAR);
    char *vector = AllocVec(33, MEMF_CHIP | MEMF_CLEAR);
    char *fast = AllocVec(8, MEMF_FAST | MEMF_PUBLIC);

    require_zeroed_chip_memory(memory, 101);
    require_zeroed_chip_memory(vector, 33);
    require_zeroed_chip_memory(AllocPooled(pool, 50), 50);
    REQUIRE(TypeOfMem(fast) & MEMF_FAST);
    REQUIRE(fast[0] != 0);

    errno = 0;
    REQUIRE(!AllocMem(0, MEMF_ANY) && !AllocVec(0, MEMF_ANY) && !AllocPooled(pool, 0));
    REQUIRE(!AllocMem(0xfffffff8UL, MEMF_ANY) && !AllocVec(0xffffffffUL, MEMF_ANY));
    REQUIRE(!AllocMem(3L << 20, MEMF_CHIP));
    REQUIRE(errno == 0);

    require_large_block_returned();
    FreeVec(NULL);
    FreeVec(fast);
    FreeVec(vector);
    FreeMem(memory, 101);
    DeletePool(pool);
    return 0;
}
