/* Updates the shadow map as blocks are allocated and freed. All of the heap is poisoned, except the
   user's bytes of live blocks. */
#include "variables.h"

#include "../base/base.h"
#include "../base/hooks.h"
#include "../heap/heap.h"
#include "../report/report.h"
#include "../verify/verify.h"

#if PORT_SHADOW

/* This many shadow bytes or more are cleared by returning their pages to the system. */
#define MIN_DISCARDED_SHADOW_SIZE ((size_t)1 << 20)

/* An acquired range is poisoned only this far. No slab is larger, and a larger block has its
   redzones poisoned when it is allocated. */
#define MAX_ACQUIRED_POISON_SIZE ((size_t)1 << 20)

/* For a larger range, a look-up of the block is faster than a scan of the shadow. */
#define MAX_SHADOW_SCAN_SIZE (PORT_RAM_SHADOW ? 1024U : 64U)

/* This many hits on a last granule cost about as much as the allocation of its block. */
#define LAST_GRANULE_HIT_LIMIT 32

static struct {
    int is_enabled;
    uptr address_limit; /* the end of the address space */
    struct hook hook;
    int has_unshadowed_blocks; /* with PORT_RAM_SHADOW, some block has been outside that RAM */
} shadow_map;

DBG_INLINE int shadow_map_is_enabled(void)
{
    return shadow_map.is_enabled;
}

/* Sets the shadow bytes [begin, end) to `value`. Does nothing unless `begin` is below `end`. */
DBG_INLINE void set_shadow_bytes(u8 *begin, const u8 *end, u8 value)
{
    size_t count = (size_t)(end - begin);

    if (end <= begin)
        return;
    if (value == SHADOW_ADDRESSABLE && UNLIKELY(count >= MIN_DISCARDED_SHADOW_SIZE))
        port_discard_shadow(begin, count);
    else
        granules_set(begin, count, value);
}

DBG_INLINE size_t shadow_map_clamp_size(const void *start, size_t size)
{
    return PORT_HAS_SHADOW(start) && (uptr)start < shadow_map.address_limit
               ? MIN_OF(size, shadow_map.address_limit - (uptr)start)
               : 0;
}

INTERNAL DBG_HOT void shadow_map_fill(const void *start, size_t size, enum shadow_value value)
{
    set_shadow_bytes(SHADOW_OF(start), SHADOW_OF((uptr)start + size), (u8)value);
}

/* Returns the shadow of the first granule that starts at or after `address`. */
DBG_INLINE u8 *get_shadow_rounded_up(const u8 *address)
{
    return SHADOW_OF((uptr)address + GRANULE_SIZE - 1);
}

/* Sets the shadow of each granule that overlaps [begin, end) to `value`. */
DBG_INLINE void poison_granules(const u8 *begin, const u8 *end, u8 value)
{
    set_shadow_bytes(SHADOW_OF(begin), get_shadow_rounded_up(end), value);
}

/* Makes the live `block` addressable from `begin` on, and poisons its right redzone. A granule that
   the block shares with a neighbour, as in a pool, stays poisoned. */
LOCAL DBG_HOT void unpoison_block_from(const struct block *block, const u8 *begin)
{
    u8 *first = get_shadow_rounded_up(begin);
    u8 *partial = SHADOW_OF(BLOCK_END(block));
    /* On bare metal a slot ends within a granule, which it shares with the next slot's redzone. */
    const u8 *redzone_end = SHADOW_OF(SLOT_END(block) + (PORT_RAM_SHADOW ? PORT_REDZONE : 0));
    u8 partial_size = (u8)((uptr)BLOCK_END(block) % GRANULE_SIZE);

    poison_granules(BLOCK_END(block), SLOT_END(block), SHADOW_POISONED);
    set_shadow_bytes(first, partial, SHADOW_ADDRESSABLE);
    if (first < partial || (begin > block->user_begin && partial[-1] == SHADOW_ADDRESSABLE))
        partial[-1] = SHADOW_LAST_GRANULE;
    if (partial_size && first <= partial && partial + 2 <= redzone_end) {
        partial[0] = partial_size;
        partial[1] = SHADOW_AFTER_PARTIAL;
    }
}

