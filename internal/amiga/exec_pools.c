/*
 * Wraps CreatePool, AllocPooled, FreePooled and DeletePool, and their forms in amiga.lib.
 *
 * The handle is that of a real pool, so the program can pass it to the system. The program's blocks
 * are not in that pool. They are exec blocks, which stay in quarantine after the pool is deleted.
 * exec has no pools before V39, and the handle is then a placeholder that only this file accepts.
 */
#include "amiga.h"

#include "../../port/optional.h"
#include "../allocator/allocator.h"
#include "../base/base.h"
#include "../heap/heap.h"
#include "../redirect/amiga_lib_wrappers.h"
#include "../redirect/amiga_wrappers.h"

/* The approximate size of exec's header for an empty pool. */
#define POOL_LEAK_MARKER_SIZE 24

#define HAS_SYSTEM_POOLS (SysBase->LibNode.lib_Version >= 39)

struct exec_pool {
    struct address_node node;    /* `start` is the handle */
    struct address_node *blocks; /* a tree with one node for each live block */
    ULONG flags;
    void *leak_marker; /* a block that represents the pool in the leak report */
};

static struct address_node *exec_pools;

INTERNAL struct address_node *exec_find_node(struct address_node *const *tree, APTR start)
{
    struct address_node *node = address_tree_find_floor(tree, start);

    return node && node->start == start ? node : NULL;
}

INTERNAL void *exec_create_node(struct address_node **tree, APTR start, size_t size)
{
    struct address_node *node = (struct address_node *)exec_allocate_metadata(size);

    if (node) {
        node->start = (u8 *)start;
        address_tree_insert(tree, node);
    }
    return node;
}

INTERNAL void exec_destroy_node(struct address_node **tree, struct address_node *node, size_t size)
{
    address_tree_remove(tree, node);
    metadata_free(node, size);
}

LOCAL struct exec_pool *find_exec_pool(APTR handle)
{
    return (struct exec_pool *)exec_find_node(&exec_pools, handle);
}

/* Not inlined, so that `block` takes no stack space during the caller's exec_deallocate(). */
LOCAL DBG_NOINLINE int is_live_pooled_block(APTR pointer)
{
    struct block block;

    return heap_find(pointer, &block) == LOOKUP_BLOCK && block.user_begin == pointer &&
           block.metadata->state == BLOCK_LIVE && block.metadata->family == FAMILY_ALLOC_POOLED;
}

/* Returns whether `handle` may be a pool that unchecked code created. Reports `kind` if not. */
LOCAL int validate_system_pool(const struct call *call, enum finding_kind kind, APTR handle)
{
    if (port_owner_of(handle) == OWNER_SYSTEM)
        return HAS_SYSTEM_POOLS;
    exec_report_pointer(call, kind, "%f with a pool that was deleted or never created, %a", handle);
    return 0;
}

/* Frees the blocks of `pool`, and unregisters it. */
LOCAL void destroy_exec_pool(const struct call *call, struct exec_pool *pool)
{
    while (pool->blocks) {
        exec_deallocate(call, pool->blocks->start, FAMILY_ALLOC_POOLED, ANY_SIZE);
        exec_destroy_node(&pool->blocks, pool->blocks, sizeof *pool->blocks);
    }
    if (pool->leak_marker)
        deallocate_default(call, pool->leak_marker);
    exec_destroy_node(&exec_pools, &pool->node, sizeof *pool);
}

/* Registers the new `handle`. Returns 0 if out of memory. If a registered pool has that handle,
   unchecked code has deleted that pool. */
LOCAL int register_exec_pool(const struct call *call, APTR handle, ULONG flags)
{
    struct exec_pool *pool = find_exec_pool(handle);

    if (pool)
        destroy_exec_pool(call, pool);
    pool = (struct exec_pool *)exec_create_node(&exec_pools, handle, sizeof *pool);
    if (!pool)
        return 0;
    pool->flags = flags;
    pool->leak_marker = allocate_default(call, POOL_LEAK_MARKER_SIZE);
    if (pool->leak_marker)
        return 1;
    destroy_exec_pool(call, pool);
    return 0;
}

LOCAL APTR create_system_pool(ULONG flags, ULONG puddle_size, ULONG threshold)
{
    return HAS_SYSTEM_POOLS ? CreatePool(flags, puddle_size, threshold) : AllocVec(1, MEMF_ANY);
}

/* Runs on the alternate stack. Exit handlers often call DeletePool, and after an error they run on
   top of the library's frames. */
LOCAL int delete_system_pool(const void *handle_address)
{
    if (HAS_SYSTEM_POOLS)
        DeletePool(*(const APTR *)handle_address);
    else
        FreeVec(*(const APTR *)handle_address);
    return 0;
}

/* Also runs on the alternate stack. Calls bypass the checks, and so need no call site. */
LOCAL int destroy_unchecked_pool(const void *handle_address)
{
    destroy_exec_pool(NULL, find_exec_pool(*(const APTR *)handle_address));
    return 0;
}

