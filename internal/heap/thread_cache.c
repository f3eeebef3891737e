/* A thread's free slots: one bitmap word for each size class. Slots are allocated in address order,
   so that blocks with similar lifetimes share pages, and the next slot can be prefetched. */
#include "slab_heap.h"

DBG_INLINE int has_unverified_slots(const struct cache_bin *bin)
{
    return (bin->bitmap.free & bin->bitmap.unverified) != 0;
}

DBG_INLINE void update_earliest_deadline(struct thread_cache *cache, const struct cache_bin *bin)
{
    if (has_unverified_slots(bin) &&
        (!cache->has_unverified_slots || IS_EXPIRED(bin->deadline, cache->earliest_deadline))) {
        cache->has_unverified_slots = 1;
        cache->earliest_deadline = bin->deadline;
    }
}

INTERNAL DBG_HOT int thread_cache_refill(struct thread_cache *cache, size_t slot_size)
{
    struct cache_bin *bin = &cache->bins[get_size_class(slot_size)];

    if (!cache->arena)
        cache->arena = assign_arena() + 1;
    if (!central_cache_fetch(slot_size, cache->arena - 1, bin))
        return 0;
    update_earliest_deadline(cache, bin);
    return 1;
}

/* If `bin` is empty, prefetches the slot of its highest bit, which may lie past the slab. */
DBG_INLINE void prefetch_next_slot(const struct cache_bin *bin, size_t slot_size)
{
    size_t index = find_lowest_bit(bin->bitmap.free | ~(DBG_SIZE_MAX >> 1));
    uptr slot = (uptr)bin->slots + index * slot_size;

    PREFETCH((void *)((uptr)bin->metadata + index * sizeof *bin->metadata));
    PREFETCH((void *)slot);
    PREFETCH((void *)(slot + CACHE_LINE));
    PREFETCH((void *)(slot + 2 * CACHE_LINE));
}

DBG_INLINE void thread_cache_pop(struct cache_bin *bin, struct block *block)
{
    size_t index = find_lowest_bit(bin->bitmap.free);

    block->slot = bin->slots + index * block->slot_size;
    block->metadata = bin->metadata + index;
    bin->bitmap.free &= bin->bitmap.free - 1;
    prefetch_next_slot(bin, block->slot_size);
}

LOCAL void flush_cache_bin(struct cache_bin *bin)
{
    central_cache_return_bin(bin);
    bin->bitmap.free = 0;
}

INTERNAL void thread_cache_return_expired(struct thread_cache *cache, size_t now)
{
    struct cache_bin *bin;

    if (!cache->has_unverified_slots || !IS_EXPIRED(cache->earliest_deadline, now))
        return;
    cache->has_unverified_slots = 0;
    for (bin = cache->bins; bin < cache->bins + SIZE_CLASS_COUNT; bin++) {
        if (has_unverified_slots(bin) && IS_EXPIRED(bin->deadline, now))
            flush_cache_bin(bin);
        update_earliest_deadline(cache, bin);
    }
}

INTERNAL void thread_cache_flush(struct thread_cache *cache)
{
    struct cache_bin *bin;

    for (bin = cache->bins; bin < cache->bins + SIZE_CLASS_COUNT; bin++) {
        if (bin->bitmap.free)
            flush_cache_bin(bin);
    }
}
