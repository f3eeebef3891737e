/* Changes the state of a block, and writes and tests the fill patterns that go with each state.
   internal/verify/verify.h has the contracts. */
#include "internal/base/unit.h"
#ifdef DBGMALLOC_IN_UNIT

#include "internal/base/thread_registry.h"
#include "internal/verify/verify.h"

/* The canary is the first half of the left redzone, up to one period. */
DBG_INLINE size_t get_canary_size(const struct block *block)
{
    return MIN_OF((size_t)(block->user_begin - block->slot) / 2, FILL_PERIOD);
}

/*
 * Each fill operation has an out-of-line form for any layout, and an inline form for small blocks.
 *
 * With PORT_PREEMPTIBLE the general forms run outside the runtime, since their time grows with the
 * slot. A pool's blocks are excepted, because the pool's tables are inconsistent during a call.
 */
#if PORT_PREEMPTIBLE
/* Returns the argument for end_general_fill(). */
LOCAL DBG_NOINLINE int begin_general_fill(const struct block *block)
{
    return block->metadata->family != FAMILY_POOL && runtime_try_suspend();
}
#else
#define begin_general_fill(block) 0
#endif
#define end_general_fill(is_suspended) ((is_suspended) ? runtime_resume() : (void)0)

#if PORT_PAGED
/* Three vectors cover a small block's right redzone: one at BLOCK_END(), and these two. */
DBG_INLINE u8 *get_last_vector(const struct block *block)
{
    return ALIGNED_TO(SLOT_END(block) - SMALL_REDZONE, SMALL_REDZONE);
}

DBG_INLINE u8 *get_middle_vector(const struct block *block)
{
    return ALIGNED_TO(block->user_begin + ROUND_UP(block->size, SMALL_REDZONE), SMALL_REDZONE);
}
#endif

LOCAL DBG_HOT void write_general_live_fills(const struct block *block, size_t initialised_size)
{
    int is_suspended = begin_general_fill(block);

    fill_write(FILL_REDZONE, block->slot, (size_t)(block->user_begin - block->slot));
    fill_write(FILL_CANARY, block->slot, get_canary_size(block));
    fill_write(FILL_UNINITIALISED, block->user_begin + initialised_size,
               MIN_OF(block->size - initialised_size, MAX_UNINIT_FILL_SIZE));
    fill_write(FILL_REDZONE, BLOCK_END(block), (size_t)(SLOT_END(block) - BLOCK_END(block)));
    end_general_fill(is_suspended);
}

/* Writes both redzones of `block`, and FILL_UNINITIALISED from offset `initialised_size` on. */
DBG_INLINE ALWAYS_INLINE void write_live_fills(const struct block *block, size_t initialised_size)
{
#if PORT_PAGED
    u8 *slot;

    if (UNLIKELY(!BLOCK_IS_SMALL(block))) {
        write_general_live_fills(block, initialised_size);
        return;
    }
    /* The first fill extends into the redzones, which the other fills then overwrite. */
    slot = ALIGNED_TO(block->slot, SMALL_REDZONE);
    if (!initialised_size)
        fill_write_small_slot(FILL_UNINITIALISED, slot, block->slot_size);
    else if (initialised_size < block->size)
        fill_write(FILL_UNINITIALISED, block->user_begin + initialised_size,
                   block->size - initialised_size + SMALL_REDZONE);
    fill_write(FILL_CANARY, slot, FILL_PERIOD);
    fill_write(FILL_REDZONE, slot + FILL_PERIOD, SMALL_REDZONE - FILL_PERIOD);
    fill_write(FILL_REDZONE, BLOCK_END(block), SMALL_REDZONE);
    fill_write(FILL_REDZONE, get_middle_vector(block), SMALL_REDZONE);
    fill_write(FILL_REDZONE, get_last_vector(block), SMALL_REDZONE);
#else
    if (UNLIKELY(!BLOCK_IS_SMALL(block) || (initialised_size && initialised_size < block->size))) {
        write_general_live_fills(block, initialised_size);
        return;
    }
    if (!initialised_size)
        fill_write_small_slot(FILL_UNINITIALISED, block->slot, block->slot_size);
    fill_write_small_redzones(block);
#endif
}

LOCAL DBG_HOT int general_redzones_are_intact(const struct block *block)
{
    const u8 *canary_end = block->slot + get_canary_size(block);

    return fill_matches(FILL_CANARY, block->slot, (size_t)(canary_end - block->slot)) &&
           fill_matches(FILL_REDZONE, canary_end, (size_t)(block->user_begin - canary_end)) &&
           fill_matches(FILL_REDZONE, BLOCK_END(block),
                        (size_t)(SLOT_END(block) - BLOCK_END(block)));
}

