/* Implements heap.h with PORT_PAGED. A block has a slot in a slab, or else a span of its own. */
#include "heap.h"
#include "../base/base.h"
#include "../base/options.h"

/* Returns the size of the right redzone for `size` bytes. It grows with `size`, since an index past
   a large array lands further out. The steps are AddressSanitizer's. */
DBG_INLINE size_t get_right_redzone_size(size_t size)
{
    if (size <= MAX_SMALL_SIZE)
        return SMALL_REDZONE << (size > 48);
    return (size_t)64 << ((size > 448) + (size > 3968) + (size > 16128) + (size > 32256) +
                          (size > 64512));
}

/* Returns the bytes that `request` needs in a slab. The result exceeds MAX_SLOT_SIZE if no slot is
   large enough. A slot whose size is a power of two is aligned to that size. */
DBG_INLINE size_t get_min_slot_size(const struct request *request, size_t left_redzone,
                                    size_t right_redzone)
{
    size_t slot_size = left_redzone + MAX_OF(request->size, 1) + right_redzone;

    if (UNLIKELY((request->size | left_redzone) >= MAX_SLOT_SIZE))
        return DBG_SIZE_MAX;
    if (UNLIKELY(request->alignment > PORT_ALIGNMENT))
        return (size_t)2 << find_highest_bit((u32)slot_size - 1);
    return slot_size;
}

DBG_INLINE enum alloc_result heap_allocate_large(const struct request *request,
                                                 enum guard_side side, struct block *block)
{
    const struct span *span = large_allocate(
        request, MAX_OF(get_right_redzone_size(request->size), options.redzone), side);

    if (!span)
        return ALLOC_RESULT_FAILED;
    *block = span->as.large.block;
    block->metadata->alignment_log2 = encode_alignment(request->alignment) & 31;
    return span->is_zeroed ? ALLOC_RESULT_ZEROED : ALLOC_RESULT_DIRTY;
}

DBG_INLINE int heap_is_small_request(const struct request *request)
{
    return request->size - 1 < MAX_SMALL_SIZE && request->alignment <= PORT_ALIGNMENT &&
           options.redzone == SMALL_REDZONE && options.guard == GUARD_OFF;
}

DBG_INLINE enum alloc_result heap_allocate(struct thread_cache *cache,
                                           const struct request *request, int is_small,
                                           struct block *block)
{
    size_t left_redzone = SMALL_REDZONE;
    struct cache_bin *bin;

    if (is_small) {
        block->slot_size = ROUND_UP(
            SMALL_REDZONE + request->size + get_right_redzone_size(request->size), SIZE_CLASS_STEP);
        bin = &cache->bins[block->slot_size / SIZE_CLASS_STEP];
    } else {
        size_t right_redzone = get_right_redzone_size(request->size);
        size_t min_slot_size;

        /* An underflow that skips the left redzone lands in the previous slot's right redzone. */
        left_redzone = MAX_OF(MAX_OF(right_redzone / 2, options.redzone), request->alignment);
        right_redzone = MAX_OF(right_redzone, options.redzone);
        min_slot_size = get_min_slot_size(request, left_redzone, right_redzone);
        if (UNLIKELY(min_slot_size > MAX_SLOT_SIZE || request->is_resizable))
            return heap_allocate_large(request, NO_GUARD, block);
        block->slot_size = round_up_to_slot_size(min_slot_size);
        bin = &cache->bins[get_size_class(min_slot_size)];
    }
    KEEP_IN_REGISTER(bin);
    if (UNLIKELY(!bin->bitmap.free) && !thread_cache_refill(cache, block->slot_size))
        return ALLOC_RESULT_FAILED;
    thread_cache_pop(bin, block);
    block->user_begin = block->slot + left_redzone;
    block->size = request->size;
    block->is_small = is_small;
    return ALLOC_RESULT_UNVERIFIED;
}

INTERNAL enum alloc_result heap_allocate_guarded(const struct request *request, struct block *block)
{
    return heap_allocate_large(
        request, options.guard == GUARD_AFTER ? GUARD_PAGE_AFTER : GUARD_PAGE_BEFORE, block);
}

/* A live block needs no `free_stack`. In a slab, the top 16 bits of that member hold the low 16
   bits of `user_begin` instead, which is enough to locate an address within one slot. That saves
   the checked libc calls 3% of SQLite's instructions. */
