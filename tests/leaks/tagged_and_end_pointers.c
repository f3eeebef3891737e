/*
 * A pointer to the end of a block, or with a tag in its unused high bits, keeps the block reachable.
 * A pointer beyond the end does not.
 *
 * @expect {allocation}: warning: 24 bytes in 1 block leaked [dbgmalloc:leak]
 */
#include <stdint.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static volatile uintptr_t roots[4];

static uintptr_t allocate_address(size_t size)
{
    return (uintptr_t)malloc(size); /* @at allocation */
}

int main(void)
{
    roots[0] = allocate_address(24) + 24 + (uintptr_t)FAULTY;
    roots[1] = allocate_address(1 << 20) + (1 << 20);
    roots[2] = allocate_address(64) | (uintptr_t)(UINT64_C(1) << 48);
    roots[3] = allocate_address(64) | (uintptr_t)(UINT64_C(0xffff) << 48);
    return 0;
}
