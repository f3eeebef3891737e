/* Verifies fill patterns. Where one is corrupted, locates the corruption, attributes it to a block,
   reports it and repairs it. */
#include "verify.h"
#include "../report/report.h"

/* A write that crossed a slot boundary changed some of this many bytes on each side of it. */
#define BOUNDARY_WIDTH 4

/* Two slots are neighbours if no block lies between them, and they are less than this far apart. */
#define MAX_NEIGHBOUR_GAP ((size_t)1 << 17)

/* Returns whether `address` is a byte of `block`'s fill patterns that has the wrong value. */
LOCAL DBG_NOINLINE int is_byte_corrupted(const struct block *block, const u8 *address)
{
    if (address < block->slot || address >= SLOT_END(block) || BLOCK_IS_PROTECTED(block))
        return 0;
    if (block->metadata->state == BLOCK_LIVE && address >= block->user_begin &&
        address < BLOCK_END(block))
        return 0;
    return *address != shadow_get_expected_byte(block, address);
}

/* Returns the first corrupted byte of `block` in [cursor, end), or NULL. */
LOCAL const u8 *find_corrupted_byte(const struct block *block, const u8 *cursor, const u8 *end)
{
    for (; cursor < end; cursor++) {
        if (is_byte_corrupted(block, cursor))
            return cursor;
    }
    return NULL;
}

LOCAL int is_corrupted_after(const struct block *block, const u8 *boundary)
{
    return find_corrupted_byte(block, boundary, boundary + BOUNDARY_WIDTH) != NULL;
}

LOCAL int is_corrupted_before(const struct block *block, const u8 *boundary)
{
    return find_corrupted_byte(block, boundary - BOUNDARY_WIDTH, boundary) != NULL;
}

/* Finds the nearest block after or before `block`, across unused slots. Returns 0 if none. */
LOCAL int find_adjacent_block(const struct block *block, int is_forward, struct block *neighbour)
{
    size_t gap;

    for (gap = 0; gap < MAX_NEIGHBOUR_GAP; gap += PORT_ALIGNMENT) {
        enum lookup_result result =
            shadow_find(is_forward ? SLOT_END(block) + gap : block->slot - 1 - gap, neighbour);

        if (result == LOOKUP_FOREIGN)
            return 0;
        if (result == LOOKUP_BLOCK && neighbour->metadata != block->metadata)
            return is_forward ? neighbour->slot >= SLOT_END(block)
                              : SLOT_END(neighbour) <= block->slot;
    }
    return 0;
}

/* Sets `*end` to the last block, in one direction from `block`, that the corruption continues in. */
LOCAL DBG_NOINLINE void follow_corruption(const struct block *block, int is_forward,
                                          struct block *end)
{
    struct block neighbour;
    const struct block *lower = is_forward ? end : &neighbour;
    const struct block *upper = is_forward ? &neighbour : end;

    do {
        *end = *block;
        block = &neighbour;
    } while (find_adjacent_block(end, is_forward, &neighbour) &&
             is_corrupted_before(lower, SLOT_END(lower)) && is_corrupted_after(upper, upper->slot));
}

/* Reports any corruption of `block` in [start, end). Returns the number of findings. */
LOCAL int report_corrupted_range(const struct block *block, const u8 *start, const u8 *end,
                                 enum detection_point detection_point, stack_id stack)
{
    const u8 *first = find_corrupted_byte(block, start, end);
    size_t range_size = (size_t)(end - start);
    struct finding finding;

    if (!first)
        return 0;
    while (!is_byte_corrupted(block, end - 1))
        end--;
    init_finding(&finding, first < block->user_begin ? KIND_HEAP_UNDERFLOW : KIND_HEAP_OVERFLOW,
                 "%l written %w %b", stack);
    if (block->metadata->state != BLOCK_LIVE)
        finding.kind = KIND_USE_AFTER_FREE;
    finding.detection_point = detection_point;
    finding.block = block;
    finding.address = first;
    finding.length = (size_t)(end - first);
    if (finding.length == range_size && range_size > BOUNDARY_WIDTH)
        finding.message = "at least %l written %w %b";
    return report_finding(&finding) != 0;
}

LOCAL int report_corrupted_block(const struct block *block, enum detection_point detection_point,
                                 stack_id stack)
{
    if (block->metadata->state != BLOCK_LIVE)
        return report_corrupted_range(block, block->slot, SLOT_END(block), detection_point, stack);
    return report_corrupted_range(block, BLOCK_END(block), SLOT_END(block), detection_point,
                                  stack) +
           report_corrupted_range(block, block->slot, block->user_begin, detection_point, stack);
}

LOCAL void repair_fill_patterns(const struct block *block)
{
    u8 *cursor;

    for (cursor = block->slot; cursor < SLOT_END(block); cursor++) {
        if (cursor == block->user_begin && block->metadata->state == BLOCK_LIVE)
            cursor += block->size;
        if (is_byte_corrupted(block, cursor))
            *cursor = shadow_get_expected_byte(block, cursor);
    }
}