#define USER_BEGIN_SHIFT (STACK_ID_BITS - 16)

DBG_INLINE void heap_init_metadata(const struct block *block, const struct request *request)
{
    struct block_metadata metadata = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};

    metadata.redzone_log2 = find_highest_bit((u32)(block->user_begin - block->slot)) & 15;
    metadata.alignment_log2 = block->is_small ? 0 : encode_alignment(request->alignment) & 31;
    metadata.small_size = (u16)block->size;
    metadata.free_stack = (u32)(uptr)block->user_begin << USER_BEGIN_SHIFT & STACK_ID_MASK;
    *block->metadata = metadata;
}

INTERNAL int heap_resize(struct block *block, size_t size)
{
    struct span *span = span_get(block->slot);

    if (span->kind != SPAN_LARGE || !large_resize(span, size, get_right_redzone_size(size)))
        return 0;
    *block = span->as.large.block;
    return 1;
}

INTERNAL DBG_NOINLINE int heap_protect(block_handle handle)
{
    struct span *span = span_get(handle);

    return span->kind == SPAN_LARGE && large_protect(span);
}

/* Freeing */

INTERNAL void heap_release(struct thread_cache *cache, const struct block *block)
{
    struct span *span = span_get(block->slot);
    struct cache_bin bin = {{1, 0}, NULL, NULL, 0};

    (void)cache;
    if (span->kind != SPAN_SLAB) {
        large_release(span);
        return;
    }
    bin.slots = block->slot;
    central_cache_return_bin(&bin);
}

INTERNAL void heap_flush_cache(struct thread_cache *cache)
{
    thread_cache_flush(cache);
}

INTERNAL size_t heap_recycle(const block_handle *handles, size_t count, size_t deadline)
{
    return central_cache_recycle(handles, count, deadline);
}

INTERNAL block_handle heap_sweep(struct thread_cache *cache, int sweep_all_arenas, size_t now,
                                 slot_verifier *is_intact)
{
    block_handle corrupted = NULL;
    unsigned arena;

    thread_cache_return_expired(cache, now);
    for (arena = 0; !corrupted && arena < central_cache_get_arena_count(); arena++) {
        int is_own_arena = arena == heap_get_cache_arena(cache);

        if (is_own_arena || sweep_all_arenas)
            corrupted = central_cache_sweep(arena, is_own_arena, now, is_intact);
    }
    return corrupted;
}

/* Handles. A block's handle is the address of its slot. */

DBG_INLINE block_handle heap_get_handle(const struct block *block)
{
    return block->slot;
}

DBG_INLINE void heap_resolve_handle(block_handle handle, struct block *block)
{
    const struct span *span = span_get(handle);

    if (span->kind == SPAN_SLAB)
        slab_get_block(span, slab_get_slot_index(span, handle), block);
    else
        *block = span->as.large.block;
}

DBG_INLINE unsigned heap_get_cache_arena(const struct thread_cache *cache)
{
    return cache->arena ? cache->arena - 1 : 0;
}

DBG_INLINE unsigned heap_get_block_arena(const struct thread_cache *cache, block_handle handle)
{
    const struct span *span = span_get(handle);

    return span->kind == SPAN_SLAB ? span->as.slab.arena : heap_get_cache_arena(cache);
}

/* Look-ups. Each tries the slab table, which needs one load, before the span map. */

/* Sets `*block` to the block of a large `span`. Returns 0 if `span` has no such block. */
DBG_INLINE int get_large_block(const struct span *span, struct block *block)
{
    if (ATOMIC_LOAD_ACQUIRE(span->kind) != SPAN_LARGE ||
        span->as.large.metadata.state == BLOCK_UNUSED)
        return 0;
    *block = span->as.large.block;
    return 1;
}

INTERNAL DBG_HOT enum lookup_result heap_find(const void *address, struct block *block)
{
    const struct slab_info *info = slab_table_lookup(address);
    struct block found;
    size_t offset;

    if (!slab_info_contains(info, address, &offset)) {
        const struct span *span = span_lookup(address);

        if (!span)
            return LOOKUP_FOREIGN;
        if (ATOMIC_LOAD_ACQUIRE(span->kind) != SPAN_SLAB)
            return get_large_block(span, block) ? LOOKUP_BLOCK : LOOKUP_UNALLOCATED;
        info = &span->as.slab.info;
        offset = (uptr)address - (uptr)span->start;
    }
    slab_locate_slot(info, address, offset, &found);
    if (UNLIKELY(found.metadata->state == BLOCK_UNUSED))
        return LOOKUP_UNALLOCATED;
    slab_load_user_range(&found);
    *block = found;
    return LOOKUP_BLOCK;
}

