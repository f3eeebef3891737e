/* Finds pools by handle, and destroys the pools and chunks inside a block that is freed. */
#include "../allocator/range_check.h"
#include "../base/hooks.h"
#include "../verify/verify.h"
#include "chunk.h"
#include "pool.h"

static struct {
    struct range_set pools;
    struct pool *most_recent; /* the pool of the latest pool_enter(), or NULL */
    /* The pools that await destruction, linked by `below`. Destroying a pool can unregister more
       pools, and this list avoids recursion. */
    struct address_node *unregistered;
} pool_registry;

#ifdef PORT_HAS_ALLOCATE
DEFINE_DATA int (*pool_staleness_callback)(const void *handle);

INTERNAL void pool_set_staleness_callback(int (*is_stale)(const void *handle))
{
    pool_staleness_callback = is_stale;
}
#endif

INTERNAL DBG_NOINLINE void pool_unregister(struct pool *pool)
{
    range_set_remove(&pool_registry.pools, &pool->range);
    pool->range.node.below = pool_registry.unregistered;
    pool_registry.unregistered = &pool->range.node;
    pool_registry.most_recent = NULL;
}

INTERNAL DBG_HOT unsigned pool_get_nesting_level(const struct pool *pool, const u8 *start,
                                                 size_t size)
{
    unsigned level;

    for (level = 0; level < chunk_get_level_count(); level++) {
        const struct chunk *parent = chunk_find_containing(level, start);

        if (!parent || parent->state != CHUNK_LIVE || parent->pool == pool ||
            size - 1 > RANGE_LAST_ADDRESS(&parent->range) - (uptr)start)
            break;
    }
    return level;
}

INTERNAL DBG_HOT void chunk_verify(const struct pool_context *context, struct chunk *chunk)
{
    struct block block;

    snapshot_verify_and_discard(chunk->pool, context->stack);
    if (chunk->state == CHUNK_RELEASED || POOL_IS_STALE(chunk->pool))
        return;
    chunk_get_block(chunk, &block);
    verify_block(&block, chunk->state == CHUNK_LIVE ? DETECTED_ON_FREE : DETECTED_ON_EVICTION,
                 context->stack);
}

/* Destroys `chunk`, which `block` describes. A live block is counted as freed but is not poisoned,
   since its memory belongs to the allocator again. */
LOCAL DBG_HOT void unregister_chunk(const struct pool_context *context, struct chunk *chunk,
                                    const struct block *block)
{
    if (chunk->state == CHUNK_LIVE) {
        hooks_dispatch(EVENT_FREEING, block, NULL, 0, context->stack);
        stats_count_free(&context->thread->stats, block->size);
    }
    if (chunk->state == CHUNK_RELEASED)
        chunk->pool->snapshot_entry_count = 0;
    chunk_destroy(chunk);
}

/* Unregisters the pools at `level` or deeper whose handles are in `parent_block`. The level test
   preserves a pool whose handle is the address of its own first block. */
DBG_INLINE void unregister_nested_pools(const struct block *parent_block, unsigned level)
{
    uptr previous = (uptr)parent_block->user_begin - 1;
    uptr last = (uptr)BLOCK_END(parent_block) - 1;
    struct address_range *range;

    while ((range = range_set_find_next(&pool_registry.pools, previous, last)) != NULL) {
        struct pool *pool = (struct pool *)range;

        previous = (uptr)POOL_HANDLE(pool);
        if (pool->level >= level)
            pool_unregister(pool);
    }
}

/* Verifies and unregisters the chunks at exactly `level` in the slot of `parent_block`. */
LOCAL DBG_NOINLINE void unregister_nested_chunks(const struct pool_context *context,
                                                 const struct block *parent_block, unsigned level)
{
    uptr previous = (uptr)parent_block->slot - 1;
    struct chunk *chunk;

    while ((chunk = chunk_find_next(level, previous, (uptr)SLOT_END(parent_block) - 1)) != NULL) {
        struct block block;

        previous = RANGE_LAST_ADDRESS(&chunk->range);
        chunk_verify(context, chunk);
        chunk_get_block(chunk, &block);
        unregister_chunk(context, chunk, &block);
    }
}

INTERNAL DBG_HOT void pool_destroy_nested(const struct pool_context *context,
                                          const struct block *parent_block, unsigned level)
{
    unregister_nested_pools(parent_block, level);
    for (; level < chunk_get_level_count(); level++)
        unregister_nested_chunks(context, parent_block, level);
}