LOCAL DBG_HOT void unpoison_allocated_block(const struct block *block)
{
    granules_prefetch_next_slot(SHADOW_OF(block->slot), block->slot_size);
    poison_granules(block->slot, block->user_begin, SHADOW_POISONED);
    unpoison_block_from(block, block->user_begin);
}

LOCAL DBG_NOINLINE void unpoison_resized_block(const struct block *block,
                                               const struct block *old_block)
{
    size_t kept_size = MIN_OF(block->size, old_block->size);
    const u8 *begin = block->user_begin + ROUND_DOWN(kept_size, GRANULE_SIZE);

    poison_granules(begin, SLOT_END(old_block), SHADOW_POISONED);
    if (SHADOW_OF(begin)[-1] == SHADOW_LAST_GRANULE)
        SHADOW_OF(begin)[-1] = SHADOW_ADDRESSABLE;
    unpoison_block_from(block, begin);
    annotations_clear(block->user_begin, kept_size);
}

/* Poisons only the start of a very large block, whose pages are about to be protected. */
LOCAL DBG_HOT void poison_freed_block(const struct block *block)
{
    int is_in_pool = block->metadata->family == FAMILY_POOL;
    size_t size = block->size;

#if PORT_PAGED
    if (UNLIKELY(size > MAX_UNINIT_FILL_SIZE) && !is_in_pool && quarantine_is_oversize(block))
        size = MAX_UNINIT_FILL_SIZE;
#endif
    poison_granules(block->user_begin, block->user_begin + size,
                    is_in_pool ? SHADOW_POISONED : SHADOW_FREED);
}

LOCAL DBG_NOINLINE void poison_acquired_range(const u8 *start, size_t size)
{
    poison_granules(start, start + MIN_OF(size, MAX_ACQUIRED_POISON_SIZE), SHADOW_POISONED);
}

/* Freeing a heap block also releases the ranges of any pool inside it. Those stay poisoned. */
LOCAL DBG_NOINLINE void unpoison_released_range(const u8 *start, size_t size)
{
    struct block parent_block;

    if (*SHADOW_OF(start) != SHADOW_FREED || heap_find(start, &parent_block) != LOOKUP_BLOCK)
        set_shadow_bytes(get_shadow_rounded_up(start), SHADOW_OF(start + size), SHADOW_ADDRESSABLE);
}

/* Returns whether `block` has a shadow, and records it if not. */
DBG_INLINE int note_block_location(const struct block *block)
{
    (void)block;
    if (LIKELY(PORT_HAS_SHADOW(block->slot)))
        return 1;
    shadow_map.has_unshadowed_blocks = 1;
    return 0;
}

#if PORT_RAM_SHADOW

/* The shadow of a larger slot is written outside the runtime. */
#define MAX_LOCKED_SLOT_SIZE 512

/* Like unpoison_allocated_block(). The granules on both sides of a small block stay poisoned for as
   long as its slot exists. */
DBG_INLINE void unpoison_small_block(const struct block *block)
{
    u8 *shadow = SHADOW_OF(block->user_begin);
    size_t size = block->size;

    for (; size >= 2 * GRANULE_SIZE; size -= GRANULE_SIZE)
        *shadow++ = SHADOW_ADDRESSABLE;
    if (size >= GRANULE_SIZE)
        *shadow++ = SHADOW_LAST_GRANULE;
    if (size % GRANULE_SIZE) {
        shadow[0] = (u8)(size % GRANULE_SIZE);
        shadow[1] = SHADOW_AFTER_PARTIAL;
    }
}

DBG_INLINE void poison_small_block(const struct block *block)
{
    u8 *shadow = SHADOW_OF(block->user_begin);
    const u8 *end = get_shadow_rounded_up(BLOCK_END(block));

    while (shadow < end)
        *shadow++ = SHADOW_FREED;
}

/* Returns the argument for end_shadow_update(). A pool's tables are inconsistent during an event, so
   only a slot of the heap allows other tasks to run. */
