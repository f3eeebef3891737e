/* Keeps the uninit bitmap, and its mirror in the shadow map, consistent with allocations, writes
   and copies. Reports nothing: uninit_load.c does. */
#include "access.h"

#include "../allocator/range_check.h"
#include "../base/base.h"
#include "../base/hooks.h"
#include "../base/options.h"
#include "../report/report.h"
#include "../verify/verify.h"

/* One in 256 bytes that uninstrumented code writes matches the fill by chance. A match therefore
   does not count within this many bytes of a byte that such code has overwritten. */
#define UNINIT_MATCH_MARGIN 3

/* A copy propagates the bits of this many bytes at a time, through a buffer on the stack. */
#define PROPAGATION_CHUNK_SIZE (PORT_LARGE_TABLES ? 2048 : 64)

/* A range up to this size is updated granule by granule, which is faster than a scan for set bits.
   A larger range has an interior, which is updated in bulk. */
#define MAX_PER_GRANULE_SIZE 48

static struct {
    int is_enabled;
    struct hook hook;
} uninit_tracker;

DBG_INLINE int uninit_tracker_is_enabled(void)
{
    return uninit_tracker.is_enabled;
}

INTERNAL void uninit_tracker_update_shadow_map(void)
{
    struct block_cursor cursor = {NULL, 0};
    struct block block;

    while (shadow_find_next(&cursor, &block)) {
        const u8 *address = block.user_begin;
        const u8 *end = BLOCK_END(&block);

        while (address < end) {
            address += bitmap_find_first_set(address, (size_t)(end - address));
            if (address < end)
                shadow_map_update_granule(address, 0, *bitmap_find_bits(address));
            address += GRANULE_SIZE - (uptr)address % GRANULE_SIZE;
        }
    }
}

/* Writes */

/* Sets `*bits`, the bitmap's byte for `granule`, to `new_bits`. */
DBG_INLINE void set_granule_bits(const void *granule, u8 *bits, unsigned new_bits)
{
    unsigned old_bits = *bits;

    if (new_bits == old_bits)
        return;
    *bits = (u8)new_bits;
    shadow_map_update_granule(granule, old_bits, new_bits);
}

/* Sets the bits of `size` bytes at `start` from `new_bits`, which has one byte for each granule
   that the range overlaps. Clears the bits if `new_bits` is NULL. */
LOCAL DBG_HOT void assign_uninit_bits(const u8 *start, size_t size, const u8 *new_bits)
{
    size_t offset = (uptr)start % GRANULE_SIZE;
    const u8 *granule = start - offset;
    u8 *bits = bitmap_find_bits(granule);
    unsigned mask = 0xffU << offset;

    for (size += offset;; size -= GRANULE_SIZE) {
        unsigned value = new_bits ? *new_bits++ : 0;

        if (size < GRANULE_SIZE)
            mask &= BITMAP_MASK(0, size);
        if (bits)
            set_granule_bits(granule, bits, (*bits & ~mask) | (value & mask));
        if (size <= GRANULE_SIZE)
            return;
        mask = 0xff;
        granule += GRANULE_SIZE;
        bits = bits && (uptr)granule % BITMAP_PAGE_SPAN ? bits + 1 : bitmap_find_bits(granule);
    }
}

/* A range above MAX_PER_GRANULE_SIZE consists of a head of 1 to 8 bytes, an interior of whole
   granules, and a tail of 16 to 23 bytes. The interior excludes the last two granules of the block,
   whose shadow values depend on the block's end. */
DBG_INLINE size_t get_range_head_size(const u8 *start)
{
    return GRANULE_SIZE - (uptr)start % GRANULE_SIZE;
}

DBG_INLINE size_t get_range_interior_size(const u8 *start, size_t size)
{
    DBG_ASSERT(size > MAX_PER_GRANULE_SIZE);
    return ROUND_DOWN(size - get_range_head_size(start) - 2 * GRANULE_SIZE, GRANULE_SIZE);
}

