/*
 * A function without a frame pointer hides its caller's return address from the frame-pointer
 * chain. Calls that differ only in that address still get distinct stacks, even after a call whose
 * chain is complete.
 *
 * @flags -O2 -fno-omit-frame-pointer -fno-optimize-sibling-calls
 * @needs gcc cfi
 * @case 1
 * @expect {allocation}: warning: 3000 bytes in 100 blocks leaked [dbgmalloc:leak]
 * @expect {direct}: note:   called from allocate_from_three_sites
 * @expect {allocation}: warning: 2000 bytes in 100 blocks leaked [dbgmalloc:leak]
 * @expect {second}: note:   called from allocate_from_three_sites
 * @expect {allocation}: warning: 1000 bytes in 100 blocks leaked [dbgmalloc:leak]
 * @expect {first}: note:   called from allocate_from_three_sites
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"
#include "frames.h"

NOINLINE static void allocate(size_t size)
{
    void *block = fault_opaque(malloc(size)); /* @at allocation */

    if (!FAULTY)
        free(block);
}

NOINLINE NO_FRAME_POINTER static void allocate_without_frame_pointer(size_t size)
{
    allocate(size);
}

NOINLINE static void allocate_from_three_sites(void)
{
    allocate(30);                       /* @at direct */
    allocate_without_frame_pointer(10); /* @at first */
    allocate_without_frame_pointer(20); /* @at second */
}

/* Makes the stack too deep for the per-thread trace cache. */
NOINLINE static void recurse(int depth)
{
    if (depth)
        recurse(depth - 1);
    else
        allocate_from_three_sites();
}

int main(void)
{
    for (int i = 0; i < 100; i++)
        recurse(8);
    return 0;
}