LOCAL int begin_shadow_update(const struct block *block)
{
    struct block heap_block;

    return block->slot_size > MAX_LOCKED_SLOT_SIZE &&
           heap_find(block->slot, &heap_block) != LOOKUP_FOREIGN &&
           heap_block.slot == block->slot && runtime_try_suspend();
}
#define end_shadow_update(is_suspended) ((is_suspended) ? runtime_resume() : (void)0)

#else
#define begin_shadow_update(block) 0
#define end_shadow_update(is_suspended) ((void)(is_suspended))
#endif

LOCAL DBG_HOT int handle_shadow_map_event(const struct event *event)
{
    const struct block *block = event->block;
    int is_suspended;

    if (!shadow_map.is_enabled || !note_block_location(block))
        return 0;
#if PORT_RAM_SHADOW
    if (event->kind == EVENT_ALLOCATED && BLOCK_IS_SMALL(block)) {
        unpoison_small_block(block);
        return 0;
    }
    if (event->kind == EVENT_FREEING && BLOCK_IS_SMALL(block)) {
        poison_small_block(block);
        return 0;
    }
#endif
    is_suspended = begin_shadow_update(block);
    if (event->kind == EVENT_ALLOCATED)
        unpoison_allocated_block(block);
    else if (event->kind == EVENT_FREEING)
        poison_freed_block(block);
    else if (PORT_PAGED && event->kind == EVENT_RESIZED)
        unpoison_resized_block(block, event->source);
    else if (event->kind == EVENT_RANGE_ACQUIRED)
        poison_acquired_range(block->slot, block->slot_size);
    else
        unpoison_released_range(block->slot, block->slot_size);
    end_shadow_update(is_suspended);
    return 0;
}

INTERNAL void shadow_map_subscribe(void)
{
    shadow_map.hook.on_event = handle_shadow_map_event;
    hooks_register(&shadow_map.hook,
                   BLOCK_LIFETIME_EVENTS | EVENTS(RANGE_ACQUIRED) | EVENTS(RANGE_RELEASED));
}

/* Makes all shadow bytes SHADOW_ADDRESSABLE, or stops the program. */
LOCAL void create_shadow(void)
{
#if PORT_RAM_SHADOW
    runtime_suspend();
    memset(SHADOW_OF(PORT_SHADOWED_START), 0, (size_t)(DBGMALLOC_RAM_SIZE) / GRANULE_SIZE);
    runtime_resume();
    hooks.is_range_initialised = shadow_map_is_accessible;
    shadow_map.address_limit = PORT_SHADOWED_START + PORT_SHADOWED_SIZE;
#else
    const char *failure_reason = port_map_shadow();

    if (failure_reason)
        report_fatal_line(
            "cannot map the shadow that inline checks read: %s. Rebuild with checks as "
            "calls, which need none: make access-flags FORM=calls",
            failure_reason);
    shadow_map.address_limit = port_get_shadow_size() * GRANULE_SIZE;
#endif
}

INTERNAL void shadow_map_enable(void)
{
    struct block_cursor cursor = {NULL, 0};
    struct block block;

    DBG_ASSERT(!shadow_map.is_enabled);
    create_shadow();
    runtime_disable_yield(); /* no block may change before the subscription */
    while (shadow_find_next(&cursor, &block)) {
        if (!note_block_location(&block))
            continue;
        unpoison_allocated_block(&block);
        if (block.metadata->state != BLOCK_LIVE)
            poison_freed_block(&block);
    }
    runtime_enable_yield();
    shadow_map_subscribe();
    ATOMIC_STORE_RELEASE(shadow_map.is_enabled, 1);
}

/* A pool's blocks can be adjacent, with no poison between them, so the shadow cannot tell there. */
INTERNAL DBG_HOT int shadow_map_is_accessible(const void *start, size_t size)
{
    uptr last_address = (uptr)start + size - 1;
    const u8 *first = SHADOW_OF(start);
    const u8 *last = SHADOW_OF(last_address);

    if (!shadow_map.is_enabled || size - 1 >= MAX_SHADOW_SCAN_SIZE ||
        shadow_may_overlap_pool(start, size))
        return 0;
    if (!PORT_HAS_SHADOW(start))
        return !PORT_HAS_SHADOW(last_address) && !shadow_map.has_unshadowed_blocks;
    return !granules_have_bits(first, (size_t)(last - first), (u8)~SHADOW_LAST_GRANULE) &&
           (*last == SHADOW_ADDRESSABLE || (int)(last_address % GRANULE_SIZE) < (signed char)*last);
}

