/*
 * Implements the operations of pool.h.
 *
 * A pool's `take` and `give` are the program's code, and run outside the runtime with the pool
 * open. Each call therefore lies between a pool_leave() and a pool_enter(), and the pool may be
 * changed or destroyed meanwhile.
 */
#include "pool.h"

#include "../../dbgmalloc.h"
#include "../base/hooks.h"
#include "../base/options.h"
#include "../heap/heap.h"
#include "../report/report.h"
#include "../verify/verify.h"
#include "chunk.h"

/* Lets the allocator of the context's pool access its free memory. */
DBG_INLINE void begin_allocator_access(const struct pool_context *context)
{
    struct pool *pool = context->pool;

    snapshot_verify_and_discard(pool, context->stack);
    ATOMIC_STORE_RELEASE(pool->open_count, pool->open_count + 1);
}

/* Reverses begin_allocator_access(). Limits the metadata of released chunks to the size of the
   heap's quarantine. */
LOCAL DBG_HOT void end_allocator_access(const struct pool_context *context)
{
    struct pool *pool = context->pool;
    const struct chunk_list *released = &pool->lists[CHUNK_RELEASED];

    while (released->count > MAX_SNAPSHOT_CHUNKS &&
           released->count * sizeof(struct chunk) > options.quarantine)
        chunk_forget(context, released->oldest);
    if (pool->open_count)
        ATOMIC_STORE_RELEASE(pool->open_count, pool->open_count - 1);
    if (!pool->open_count)
        snapshot_capture(pool);
}

/* Enters `context` again after a call of the allocator, and preserves its stack. Returns 0, outside
   the runtime, if there is no pool. */
DBG_INLINE int reacquire_pool(struct pool_context *context, void *handle,
                              enum pool_lookup_mode mode)
{
    stack_id stack = context->stack;

    if (!pool_enter(context, NULL, handle, mode))
        return 0;
    context->stack = stack;
    if (!context->pool)
        pool_leave(context);
    return context->pool != NULL;
}

/* Passes the slot of `block` to `give`, and ends the allocator access that the caller began.
   Returns 0, outside the runtime, if the pool no longer exists. */
LOCAL DBG_HOT int give_slot(struct pool_context *context, const struct dbgmalloc_pool_type *type,
                            const struct block *block)
{
    void *handle = POOL_HANDLE(context->pool);

    if (type->give) {
        pool_leave(context);
        type->give(handle, block->slot, block->slot_size);
        if (!reacquire_pool(context, handle, POOL_FIND))
            return 0;
    }
    end_allocator_access(context);
    return 1;
}

/* Releases the quarantined `chunk` to the allocator, with the result of give_slot(). A pool that
   has a quarantine unregisters the chunk, since its allocator may pass the memory to other code. */
DBG_INLINE int release_chunk(struct pool_context *context, const struct dbgmalloc_pool_type *type,
                             struct chunk *chunk)
{
    struct block block;

    chunk_get_block(chunk, &block);
    begin_allocator_access(context);
    if (type->quarantine && type->give)
        chunk_forget(context, chunk);
    else
        chunk_set_state(chunk, CHUNK_RELEASED);
    return give_slot(context, type, &block);
}

/* Releases the oldest quarantined chunks until at most `max_bytes` remain, and leaves `context`. */
LOCAL DBG_HOT void trim_quarantine_and_leave(struct pool_context *context,
                                             const struct dbgmalloc_pool_type *type,
                                             size_t max_bytes)
{
    while (context->pool && context->pool->lists[CHUNK_QUARANTINED].total_bytes > max_bytes) {
        struct chunk *oldest = context->pool->lists[CHUNK_QUARANTINED].oldest;

        chunk_verify(context, oldest);
        if (!release_chunk(context, type, oldest))
            return;
    }
    pool_leave(context);
}

/* Sets `block->slot` to the result of `take` for `block->slot_size` bytes. After a NULL result,
   shrinks the pool's quarantine and retries. Call it outside the runtime with the pool open.
   Returns 1 with `context` entered and the pool still open, or 0 outside the runtime. */
DBG_INLINE int take_slot(struct pool_context *context, const struct dbgmalloc_pool_type *type,
                         void *handle, struct block *block)
{
    for (;;) {
        size_t quarantined_bytes;

        block->slot = (u8 *)type->take(handle, block->slot_size);
        if (!reacquire_pool(context, handle, POOL_FIND_OR_CREATE))
            return 0;
        quarantined_bytes = context->pool->lists[CHUNK_QUARANTINED].total_bytes;
        if (block->slot || !quarantined_bytes || !type->give)
            return 1;
        trim_quarantine_and_leave(context, type,
                                  quarantined_bytes - MIN_OF(quarantined_bytes, block->slot_size));
    }
}