#if !PORT_PAGED
/* With PORT_PREEMPTIBLE another task can free or reuse `block` during the test. The result is then
   1, since that task has verified the block. */
INTERNAL int shadow_block_is_intact(const struct block *block)
{
    const struct block_metadata *metadata = block->metadata;
    unsigned state = metadata->state;
    unsigned allocation_id = metadata->allocation_id;
    int is_suspended = begin_general_fill(block);
    int is_intact =
        state == BLOCK_LIVE
            ? general_redzones_are_intact(block)
            : state != BLOCK_FREED || shadow_range_is_poisoned(block->slot, block->slot_size);

    end_general_fill(is_suspended);
    return is_intact || metadata->state != state || metadata->allocation_id != allocation_id;
}
#else
DBG_INLINE int shadow_redzones_are_intact(const struct block *block)
{
    const u8 *slot;

    if (UNLIKELY(!BLOCK_IS_SMALL(block)))
        return general_redzones_are_intact(block);
    slot = ALIGNED_TO(block->slot, SMALL_REDZONE);
    return fill_matches(FILL_CANARY, slot, FILL_PERIOD) &&
           fill_matches(FILL_REDZONE, slot + FILL_PERIOD, SMALL_REDZONE - FILL_PERIOD) &&
           fill_matches(FILL_REDZONE, BLOCK_END(block), SMALL_REDZONE) &&
           fill_matches(FILL_REDZONE, get_middle_vector(block), SMALL_REDZONE) &&
           fill_matches(FILL_REDZONE, get_last_vector(block), SMALL_REDZONE);
}
#endif

LOCAL DBG_HOT void write_general_poison(u8 *slot, size_t slot_size)
{
    fill_write(FILL_FREED, slot, slot_size);
}

DBG_INLINE ALWAYS_INLINE void write_poison(const struct block *block)
{
    if (LIKELY(BLOCK_IS_SMALL(block))) {
        fill_write_small_slot(FILL_FREED, block->slot, block->slot_size);
    } else {
        int is_suspended = begin_general_fill(block);

        write_general_poison(block->slot, block->slot_size);
        end_general_fill(is_suspended);
    }
}

INTERNAL DBG_HOT int shadow_range_is_poisoned(const u8 *start, size_t size)
{
    return fill_matches(FILL_FREED, start, size);
}

DBG_INLINE ALWAYS_INLINE int shadow_poison_is_intact(const struct block *block)
{
    if (LIKELY(BLOCK_IS_SMALL(block)))
        return fill_matches_small_slot(FILL_FREED, block->slot, block->slot_size);
    return BLOCK_IS_PROTECTED(block) || shadow_range_is_poisoned(block->slot, block->slot_size);
}

INTERNAL u8 shadow_get_expected_byte(const struct block *block, const u8 *address)
{
    enum fill fill = address < block->slot + get_canary_size(block) ? FILL_CANARY : FILL_REDZONE;

    return fill_get_byte(block->metadata->state == BLOCK_LIVE ? fill : FILL_FREED, address);
}

/* A block is BLOCK_UNUSED or BLOCK_FREEING while its fills change, so that a signal handler that
   ends the program never finds a state that disagrees with them. */

DBG_INLINE ALWAYS_INLINE void shadow_mark_allocated(struct thread_stats *stats,
                                                    const struct block *block,
                                                    enum block_family family,
                                                    size_t initialised_size, stack_id stack)
{
    u32 allocation_id = stats_count_allocation(stats, block->size);
#if PORT_THREADS
    struct block_metadata copy = *block->metadata; /* so that each word is stored once */
    struct block_metadata *metadata = &copy;
#else
    struct block_metadata *metadata = block->metadata;
#endif

    DBG_ASSERT(metadata->state == BLOCK_UNUSED);
    metadata->allocation_id = allocation_id & ALLOCATION_ID_MASK;
    metadata->family = (unsigned)family & 7;
    metadata->allocation_stack = stack & STACK_ID_MASK;
#if PORT_THREADS
    copy.thread = stats->thread_number;
    *block->metadata = copy;
#endif
    COMPILER_BARRIER();
    write_live_fills(block, initialised_size);
    COMPILER_BARRIER();
    block->metadata->state = BLOCK_LIVE;
    hooks_dispatch(EVENT_ALLOCATED, block, NULL, initialised_size, stack);
}