/* Without this, the last member of a structure would take the slow path for ever. A block that ends
   within a granule is a buffer, where unaligned accesses are likely, and is never relaxed. */
DBG_INLINE void shadow_map_relax_last_granule(u8 *shadow)
{
    static THREAD_LOCAL_IF_SUPPORTED unsigned hit_count;

    if (UNLIKELY(++hit_count % LAST_GRANULE_HIT_LIMIT == 0) && shadow[1] >= SHADOW_FREED)
        *shadow = SHADOW_ADDRESSABLE;
}

/* A value from 1 to 7 means either that the block ends in the granule, or that only a prefix of the
   granule is initialised. The uninit bit of the granule's last byte is set in the second case. */
DBG_INLINE size_t shadow_map_decode_size(const u8 *shadow, unsigned uninit_bits)
{
    if (*shadow >= SHADOW_UNINIT)
        return *shadow <= SHADOW_UNINIT + GRANULE_SIZE ? *shadow - (size_t)SHADOW_UNINIT : 0;
    return *shadow == SHADOW_ADDRESSABLE || uninit_bits & 0x80 ? GRANULE_SIZE : *shadow;
}

DBG_INLINE u8 shadow_map_encode(const u8 *shadow, size_t valid_size, unsigned uninit_bits)
{
    if (uninit_bits == 0 && valid_size == GRANULE_SIZE)
        return shadow[1] >= SHADOW_FREED || shadow[2] == SHADOW_AFTER_PARTIAL ? SHADOW_LAST_GRANULE
                                                                              : SHADOW_ADDRESSABLE;
    if (uninit_bits == 0)
        return (u8)valid_size;
    if (uninit_bits != 0xff && (uninit_bits | (uninit_bits - 1)) == 0xff)
        return (u8)find_lowest_bit(uninit_bits); /* the size of the initialised prefix */
    return (u8)(SHADOW_UNINIT + valid_size);
}

DBG_INLINE void shadow_map_update_granule(const void *address, unsigned old_bits, unsigned new_bits)
{
    u8 *shadow = SHADOW_OF(address);
    size_t valid_size = shadow_map.is_enabled && PORT_HAS_SHADOW(address)
                            ? shadow_map_decode_size(shadow, old_bits)
                            : 0;

    if (valid_size)
        *shadow = shadow_map_encode(shadow, valid_size, new_bits);
}

DBG_INLINE void shadow_map_mark_uninit(const u8 *start, size_t size)
{
    u8 *first = SHADOW_OF(start);
    u8 *partial = SHADOW_OF(start + size);

    if (!shadow_map.is_enabled || size == 0 || !PORT_HAS_SHADOW(start))
        return;
    if (*partial > 0 && *partial < GRANULE_SIZE)
        *partial += SHADOW_UNINIT;
    if (first < partial && *first >= SHADOW_FREED)
        first++; /* shared with a neighbour */
    set_shadow_bytes(first, partial, SHADOW_UNINIT + GRANULE_SIZE);
}

DBG_INLINE void shadow_map_mark_initialised(const u8 *start, size_t size)
{
    DBG_ASSERT(((uptr)start | size) % GRANULE_SIZE == 0);
    if (shadow_map.is_enabled && PORT_HAS_SHADOW(start))
        set_shadow_bytes(SHADOW_OF(start), SHADOW_OF(start + size), SHADOW_ADDRESSABLE);
}

DBG_INLINE void shadow_map_move(const u8 *destination, const u8 *source, size_t size)
{
    if (shadow_map.is_enabled && PORT_HAS_SHADOW(destination) && PORT_HAS_SHADOW(source)) {
        memmove(SHADOW_OF(destination), SHADOW_OF(source), size / GRANULE_SIZE);
        annotations_clear(destination, size);
    }
}

#endif