INTERNAL DBG_HOT void uninit_tracker_mark_initialised(const u8 *start, size_t size)
{
    const u8 *end = start + size;

    if (size > MAX_PER_GRANULE_SIZE)
        start += bitmap_find_first_set(start, size);
    if (end - start > MAX_PER_GRANULE_SIZE) {
        size_t head_size = get_range_head_size(start);
        size_t interior_size = get_range_interior_size(start, (size_t)(end - start));

        assign_uninit_bits(start, head_size, NULL);
        bitmap_fill(start + head_size, interior_size, BITMAP_CLEAR);
        shadow_map_mark_initialised(start + head_size, interior_size);
        start += head_size + interior_size;
    }
    if (start < end)
        assign_uninit_bits(start, (size_t)(end - start), NULL);
}

/* Writes by uninstrumented code */

DBG_INLINE int is_user_byte(const struct block *block, uptr address)
{
    return address - (uptr)block->user_begin < block->size;
}

/* Returns whether the byte at `address` in `block` holds a rotated FILL_UNINITIALISED, as a copy
   can leave. One byte is too little evidence, so a neighbour must hold the fill at that rotation
   too. */
LOCAL DBG_NOINLINE int holds_rotated_uninit_fill(const struct block *block, const u8 *address)
{
    size_t rotation = fill_find_rotation(FILL_UNINITIALISED, address);

    return rotation < FILL_PERIOD &&
           ((address > block->user_begin &&
             fill_matches_rotated(FILL_UNINITIALISED, address - 1, rotation)) ||
            (address + 1 < BLOCK_END(block) &&
             fill_matches_rotated(FILL_UNINITIALISED, address + 1, rotation)));
}

/* Returns those set bits of `granule`, within `mask`, whose bytes belong to `block` and no longer
   hold the fill. */
LOCAL DBG_HOT u32 find_overwritten_bytes(const struct block *block, uptr granule, unsigned mask)
{
    const u8 *bits = bitmap_find_bits((const void *)granule);
    u32 overwritten = 0;
    unsigned i;

    mask &= bits ? *bits : 0;
    for (i = 0; mask >> i; i++) {
        const u8 *address = (const u8 *)(granule + i);

        if (mask >> i & 1 && is_user_byte(block, granule + i) &&
            !fill_matches_rotated(FILL_UNINITIALISED, address, 0) &&
            !holds_rotated_uninit_fill(block, address))
            overwritten |= 1U << i;
    }
    return overwritten;
}

/* Returns `bits`, with every bit also set that is within UNINIT_MATCH_MARGIN of a set bit. */
DBG_INLINE u32 add_match_margin(u32 bits)
{
    unsigned distance;

    for (distance = 0; distance < UNINIT_MATCH_MARGIN; distance++)
        bits |= bits << 1 | bits >> 1;
    return bits;
}

/* Works on the 24 bits of `granule` and its two neighbours. Overwritten bytes in a neighbour keep
   their bits, so that their margin still applies when that neighbour is synchronised. */
DBG_INLINE void sync_granule_with_memory(const struct block *block, uptr granule)
{
    u32 previous = find_overwritten_bytes(block, granule - GRANULE_SIZE,
                                          0xffU << (GRANULE_SIZE - UNINIT_MATCH_MARGIN));
    u32 current = find_overwritten_bytes(block, granule, 0xff);
    u32 next =
        find_overwritten_bytes(block, granule + GRANULE_SIZE, BITMAP_MASK(0, UNINIT_MATCH_MARGIN));
    u32 neighbours = previous | next << 16;
    u32 cleared = (add_match_margin(current << 8) & ~neighbours) |
                  (add_match_margin(neighbours) & (u32)0xff << 8);

    for (granule -= GRANULE_SIZE; cleared; granule += GRANULE_SIZE, cleared >>= 8) {
        u8 *bits = bitmap_find_bits((const void *)granule);

        if (bits)
            set_granule_bits((const void *)granule, bits, *bits & ~cleared);
    }
}

INTERNAL DBG_HOT void uninit_tracker_sync_with_memory(const struct block *block, const u8 *start,
                                                      size_t size)
{
    uptr granule;

    for (granule = ROUND_DOWN((uptr)start, GRANULE_SIZE); granule < (uptr)start + size;
         granule += GRANULE_SIZE)
        sync_granule_with_memory(block, granule);
}