LOCAL APTR create_checked_pool(const struct call *call, ULONG flags, ULONG puddle_size,
                               ULONG threshold)
{
    APTR handle = create_system_pool(flags, puddle_size, threshold);

    if (!handle) {
        exec_release_unused_memory();
        handle = create_system_pool(flags, puddle_size, threshold);
    }
    port_lock(LOCK_WORLD);
    if (handle && !exec_is_unchecked() && !register_exec_pool(call, handle, flags)) {
        delete_system_pool(&handle);
        handle = NULL;
    }
    port_unlock(LOCK_WORLD);
    return handle;
}

LOCAL APTR allocate_pooled_block(const struct call *call, struct exec_pool *pool, ULONG size)
{
    APTR pointer = exec_allocate(call, FAMILY_ALLOC_POOLED, size, pool->flags);

    if (!pointer || exec_create_node(&pool->blocks, pointer, sizeof *pool->blocks))
        return pointer;
    exec_deallocate(call, pointer, FAMILY_ALLOC_POOLED, size);
    return NULL;
}

LOCAL APTR allocate_from_pool(const struct call *call, APTR handle, ULONG size)
{
    struct exec_pool *pool;
    APTR pointer = NULL;

    port_lock(LOCK_WORLD);
    pool = find_exec_pool(handle);
    if (pool && !exec_is_unchecked())
        pointer = allocate_pooled_block(call, pool, size);
    else if (validate_system_pool(call, KIND_USE_AFTER_FREE, handle))
        pointer = AllocPooled(handle, size);
    port_unlock(LOCK_WORLD);
    return pointer;
}

LOCAL void free_pooled_block(const struct call *call, APTR handle, APTR pointer, ULONG size)
{
    struct exec_pool *pool;
    struct address_node *node;

    port_lock(LOCK_WORLD);
    pool = find_exec_pool(handle);
    node = pool ? exec_find_node(&pool->blocks, pointer) : NULL;
    if (!node && is_live_pooled_block(pointer)) {
        exec_report_pointer(call, KIND_MISMATCHED_FREE, "%f of %b that belongs to another pool",
                            pointer);
    } else if (!exec_deallocate(call, pointer, FAMILY_ALLOC_POOLED, EXEC_STATED_SIZE(size))) {
        exec_destroy_arenas_within(call, pointer, size);
        if (HAS_SYSTEM_POOLS)
            FreePooled(handle, pointer, size);
    } else if (node && !is_live_pooled_block(pointer)) {
        exec_destroy_node(&pool->blocks, node, sizeof *node);
    }
    port_unlock(LOCK_WORLD);
}

PUBLIC APTR dbgmalloc_CreatePool(ULONG flags, ULONG puddle_size, ULONG threshold, const char *file,
                                 int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "CreatePool", file, line);
    return create_checked_pool(&call, flags, puddle_size, threshold);
}

WEAK PUBLIC APTR dbgmalloc_LibCreatePool(ULONG flags, ULONG puddle_size, ULONG threshold)
{
    struct call call;

    AMIGA_LIB_CALL_BEGIN(call, "LibCreatePool", flags);
    return create_checked_pool(&call, flags, puddle_size, threshold);
}

PUBLIC void dbgmalloc_DeletePool(APTR handle, const char *file, int line)
{
    struct exec_pool *pool;
    struct call call;

    if (!handle)
        return;
    CALL_BEGIN_AT(call, "DeletePool", file, line);
    port_lock(LOCK_WORLD);
    pool = find_exec_pool(handle);
    if (pool || validate_system_pool(&call, KIND_INVALID_FREE, handle))
        port_call_on_alternate_stack(delete_system_pool, &handle);
    if (pool && exec_is_unchecked())
        port_call_on_alternate_stack(destroy_unchecked_pool, &handle);
    else if (pool)
        destroy_exec_pool(&call, pool);
    port_unlock(LOCK_WORLD);
}

WEAK PUBLIC void dbgmalloc_LibDeletePool(APTR handle)
{
    struct call call;

    AMIGA_LIB_CALL_BEGIN(call, "LibDeletePool", handle);
    dbgmalloc_DeletePool(handle, call.file, call.line);
}

PUBLIC APTR dbgmalloc_AllocPooled(APTR handle, ULONG size, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "AllocPooled", file, line);
    return allocate_from_pool(&call, handle, size);
}

WEAK PUBLIC APTR dbgmalloc_LibAllocPooled(APTR handle, ULONG size)
{
    struct call call;

    AMIGA_LIB_CALL_BEGIN(call, "LibAllocPooled", handle);
    return allocate_from_pool(&call, handle, size);
}

PUBLIC void dbgmalloc_FreePooled(APTR handle, APTR block, ULONG size, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "FreePooled", file, line);
    free_pooled_block(&call, handle, block, size);
}

WEAK PUBLIC void dbgmalloc_LibFreePooled(APTR handle, APTR block, ULONG size)
{
    struct call call;

    AMIGA_LIB_CALL_BEGIN(call, "LibFreePooled", handle);
    free_pooled_block(&call, handle, block, size);
}