/* Creates the chunk for a slot that `take` has just returned, and completes `*block`. Returns 0 on
   failure. */
DBG_INLINE int register_slot(const struct pool_context *context, size_t redzone,
                             struct block *block)
{
    unsigned level = pool_get_nesting_level(context->pool, block->slot, block->slot_size);
    uptr previous = (uptr)block->slot - 1;
    struct chunk *chunk;

    if (level == POOL_LEVEL_COUNT) {
        report_line("pools cannot nest more than %u deep", (size_t)POOL_LEVEL_COUNT);
        return 0;
    }
    while ((chunk = chunk_find_next(level, previous, (uptr)SLOT_END(block) - 1)) != NULL) {
        previous = RANGE_LAST_ADDRESS(&chunk->range);
        chunk_forget(context, chunk);
    }
    chunk = chunk_create(context->pool, level, block->slot, block->size, redzone);
    if (!chunk)
        return 0;
    chunk_get_block(chunk, block);
    hooks_dispatch(EVENT_RANGE_ACQUIRED, block, NULL, 0, context->stack);
    return 1;
}

/* Returns whether an allocation of `size` bytes may proceed. */
DBG_INLINE int validate_pool_request(const struct pool_context *context,
                                     const struct dbgmalloc_pool_type *type, size_t size)
{
    if (type->redzone > MAX_POOL_REDZONE) {
        report_line("a pool's redzone cannot exceed %u bytes", (size_t)MAX_POOL_REDZONE);
        return 0;
    }
    return context->pool && size <= DBG_SIZE_MAX - 2 * type->redzone &&
           !hooks_dispatch(EVENT_REQUESTED, NULL, NULL, size, context->stack);
}

INTERNAL DBG_HOT void *pool_allocate(const struct call *call,
                                     const struct dbgmalloc_pool_type *type, void *handle,
                                     size_t size, enum block_family family)
{
    struct pool_context context;
    struct block block;
    int is_valid;

    if (!pool_enter(&context, call, handle, POOL_FIND_OR_CREATE))
        return NULL;
    is_valid = validate_pool_request(&context, type, size);
    if (is_valid)
        begin_allocator_access(&context);
    pool_leave(&context);
    block.size = size;
    block.slot_size = OCCUPIED_SIZE(size + 2 * type->redzone);
    if (!is_valid || !take_slot(&context, type, handle, &block))
        return NULL;
    if (block.slot && !register_slot(&context, type->redzone, &block)) {
        if (give_slot(&context, type, &block))
            pool_leave(&context);
        return NULL;
    }
    context.pool->family = family;
    if (block.slot)
        shadow_mark_allocated(&context.thread->stats, &block, family, type->initialised ? size : 0,
                              context.stack);
    end_allocator_access(&context);
    pool_leave(&context);
    return block.slot ? block.user_begin : NULL;
}

/* Returns the chunk of `pool` that contains `address`, or else the innermost such chunk of any
   pool, or else NULL. */
DBG_INLINE struct chunk *find_chunk_preferring_pool(const struct pool *pool, const void *address)
{
    struct chunk *innermost = NULL;
    unsigned level;

    for (level = 0; level < chunk_get_level_count(); level++) {
        struct chunk *chunk = chunk_find_containing(level, address);

        if (chunk && chunk->pool == pool)
            return chunk;
        if (chunk)
            innermost = chunk;
    }
    return innermost;
}

INTERNAL int pool_find_block(void *handle, const void *address, struct block *block)
{
    struct pool_context context;
    struct chunk *chunk;
    int is_contained;

    if (!pool_enter(&context, NULL, handle, POOL_FIND))
        return 0;
    chunk = find_chunk_preferring_pool(context.pool, address);
    is_contained = chunk && chunk->pool == context.pool;
    if (is_contained)
        chunk_get_block(chunk, block);
    pool_leave(&context);
    return is_contained;
}

LOCAL DBG_NOINLINE void report_wrong_pool(const struct call *call, const struct block *block,
                                          stack_id stack)
{
    struct finding finding;

    init_finding(&finding, KIND_MISMATCHED_FREE, "%f of %b that belongs to another pool", stack);
    finding.block = block;
    finding.address = block->user_begin;
    finding.function = call->name;
    report_finding(&finding);
}

/* Returns the chunk that `call` may free. Otherwise reports the invalid free, and returns NULL.
   Not inlined, so that its variables take no stack space while `give` runs on a small target. */