/* Copies */

/* Reads the bits of `size` bytes at `source` into `bits`, aligned as assign_uninit_bits() requires
   for `destination`. */
DBG_INLINE void read_bits_for_copy(const u8 *destination, const u8 *source, size_t size, u8 *bits)
{
    size_t offset = (uptr)destination % GRANULE_SIZE;

    bitmap_read((const u8 *)((uptr)source - offset), bits,
                (offset + size + GRANULE_SIZE - 1) / GRANULE_SIZE);
}

/* Propagates the bits of a copy with memmove() on its interior. Returns 0, and changes nothing,
   unless the ranges are large, have equal alignment within a granule, and are outside pools. */
DBG_INLINE int try_propagate_in_bulk(const u8 *destination, const u8 *source, size_t size)
{
    size_t head_size = get_range_head_size(destination);
    size_t interior_size;
    size_t tail_offset;
    u8 head_bits[1];
    u8 tail_bits[3];

    if (!PORT_PAGED || size <= MAX_PER_GRANULE_SIZE ||
        ((uptr)destination - (uptr)source) % GRANULE_SIZE != 0 ||
        shadow_may_overlap_pool(destination, size) || shadow_may_overlap_pool(source, size))
        return 0;
    interior_size = get_range_interior_size(destination, size);
    tail_offset = head_size + interior_size;
    read_bits_for_copy(destination, source, head_size, head_bits);
    read_bits_for_copy(destination + tail_offset, source + tail_offset, size - tail_offset,
                       tail_bits);
    if (!bitmap_move(destination + head_size, source + head_size, interior_size))
        return 0;
    shadow_map_move(destination + head_size, source + head_size, interior_size);
    assign_uninit_bits(destination, head_size, head_bits);
    assign_uninit_bits(destination + tail_offset, size - tail_offset, tail_bits);
    return 1;
}

/* Propagates the bits of a copy of at most PROPAGATION_CHUNK_SIZE bytes. */
DBG_INLINE void propagate_chunk(const u8 *destination, const u8 *source, size_t size)
{
    u8 bits[PROPAGATION_CHUNK_SIZE / GRANULE_SIZE + 1];

    if (bitmap_find_first_set(source, size) == size) {
        uninit_tracker_mark_initialised(destination, size);
    } else if (!try_propagate_in_bulk(destination, source, size)) {
        read_bits_for_copy(destination, source, size, bits);
        assign_uninit_bits(destination, size, bits);
    }
}

/* Gives `size` bytes at `destination` the bits of those at `source`, which is in `source_block`.
   The ranges may overlap. The copy will lack the bytes around the source range, so the ends of that
   range are synchronised first, while the margin of those bytes still applies. */
LOCAL DBG_HOT void propagate_uninit_bits(const u8 *destination, const struct block *source_block,
                                         const u8 *source, size_t size)
{
    size_t margin = MIN_OF(size, UNINIT_MATCH_MARGIN);
    size_t done_size;

    if (bitmap_find_first_set(source - UNINIT_MATCH_MARGIN, UNINIT_MATCH_MARGIN) <
        UNINIT_MATCH_MARGIN)
        uninit_tracker_sync_with_memory(source_block, source, margin);
    if (bitmap_find_first_set(source + size, UNINIT_MATCH_MARGIN) < UNINIT_MATCH_MARGIN)
        uninit_tracker_sync_with_memory(source_block, source + size - margin, margin);
    for (done_size = 0; done_size < size; done_size += PROPAGATION_CHUNK_SIZE) {
        size_t chunk_size = MIN_OF(size - done_size, PROPAGATION_CHUNK_SIZE);
        size_t offset = destination < source ? done_size : size - done_size - chunk_size;

        propagate_chunk(destination + offset, source + offset, chunk_size);
    }
}