INTERNAL void shadow_mark_resized(struct thread_stats *stats, const struct block *old_block,
                                  const struct block *block, stack_id stack)
{
    struct block_metadata old_metadata = *old_block->metadata;
    struct block source = *old_block;
    size_t kept_size = MIN_OF(old_block->size, block->size);

    DBG_ASSERT(old_metadata.state == BLOCK_LIVE);
    source.metadata = &old_metadata;
    write_general_live_fills(block, kept_size);
    stats_count_free(stats, old_block->size);
    block->metadata->allocation_id =
        stats_count_allocation(stats, block->size) & ALLOCATION_ID_MASK;
    block->metadata->allocation_stack = stack & STACK_ID_MASK;
#if PORT_THREADS
    block->metadata->thread = stats->thread_number;
#endif
    hooks_dispatch(EVENT_RESIZED, block, &source, kept_size, stack);
}

#if PORT_THREADS
/* Atomically changes the state from BLOCK_LIVE to BLOCK_FREEING. Returns 0 if it was not BLOCK_LIVE. */
DBG_INLINE int exchange_live_state(struct block_metadata *metadata)
{
#ifdef ATOMIC_COMPARE_AND_SWAP
    return ATOMIC_COMPARE_AND_SWAP(metadata->state, BLOCK_LIVE, BLOCK_FREEING);
#else
    int was_live;

    LOCK(LOCK_STATISTICS); /* any short-lived lock would do */
    was_live = metadata->state == BLOCK_LIVE;
    if (was_live)
        metadata->state = BLOCK_FREEING;
    UNLOCK(LOCK_STATISTICS);
    return was_live;
#endif
}
#endif

/* Changes the state from BLOCK_LIVE to BLOCK_FREEING, for the thread with `stats`. Returns 0 if
   another thread did so first. */
DBG_INLINE int try_begin_free(struct block_metadata *metadata, struct thread_stats *stats)
{
#if PORT_THREADS
    if (!PORT_IS_SINGLE_THREADED()) {
        if (UNLIKELY(!exchange_live_state(metadata)))
            return 0;
        record_freeing_thread(metadata, stats);
        return 1;
    }
#elif PORT_PREEMPTIBLE
    if (metadata->state != BLOCK_LIVE)
        return 0;
#endif
    (void)stats;
    DBG_ASSERT(metadata->state == BLOCK_LIVE);
    metadata->state = BLOCK_FREEING;
    return 1;
}

DBG_INLINE ALWAYS_INLINE int shadow_mark_freed(struct thread_stats *stats,
                                               const struct block *block, int may_protect,
                                               stack_id stack)
{
    struct block_metadata *metadata = block->metadata;
    int is_protected = 0;

    if (UNLIKELY(!try_begin_free(metadata, stats)))
        return 0;
    COMPILER_BARRIER();
    hooks_dispatch(EVENT_FREEING, block, NULL, 0, stack);
    stats_count_free(stats, block->size);
#if PORT_PAGED
    is_protected = UNLIKELY(may_protect) && heap_protect(heap_get_handle(block));
#else
    (void)may_protect;
#endif
    if (!is_protected)
        write_poison(block);
    COMPILER_BARRIER();
#if PORT_PAGED
    metadata->leak_mark = metadata->is_ignored = 0; /* the word is then stored without a load */
    metadata->is_protected = is_protected != 0;
#endif
    metadata->free_stack = stack & STACK_ID_MASK;
    metadata->state = BLOCK_FREED;
    return 1;
}

DBG_INLINE void shadow_mark_released(const struct block *block)
{
    DBG_ASSERT(block->metadata->state == BLOCK_FREED);
    block->metadata->state = BLOCK_RELEASED;
}

DBG_INLINE int shadow_has_pools(void)
{
    return (int)UNLIKELY(ATOMIC_LOAD_RELAXED(hooks.pools) != NULL);
}

DBG_INLINE ALWAYS_INLINE int shadow_may_overlap_pool(const void *start, size_t size)
{
    return shadow_has_pools() && ATOMIC_LOAD_ACQUIRE(hooks.pools)->may_overlap(start, size);
}

INTERNAL enum lookup_result shadow_find(const void *address, struct block *block)
{
    const struct pool_hooks *pools = ATOMIC_LOAD_ACQUIRE(hooks.pools);
    enum lookup_result result = pools ? pools->find(address, block) : LOOKUP_FOREIGN;

    return result != LOOKUP_FOREIGN ? result : heap_find(address, block);
}

INTERNAL DBG_HOT int shadow_find_next(struct block_cursor *cursor, struct block *block)
{
    if (!cursor->pool_position) {
        if (heap_find_next(cursor->address, block)) {
            cursor->address = block->slot + 1;
            return 1;
        }
        cursor->pool_position = 1;
        cursor->address = NULL;
    }
    return hooks.pools && hooks.pools->find_next(cursor, block);
}

#endif