/* Repairs the slots from that of `first` to that of `last`. */
LOCAL void repair_blocks(struct block *first, const struct block *last)
{
    /* Other tasks ran during the report, and may have reused the slot. */
    if (PORT_PREEMPTIBLE && shadow_find(first->slot, first) != LOOKUP_BLOCK)
        return;
    for (;;) {
        struct block repaired = *first;

        repair_fill_patterns(&repaired);
        if (repaired.slot >= last->slot || !find_adjacent_block(&repaired, 1, first))
            return;
    }
}

#if PORT_COMPACT
static void (*repair_blocks_hook)(struct block *first, const struct block *last);

INTERNAL void verify_enable_repair(void)
{
    repair_blocks_hook = repair_blocks;
}
#define repair_blocks(first, last) (repair_blocks_hook ? repair_blocks_hook(first, last) : (void)0)
#endif

/* Returns whether a corrupted range starts in the user's bytes of `block`, or right after them. */
LOCAL int is_overflow_source(const struct block *block)
{
    if (is_corrupted_after(block, block->slot))
        return 0;
    if (block->metadata->state != BLOCK_LIVE)
        return find_corrupted_byte(block, block->user_begin, BLOCK_END(block)) != NULL;
    return is_corrupted_after(block, BLOCK_END(block));
}

/*
 * Reports the corruption that was seen in `block`, and repairs every slot that it covers. One long
 * write can corrupt many slots, so the corrupted range is followed to both of its ends. It is
 * attributed to the first block if it starts there, since overflows are far more common than
 * underflows, and otherwise to the last block. Returns the number of findings.
 */
LOCAL DBG_NOINLINE int report_corruption(const struct block *block,
                                         enum detection_point detection_point, stack_id stack)
{
    struct block first, last;
    int finding_count;

    follow_corruption(block, 0, &first);
    follow_corruption(block, 1, &last);
    finding_count =
        report_corrupted_block(is_overflow_source(&first) ? &first : &last, detection_point, stack);
    repair_blocks(&first, &last);
    return finding_count;
}

DBG_INLINE ALWAYS_INLINE int verify_redzones(const struct block *block,
                                             enum detection_point detection_point, stack_id stack)
{
#if PORT_PAGED
    struct block copy;

    if (LIKELY(shadow_redzones_are_intact(block)))
        return 0;
#if PORT_THREADS
    if (ATOMIC_LOAD_ACQUIRE(block->metadata->state) != BLOCK_LIVE)
        return 0; /* a concurrent free has poisoned the slot, and the caller reports that */
#endif
    return report_corruption(WITHOUT_ESCAPE(block, &copy), detection_point, stack);
#else
    if (LIKELY(BLOCK_IS_SMALL(block) && fill_matches_small_redzones(block)))
        return 0;
    return verify_block(block, detection_point, stack);
#endif
}

INTERNAL DBG_HOT int verify_block(const struct block *block, enum detection_point detection_point,
                                  stack_id stack)
{
#if PORT_PAGED
    if (block->metadata->state == BLOCK_LIVE)
        return verify_redzones(block, detection_point, stack);
    if (block->metadata->state != BLOCK_FREED || shadow_poison_is_intact(block))
        return 0;
#else
    if (shadow_block_is_intact(block))
        return 0;
#endif
    return report_corruption(block, detection_point, stack);
}

#if PORT_PAGED
LOCAL DBG_NOINLINE void verify_previous_block(block_handle handle, stack_id stack)
{
    struct block previous;

    heap_resolve_handle(handle, &previous);
    verify_block(&previous, DETECTED_ON_EVICTION, stack);
}

DBG_INLINE void verify_reused_slot(const struct block *block, stack_id stack)
{
    DBG_ASSERT(block->metadata->state != BLOCK_LIVE && block->metadata->state != BLOCK_FREEING);
    if (block->metadata->state == BLOCK_FREED && UNLIKELY(!shadow_poison_is_intact(block)))
        verify_previous_block(heap_get_handle(block), stack);
}
#endif

INTERNAL int verify_next_blocks(struct block_cursor *cursor, size_t max_block_count,
                                enum detection_point detection_point, stack_id stack)
{
    struct block block;
    int finding_count = 0;

    for (; max_block_count && shadow_find_next(cursor, &block); max_block_count--)
        finding_count += verify_block(&block, detection_point, stack);
    if (!max_block_count)
        return finding_count;
    cursor->address = NULL;
    cursor->pool_position = 0;
    return finding_count + (hooks.pools ? hooks.pools->verify_released(detection_point, stack) : 0);
}

INTERNAL int verify_heap(enum detection_point detection_point, stack_id stack)
{
    struct block_cursor cursor = {NULL, 0};

    return verify_next_blocks(&cursor, DBG_SIZE_MAX, detection_point, stack);
}