/* Tracks a libc call that copies `size` bytes between any two addresses. */
LOCAL DBG_HOT void track_libc_copy(const u8 *destination, const u8 *source, size_t size)
{
    struct block destination_block;
    struct block source_block;

    if (!shadow_map_is_accessible(source, size) && bitmap_find_first_set(source, size) < size &&
        range_find_block(destination, &destination_block) == LOOKUP_BLOCK &&
        range_find_block(source, &source_block) == LOOKUP_BLOCK)
        propagate_uninit_bits(destination, &source_block, source, size);
    else
        uninit_tracker_mark_initialised(destination, size);
}

/* Allocations */

/* Sets the bits of the live `block` from `offset` on, as far as the fill extends. Clears the bits
   of the redzone bytes in the block's last granule. */
LOCAL DBG_HOT void mark_block_uninit_from(const struct block *block, size_t offset)
{
    const u8 *start = block->user_begin + offset;
    size_t size = MIN_OF(block->size - offset, MAX_UNINIT_FILL_SIZE);
    uptr end = MIN_OF(ROUND_UP((uptr)BLOCK_END(block), GRANULE_SIZE), (uptr)SLOT_END(block));

    bitmap_cover(start, size);
    if (LIKELY(size - 1 < MAX_UNINIT_FILL_SIZE - 1 && end % GRANULE_SIZE == 0)) {
        bitmap_fill(start, size, BITMAP_SET_AND_CLEAR_TAIL);
    } else {
        bitmap_fill(start, end - (uptr)start, BITMAP_CLEAR);
        bitmap_fill(start, size, BITMAP_SET);
    }
    shadow_map_mark_uninit(start, size);
}

/* Tracks the new `block`, whose first `initialised_size` bytes are initialised. */
LOCAL DBG_HOT void track_allocated_block(const struct block *block, size_t initialised_size)
{
    if (PORT_PAGED)
        granules_prefetch_next_slot(bitmap_find_bits(block->slot), block->slot_size);
    if (initialised_size) {
        bitmap_cover(block->user_begin, MIN_OF(initialised_size, MAX_UNINIT_FILL_SIZE));
        bitmap_fill(block->user_begin,
                    MIN_OF(ROUND_UP(initialised_size, GRANULE_SIZE), block->size), BITMAP_CLEAR);
    }
    mark_block_uninit_from(block, initialised_size);
}

LOCAL DBG_HOT int handle_uninit_tracker_event(const struct event *event)
{
    const struct block *block = event->block;

    if (event->kind == EVENT_ALLOCATED)
        track_allocated_block(block, event->size);
    else if (event->kind == EVENT_RANGE_WRITTEN)
        uninit_tracker_mark_initialised(block->user_begin, event->size);
    else if (event->kind == EVENT_RANGE_COPYING)
        track_libc_copy(block->user_begin, event->source->user_begin, event->size);
    else if (event->kind == EVENT_COPIED)
        propagate_uninit_bits(block->user_begin, event->source, event->source->user_begin,
                              event->size);
    else if (event->kind == EVENT_RESIZED)
        mark_block_uninit_from(block, event->size);
    else
        bitmap_fill(block->slot, block->slot_size, BITMAP_CLEAR); /* EVENT_RANGE_RELEASED */
    return 0;
}

/* Tracking never stops, so that the bits are valid if the option is turned off and on again. */
INTERNAL void uninit_tracker_apply_option(void)
{
    if (options.uninit != UNINIT_READS || uninit_tracker.is_enabled)
        return;
    if (!bitmap_init()) {
        report_line("out of memory: cannot allocate the uninit=reads bitmap");
        return;
    }
    /* The shadow map must unpoison a new block before the tracker marks the block uninitialised. */
    shadow_map_subscribe();
#if PORT_SHADOW
    hooks.is_range_initialised = shadow_map_is_accessible;
#endif
    uninit_tracker.hook.on_event = handle_uninit_tracker_event;
    hooks_register(&uninit_tracker.hook, EVENTS(ALLOCATED) | EVENTS(RESIZED) | EVENTS(COPIED) |
                                             EVENTS(RANGE_RELEASED) | EVENTS(RANGE_WRITTEN) |
                                             EVENTS(RANGE_COPYING));
    ATOMIC_STORE_RELEASE(uninit_tracker.is_enabled, 1);
}