INTERNAL DBG_HOT void chunk_forget(const struct pool_context *context, struct chunk *chunk)
{
    struct block block;

    chunk_get_block(chunk, &block);
    if (chunk->state == CHUNK_LIVE)
        pool_destroy_nested(context, &block, chunk->level + 1u);
    unregister_chunk(context, chunk, &block);
    block.metadata = NULL;
    hooks_dispatch(EVENT_RANGE_RELEASED, &block, NULL, 0, context->stack);
}

LOCAL DBG_NOINLINE void destroy_next_unregistered_pool(const struct pool_context *context)
{
    struct pool *pool = (struct pool *)pool_registry.unregistered;
    unsigned state;

    pool_registry.unregistered = pool->range.node.below;
    for (state = 0; state < CHUNK_STATE_COUNT; state++) {
        struct chunk *chunk;

        while ((chunk = pool->lists[state].oldest) != NULL) {
            chunk_verify(context, chunk);
            chunk_forget(context, chunk);
        }
    }
    snapshot_free(pool);
    metadata_free(pool, sizeof *pool);
}

DBG_INLINE void unlock_pool_registry(const struct pool_context *context)
{
    while (UNLIKELY(pool_registry.unregistered))
        destroy_next_unregistered_pool(context);
    UNLOCK(LOCK_POOLS);
}

/* Implements `destroy_within` of hooks.pools. */
LOCAL void destroy_pools_in_heap_block(const struct block *parent_block, stack_id stack)
{
    struct pool_context context;

    context.thread = get_thread_if_inside();
    context.stack = stack;
    LOCK(LOCK_POOLS);
    pool_destroy_nested(&context, parent_block, 0);
    unlock_pool_registry(&context);
}

/* Implements `verify_released` of hooks.pools. */
LOCAL int verify_all_snapshots(enum detection_point detection_point, stack_id stack)
{
    const struct range_set *pools = &pool_registry.pools;
    const struct address_range *range = range_set_find_first(pools, 0, DBG_SIZE_MAX);
    int finding_count = 0;

    for (; range; range = range_set_find_next(pools, RANGE_LAST_ADDRESS(range), DBG_SIZE_MAX))
        finding_count += snapshot_verify((const struct pool *)range, detection_point, stack);
    return finding_count;
}

/* Returns a new pool, or NULL if out of memory. Installs hooks.pools, so the heap does no work for
   pools until the first pool exists. */
LOCAL struct pool *register_pool(u8 *handle)
{
    static const struct pool_hooks pool_hooks = {
        range_set_may_overlap, find_pool_block,      find_pool_block_at_level,
        find_next_pool_block,  verify_all_snapshots, destroy_pools_in_heap_block};
    struct pool *pool = (struct pool *)allocate_pool_metadata(sizeof *pool);

    if (!pool)
        return NULL;
    ATOMIC_STORE_RELEASE(hooks.pools, &pool_hooks);
    range_disable_fast_checks();
    POOL_HANDLE(pool) = handle;
    pool->level = pool_get_nesting_level(NULL, handle, 1);
    if (range_set_insert(&pool_registry.pools, &pool->range))
        return pool;
    metadata_free(pool, sizeof *pool);
    return NULL;
}

LOCAL DBG_NOINLINE struct pool *find_pool(u8 *handle, enum pool_lookup_mode mode)
{
    struct pool *pool =
        (struct pool *)range_set_find_first(&pool_registry.pools, (uptr)handle, (uptr)handle);

    return pool || mode == POOL_FIND ? pool : register_pool(handle);
}

INTERNAL DBG_HOT int pool_enter(struct pool_context *context, const struct call *call, void *handle,
                                enum pool_lookup_mode mode)
{
    context->thread = runtime_enter();
    if (UNLIKELY(!context->thread))
        return 0;
    context->stack = call ? stack_depot_capture(&context->thread->stack_cache, call) : 0;
    LOCK(LOCK_POOLS);
    if (UNLIKELY(!pool_registry.most_recent || POOL_HANDLE(pool_registry.most_recent) != handle))
        pool_registry.most_recent = find_pool((u8 *)handle, mode);
    context->pool = pool_registry.most_recent;
    return 1;
}

INTERNAL DBG_HOT void pool_leave(const struct pool_context *context)
{
    unlock_pool_registry(context);
    runtime_leave(context->thread);
}