LOCAL DBG_HOT DBG_NOINLINE struct chunk *validate_pool_free(const struct pool_context *context,
                                                            const struct call *call, void *pointer,
                                                            enum block_family family, size_t size)
{
    struct chunk *chunk = find_chunk_preferring_pool(context->pool, pointer);
    struct free_request request;
    struct block block;
    int has_block = chunk || heap_find(pointer, &block) == LOOKUP_BLOCK;

    if (chunk)
        chunk_get_block(chunk, &block);
    init_free_request(&request, call->name, pointer, family, size);
    if (!validate_free(&request, has_block ? &block : NULL, context->stack))
        return NULL;
    if (chunk && chunk->pool == context->pool)
        return chunk;
    report_wrong_pool(call, &block, context->stack);
    return NULL;
}

/* Verifies the live `chunk`, destroys what is nested in it, poisons it and quarantines it. */
LOCAL DBG_HOT void quarantine_chunk(const struct pool_context *context, struct chunk *chunk)
{
    struct block block;

    chunk_get_block(chunk, &block);
    verify_block(&block, DETECTED_ON_FREE, context->stack);
    pool_destroy_nested(context, &block, chunk->level + 1u);
    shadow_mark_freed(&context->thread->stats, &block, 0, context->stack);
    chunk_set_state(chunk, CHUNK_QUARANTINED);
}

INTERNAL DBG_HOT void pool_deallocate(const struct call *call,
                                      const struct dbgmalloc_pool_type *type, void *handle,
                                      void *pointer, enum block_family family, size_t size)
{
    struct pool_context context;
    struct chunk *chunk;

    if (!pool_enter(&context, call, handle, POOL_FIND))
        return;
    chunk = validate_pool_free(&context, call, pointer, family, size);
    if (chunk) {
        quarantine_chunk(&context, chunk);
        /* A chunk that would evict all other chunks is released at once. */
        if (chunk_get_slot_size(chunk) > type->quarantine && !release_chunk(&context, type, chunk))
            return;
    }
    trim_quarantine_and_leave(&context, type, type->quarantine);
}

INTERNAL void pool_reset(const struct call *call, void *handle)
{
    struct pool_context context;
    struct chunk *chunk;

    if (!pool_enter(&context, call, handle, POOL_FIND))
        return;
    if (context.pool) {
        begin_allocator_access(&context);
        while ((chunk = context.pool->lists[CHUNK_QUARANTINED].oldest) != NULL) {
            chunk_verify(&context, chunk);
            chunk_set_state(chunk, CHUNK_RELEASED);
        }
        while ((chunk = context.pool->lists[CHUNK_LIVE].newest) != NULL) {
            quarantine_chunk(&context, chunk);
            chunk_set_state(chunk, CHUNK_RELEASED);
        }
        end_allocator_access(&context);
    }
    pool_leave(&context);
}

INTERNAL void pool_open(const struct call *call, void *handle)
{
    struct pool_context context;

    if (!pool_enter(&context, call, handle, POOL_FIND_OR_CREATE))
        return;
    if (context.pool)
        begin_allocator_access(&context);
    pool_leave(&context);
}

INTERNAL void pool_close(void *handle)
{
    struct pool_context context;

    if (!pool_enter(&context, NULL, handle, POOL_FIND))
        return;
    if (context.pool)
        end_allocator_access(&context);
    pool_leave(&context);
}

INTERNAL void pool_destroy(const struct call *call, void *handle)
{
    struct pool_context context;

    if (!pool_enter(&context, call, handle, POOL_FIND))
        return;
    if (context.pool)
        pool_unregister(context.pool);
    pool_leave(&context);
}

/* Verifies and unregisters the chunks of the context's pool at `level` that overlap [first,
   last]. */
LOCAL void forget_chunks_at_level(const struct pool_context *context, unsigned level, uptr first,
                                  uptr last)
{
    uptr previous = MAX_OF(first, 1) - 1;
    struct chunk *chunk;

    while ((chunk = chunk_find_next(level, previous, last)) != NULL) {
        previous = RANGE_LAST_ADDRESS(&chunk->range);
        if (chunk->pool == context->pool) {
            chunk_verify(context, chunk);
            chunk_forget(context, chunk);
        }
    }
}

INTERNAL void pool_forget(const struct call *call, void *handle, const void *start, size_t size)
{
    uptr last = (uptr)start + MIN_OF(size - 1, DBG_SIZE_MAX - (uptr)start);
    struct pool_context context;
    unsigned level;

    if (!size || !pool_enter(&context, call, handle, POOL_FIND))
        return;
    if (context.pool) {
        begin_allocator_access(&context);
        for (level = 0; level < chunk_get_level_count(); level++)
            forget_chunks_at_level(&context, level, (uptr)start, last);
        end_allocator_access(&context);
    }
    pool_leave(&context);
}
