/*
 * The quarantine without PORT_PAGED: one FIFO list of blocks. verify.h has the contracts.
 *
 * An oversize block waits outside the list, until the next one replaces it or a full quarantine of
 * other blocks has been freed.
 */
#include "verify.h"
#include "../base/options.h"

#if !PORT_PAGED

#define EVICTIONS_PER_YIELD 4

/* Verifies a block that is in no list, and releases it to the heap. Returns its slot size. */
LOCAL DBG_NOINLINE size_t evict_block(block_handle handle, stack_id stack)
{
    struct block block;

    heap_resolve_handle(handle, &block);
    verify_block(&block, DETECTED_ON_EVICTION, stack);
    shadow_mark_released(&block);
    heap_release(handle);
    return block.slot_size;
}

/* Makes `handle`, which may be NULL, the oversize block, and evicts the previous one. */
LOCAL DBG_NOINLINE void replace_oversize_block(struct quarantine_cache *cache, block_handle handle,
                                               stack_id stack)
{
    block_handle previous = cache->oversize_block;

    cache->oversize_block = handle;
    cache->oversize_age = 0;
    if (previous)
        evict_block(previous, stack);
}

/* Evicts the oldest blocks while the list holds more than `min_bytes` and the heap has no memory to
   spare. Evicts all of them if `min_bytes` is 0. */
LOCAL void shrink_quarantine(struct quarantine_cache *cache, struct thread_cache *heap_cache,
                             size_t min_bytes, stack_id stack)
{
    unsigned count = 0;

    while ((HEAP_SPARE_SIZE(heap_cache) <= 0 || !min_bytes) && cache->queued_bytes > min_bytes &&
           cache->oldest) {
        struct block_link *link = cache->oldest;
        block_handle handle = link->handle;
        struct block block;

        heap_resolve_as_small(handle, &block);
        cache->oldest = link->next;
        if (LIKELY(heap_is_recyclable(handle) && shadow_poison_is_intact(&block))) {
            shadow_mark_released(&block);
            heap_recycle(heap_cache, &block, link);
        } else {
            heap_destroy_link(heap_cache, link);
            block.slot_size = evict_block(handle, stack);
        }
        cache->queued_bytes -= block.slot_size;
        if (UNLIKELY(++count % EVICTIONS_PER_YIELD == 0))
            runtime_yield();
        if (UNLIKELY(cache->oversize_block) &&
            (cache->oversize_age += block.slot_size) > cache->queued_bytes)
            replace_oversize_block(cache, NULL, stack);
    }
}

/* Returns whether `block` exceeds a quarter of the quarantine plus the memory to spare. */
DBG_INLINE ALWAYS_INLINE int is_oversize(const struct quarantine_cache *cache,
                                         const struct thread_cache *heap_cache,
                                         const struct block *block)
{
    return !BLOCK_IS_SMALL(block) && block->slot_size > options.quarantine / 4 &&
           (!PORT_REGION ||
            (ptrdiff_t)(block->slot_size - cache->queued_bytes / 4) > HEAP_SPARE_SIZE(heap_cache));
}

DBG_INLINE void quarantine_put(struct quarantine_cache *cache, struct thread_cache *heap_cache,
                               const struct block *block, stack_id stack)
{
    struct block_link *link;

    if (UNLIKELY(is_oversize(cache, heap_cache, block)) || !(link = heap_create_link(heap_cache))) {
        replace_oversize_block(cache, heap_get_handle(block), stack);
    } else {
        link->handle = heap_get_handle(block);
        link->next = NULL;
        *(cache->oldest ? &cache->newest->next : &cache->oldest) = link;
        cache->newest = link;
        cache->queued_bytes += block->slot_size;
    }
    shrink_quarantine(cache, heap_cache, options.quarantine, stack);
}

INTERNAL void quarantine_drain(struct quarantine_cache *cache, struct thread_cache *heap_cache,
                               stack_id stack)
{
    replace_oversize_block(cache, NULL, stack);
    shrink_quarantine(cache, heap_cache, 0, stack);
    heap_flush_cache(heap_cache);
}

#endif