INTERNAL int heap_was_used(const void *address)
{
    const struct span *span;
    int was_used;

    LOCK(LOCK_HEAP);
    span = span_lookup(address);
    while (span && !span->size) /* the interior of a free span; its first granule describes it */
        span = span_lookup(address = (const u8 *)address - PORT_MAP_GRANULARITY);
    was_used = span && !span->is_zeroed;
    UNLOCK(LOCK_HEAP);
    return was_used;
}

DBG_INLINE int heap_prefetch_slot(const void *address, struct block *block)
{
    const struct slab_info *info;
    size_t offset;

    PREFETCH((void *)((uptr)address - SMALL_REDZONE));
    info = slab_table_lookup(address);
    if (!slab_info_contains(info, address, &offset))
        return 0;
    slab_locate_slot(info, address, offset, block);
    PREFETCH(block->metadata);
    PREFETCH((void *)((uptr)SLOT_END(block) - 1));
    return 1;
}

/* The test of `slot_size` is redundant, but its branch resolves before the metadata arrives. */
DBG_INLINE int heap_load_small_block(struct block *block)
{
    if (UNLIKELY(block->slot_size > MAX_SMALL_SLOT_SIZE))
        return 0;
    KEEP_IN_REGISTER(block->metadata);
    if (UNLIKELY(block->metadata->state != BLOCK_LIVE ||
                 block->metadata->redzone_log2 != SMALL_REDZONE_LOG2))
        return 0;
    block->user_begin = block->slot + SMALL_REDZONE;
    block->size = block->metadata->small_size;
    block->is_small = 1;
    return 1;
}

DBG_INLINE enum fast_check_result heap_find_position(const void *address, struct position *position)
{
    const struct slab_info *info = slab_table_lookup(address);
    const struct span *span;
    struct block block;
    size_t offset;

    if (slab_info_contains(info, address, &offset)) {
        slab_locate_slot(info, address, offset, &block);
        position->offset = (u16)((uptr)address - (block.metadata->free_stack >> USER_BEGIN_SHIFT));
        position->size = block.metadata->small_size;
        return LIKELY(block.metadata->state == BLOCK_LIVE) ? FAST_CHECK_IN_SLAB
                                                           : FAST_CHECK_INCONCLUSIVE;
    }
    if (!slab_table_is_reserved(info) || (span = span_lookup(address)) == NULL)
        return FAST_CHECK_FOREIGN;
    if (UNLIKELY(ATOMIC_LOAD_ACQUIRE(span->kind) != SPAN_LARGE ||
                 span->as.large.metadata.state != BLOCK_LIVE))
        return FAST_CHECK_INCONCLUSIVE;
    position->offset = (uptr)address - (uptr)span->as.large.block.user_begin;
    position->size = span->as.large.block.size;
    return FAST_CHECK_IN_BLOCK;
}

/* Like heap_find_next(), within `span`. */
DBG_INLINE int find_next_in_span(const struct span *span, const u8 *address, struct block *block)
{
    const struct slab *slab = &span->as.slab;
    size_t index;

    if (span->kind != SPAN_SLAB)
        return get_large_block(span, block) && block->slot >= address;
    index = slab_get_slot_index(span, address + slab->info.slot_size - 1);
    for (; index < ATOMIC_LOAD_ACQUIRE(slab->high_water_mark); index++) {
        if (LIKELY(slab->info.metadata[index].state != BLOCK_UNUSED)) {
            slab_get_block(span, index, block);
            return 1;
        }
    }
    return 0;
}

DBG_INLINE int heap_find_next(const void *address, struct block *block)
{
    const u8 *start = address;

    for (;;) {
        const struct span *span = span_lookup(start);

        if (!span) {
            start = span_find_next_mapping(start);
            if (!start)
                return 0;
            span = span_get(start);
        }
        if (find_next_in_span(span, start, block))
            return 1;
        start = span->size ? span->start + span->size
                           : start + PORT_MAP_GRANULARITY - (uptr)start % PORT_MAP_GRANULARITY;
    }
}
