/* Wraps AllocMem, FreeMem, AllocVec, FreeVec and CopyMem. The blocks are in the checked heap, but each
   slot is a separate system allocation, so that a leaked block can stay allocated after exit. */
#include "amiga.h"

#include "../../port/amiga/amiga.h"
#include "../allocator/allocator.h"
#include "../base/base.h"
#include "../base/options.h"
#include "../heap/heap.h"
#include "../libc/libc.h"
#include "../redirect/amiga_wrappers.h"
#include "../verify/verify.h"

/* The block that is being freed, or NULL. An error can end the program before the free
   completes. */
static APTR exec_pending_free;

LOCAL int is_exec_block(const struct block *block)
{
    return block->metadata->family >= FAMILY_ALLOC_MEM &&
           block->metadata->family <= FAMILY_ALLOC_POOLED;
}

/* Returns every exec block that the program has freed to the system. Runs at exit. */
LOCAL void release_freed_exec_blocks(void)
{
    const u8 *address = NULL;
    struct block block;

    for (; heap_find_next(address, &block); address = SLOT_END(&block))
        if (is_exec_block(&block) &&
            (block.metadata->state != BLOCK_LIVE || block.user_begin == exec_pending_free))
            FreeMem(block.slot, block.slot_size);
}

INTERNAL DBG_NOINLINE int exec_is_in_heap(const void *address)
{
    struct block block;
    int is_in_heap;

    port_lock(LOCK_WORLD);
    is_in_heap = heap_find(address, &block) != LOOKUP_FOREIGN;
    port_unlock(LOCK_WORLD);
    return is_in_heap;
}

INTERNAL int exec_is_unchecked(void)
{
    struct thread *thread = runtime_enter();

    if (thread)
        runtime_leave(thread);
    return !thread;
}

INTERNAL void exec_release_unused_memory(void)
{
    struct thread *thread = runtime_enter();

    if (thread) {
        quarantine_drain(&thread->quarantine_cache, &thread->heap_cache, 0);
        amiga_trim_memory();
        runtime_leave(thread);
    }
}

INTERNAL void *exec_allocate_metadata(size_t size)
{
    void *metadata = metadata_allocate(size);

    if (metadata)
        return metadata;
    exec_release_unused_memory();
    return metadata_allocate(size);
}

INTERNAL DBG_NOINLINE void exec_report_pointer(const struct call *call, enum finding_kind kind,
                                               const char *message, APTR pointer)
{
    struct finding finding;
    struct block block;

    init_finding(&finding, kind, message, 0);
    finding.address = (const u8 *)pointer;
    if (shadow_find(pointer, &block) == LOOKUP_BLOCK)
        finding.block = &block;
    report_call_finding(call, &finding);
}

INTERNAL APTR exec_allocate(const struct call *call, enum block_family family, ULONG size,
                            ULONG flags)
{
    int saved_errno = AMIGA_ERRNO;
    struct request request;
    APTR pointer;

    if (!size)
        return NULL;
    amiga_is_memory_low = 0;
    amiga_cleanup_callback = release_freed_exec_blocks;
    init_request(&request, size);
    request.family = family;
    request.is_zeroed = (flags & MEMF_CLEAR) != 0;
    request.attributes = AMIGA_ATTRIBUTES(flags);
    pointer = allocate(call, &request);
    AMIGA_ERRNO = saved_errno;
    return pointer;
}

/* Returns whether quarantining `block` could make the system run out of memory. The system's own
   allocations do not drain the quarantine, and a program may free a large block just before such an
   allocation, for example to open a screen. */
LOCAL int could_starve_system(const struct block *block)
{
    return block->slot_size > options.quarantine &&
           block->slot_size > AvailMem(TypeOfMem(block->slot) & (MEMF_CHIP | MEMF_FAST)) / 4;
}

/* Returns whether the system allocated `pointer`, or else reports it. Not inlined, so that `request`
   takes no stack space during the free of a checked block. */
LOCAL DBG_NOINLINE int validate_system_block(const struct call *call, APTR pointer,
                                             enum block_family family)
{
    struct free_request request;

    init_free_request(&request, call->name, pointer, family, ANY_SIZE);
    return validate_foreign_free(&request, capture_call_stack(call));
}

INTERNAL int exec_deallocate(const struct call *call, APTR pointer, enum block_family family,
                             size_t size)
{
    struct block block;
    int is_handled = 1;

    if (!pointer)
        return 1;
    port_lock(LOCK_WORLD);
    if (heap_find(pointer, &block) == LOOKUP_FOREIGN) {
        is_handled = !validate_system_block(call, pointer, family);
    } else if (!exec_is_unchecked()) {
        exec_pending_free = pointer;
        deallocate(call, pointer, family, size);
        exec_pending_free = NULL;
        if (amiga_is_memory_low || could_starve_system(&block))
            exec_release_unused_memory();
    } else if (pointer == block.user_begin && block.metadata->state == BLOCK_LIVE &&
               is_exec_block(&block)) {
        block.metadata->state = BLOCK_RELEASED; /* for release_freed_exec_blocks() */
    }
    port_unlock(LOCK_WORLD);
    return is_handled;
}

INTERNAL APTR exec_alloc_mem(const struct call *call, ULONG size, ULONG flags)
{
    APTR pointer = exec_allocate(call, FAMILY_ALLOC_MEM, size, flags);

    return pointer || !exec_is_unchecked() ? pointer : AllocMem(size, flags);
}

INTERNAL void exec_free_mem(const struct call *call, APTR pointer, ULONG size)
{
    if (exec_deallocate(call, pointer, FAMILY_ALLOC_MEM, EXEC_STATED_SIZE(size)))
        return;
    exec_destroy_arenas_within(call, pointer, size);
    FreeMem(pointer, size);
}

PUBLIC APTR dbgmalloc_AllocMem(ULONG size, ULONG flags, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "AllocMem", file, line);
    return exec_alloc_mem(&call, size, flags);
}

PUBLIC void dbgmalloc_FreeMem(APTR block, ULONG size, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "FreeMem", file, line);
    exec_free_mem(&call, block, size);
}

PUBLIC APTR dbgmalloc_AllocVec(ULONG size, ULONG flags, const char *file, int line)
{
    struct call call;
    APTR pointer;

    CALL_BEGIN_AT(call, "AllocVec", file, line);
    pointer = exec_allocate(&call, FAMILY_ALLOC_VEC, size, flags);
    return pointer || !exec_is_unchecked() ? pointer : AllocVec(size, flags);
}

/* The system's AllocVec stores a ULONG before each block: the size, including that ULONG. */
PUBLIC void dbgmalloc_FreeVec(APTR block, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "FreeVec", file, line);
    if (exec_deallocate(&call, block, FAMILY_ALLOC_VEC, ANY_SIZE))
        return;
    exec_destroy_arenas_within(&call, block, ((const ULONG *)block)[-1] - sizeof(ULONG));
    FreeVec(block);
}

PUBLIC void dbgmalloc_CopyMem(const char *name, const void *source, APTR destination, ULONG size,
                              const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, name, file, line);
    if (size)
        memory_copy_checked(&call, destination, source, size, COPY_DISJOINT);
}
