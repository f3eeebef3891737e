/* Moves exec blocks out of the checked heap, for the system or another program to free. */
#include "../../dbgmalloc.h"

#include "../../port/amiga/amiga.h"
#include "../allocator/allocator.h"
#include "../allocator/range_check.h"
#include "../libc/libc.h"
#include "amiga.h"

/* The requirements that a block's copy keeps, if the block's memory meets them. */
#define COPIED_MEMORY_FLAGS (MEMF_PUBLIC | MEMF_CHIP | MEMF_24BITDMA)

/* Returns the size of the live block of `family` that starts at `pointer`, or 0 if there is none.
   Not inlined, so that `block` takes no stack space during the caller's free. */
LOCAL DBG_NOINLINE size_t get_live_block_size(APTR pointer, enum block_family family)
{
    struct block block;

    return range_find_block(pointer, &block) == LOOKUP_BLOCK && block.user_begin == pointer &&
                   block.metadata->state == BLOCK_LIVE && block.metadata->family == (unsigned)family
               ? block.size
               : 0;
}

/* Moves the `size` bytes at `pointer` to system memory from the function of `family`. Returns the
   new address, or NULL with the block intact if out of memory. */
LOCAL APTR move_to_system_memory(const struct call *call, APTR pointer, size_t size,
                                 enum block_family family)
{
    ULONG flags = TypeOfMem(pointer) & COPIED_MEMORY_FLAGS;
    APTR copy = NULL;
    int attempt;

    for (attempt = 0; attempt < 2 && !copy; attempt++) {
        if (attempt)
            exec_release_unused_memory();
        copy = family == FAMILY_ALLOC_VEC ? AllocVec(size, flags) : AllocMem(size, flags);
    }
    if (copy) {
        memcpy(copy, pointer, size);
        deallocate(call, pointer, family, size);
    }
    return copy;
}

/* The block's slot goes back to the system, and AllocAbs() takes the block's bytes again while the
   lock keeps other tasks from allocating them. The first release empties the quarantine, so that
   the second has no other block to report, and cannot wait for output. */
INTERNAL void exec_hand_over_in_place(const struct call *call, APTR pointer)
{
    size_t size;
    APTR copy;

    port_lock(LOCK_WORLD);
    size = get_live_block_size(pointer, FAMILY_ALLOC_MEM);
    if (size) {
        exec_release_unused_memory();
        copy = move_to_system_memory(call, pointer, size, FAMILY_ALLOC_MEM);
        if (copy) {
            exec_release_unused_memory();
            if (AllocAbs(size, pointer))
                memcpy(pointer, copy, size);
            FreeMem(copy, size);
        }
    }
    port_unlock(LOCK_WORLD);
}

PUBLIC void *dbgmalloc_hand_over(void *block)
{
    struct call call;
    size_t size;

    CALL_BEGIN_AT(call, "dbgmalloc_hand_over", NULL, 0);
    if ((size = get_live_block_size(block, FAMILY_ALLOC_MEM)) != 0)
        return move_to_system_memory(&call, block, size, FAMILY_ALLOC_MEM);
    if ((size = get_live_block_size(block, FAMILY_ALLOC_VEC)) != 0)
        return move_to_system_memory(&call, block, size, FAMILY_ALLOC_VEC);
    exec_untrack_resource(&call, block);
    return foreign_block_export(&call, block);
}
