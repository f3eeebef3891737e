/* The mark phase of the leak check. It is conservative: any word that points to one of a
   live block's bytes, or to the end of a heap block, counts as a reference to that block. */
#include "mark.h"

#include "../base/base.h"
#include "../base/hooks.h"
#include "../heap/heap.h"

#if PORT_STACKS
#include "../../port/unwind.h"

#define MARK_SEGMENT_CAPACITY 1024

/* A large block is scanned in steps of this size, which keeps the mark stack shallow. */
#define MAX_SCAN_STEP (4 * PORT_MAP_GRANULARITY)
#define SCAN_STEP_ALIGNMENT PORT_MAP_GRANULARITY

#define MIN_POINTER PORT_MIN_PAGE_SIZE
#define MAY_POINT_TO_HEAP(pointer) span_lookup((const void *)(pointer))
#define IS_DEAD_WORD(marker, address)                                                              \
    (!(marker)->scanned_block && hooks.is_dead_root && hooks.is_dead_root(address))
#else
#define MARK_SEGMENT_CAPACITY 16
#define MAX_SCAN_STEP (16 * sizeof(uptr))
#define SCAN_STEP_ALIGNMENT sizeof(uptr)
#define MIN_POINTER 1
#define MAY_POINT_TO_HEAP(pointer) yield_before_look_up(pointer)
#define IS_DEAD_WORD(marker, address) port_is_excluded_word((marker)->scan, address)
#endif

/* The bits of a pointer that are not free for a tag. Linux maps no higher address unless asked to,
   except on SPARC. */
#ifdef __sparc__
#define ADDRESS_MASK DBG_SIZE_MAX
#else
#define ADDRESS_MASK (((uptr)0xffffff << 24) | 0xffffff)
#endif

/* One node of a mark stack's linked list. A segment is empty only while it is in the free list. */
struct mark_segment {
    struct mark_segment *next;
    size_t range_count;
    struct scan_range ranges[MARK_SEGMENT_CAPACITY];
};

#if PORT_PREEMPTIBLE
INTERNAL void *allocate_scan_memory(size_t size)
{
    void *start = metadata_allocate_preemptibly(size);

    runtime_suspend();
    if (start)
        memset(start, 0, size);
    runtime_resume();
    return start;
}
#endif

/* Adds an empty top segment to `stack`. Returns 0 if out of memory. */
LOCAL DBG_NOINLINE int grow_mark_stack(struct mark_stack *stack)
{
    struct mark_segment *segment =
        stack->free_segments ? stack->free_segments : allocate_scan_memory(sizeof *segment);

    if (!segment)
        return 0;
    DBG_ASSERT(segment->range_count == 0);
    stack->free_segments = segment->next;
    segment->next = stack->top_segment;
    stack->top_segment = segment;
    return 1;
}

INTERNAL DBG_HOT int mark_stack_push(struct mark_stack *stack, const struct scan_range *range)
{
    if ((!stack->top_segment || stack->top_segment->range_count == MARK_SEGMENT_CAPACITY) &&
        !grow_mark_stack(stack))
        return 0;
    stack->top_segment->ranges[stack->top_segment->range_count++] = *range;
    return 1;
}

INTERNAL DBG_HOT int mark_stack_pop(struct mark_stack *stack, struct scan_range *range)
{
    struct mark_segment *segment = stack->top_segment;

    if (!segment)
        return 0;
    *range = segment->ranges[--segment->range_count];
    if (!segment->range_count) {
        stack->top_segment = segment->next;
        segment->next = stack->free_segments;
        stack->free_segments = segment;
    }
    return 1;
}

INTERNAL void mark_stack_destroy(struct mark_stack *stack)
{
    DBG_ASSERT(!stack->top_segment);
    while (stack->free_segments) {
        struct mark_segment *segment = stack->free_segments;

        stack->free_segments = segment->next;
        runtime_yield();
        metadata_free(segment, sizeof *segment);
    }
}

/* Returns whether `address` is in a live pool block other than the block being scanned. Such a word
   belongs to the pool block, and not to the memory that holds the pool. */
LOCAL DBG_NOINLINE int is_in_nested_block(const struct marker *marker, uptr address)
{
    struct block block;

    return hooks.pools->find((const void *)address, &block) == LOOKUP_BLOCK &&
           block.metadata->state == BLOCK_LIVE && block.metadata != marker->scanned_block;
}

/* Marks `block` and queues it for scanning, if `pointer` refers to it and the current pass traverses
   it. `source_address` is where `pointer` is stored. */
LOCAL DBG_HOT void mark_block(struct marker *marker, const struct block *block, uptr pointer,
                              uptr source_address)
{
    struct block_metadata *metadata = block->metadata;
    struct scan_range range;

    if (metadata->state != BLOCK_LIVE || metadata->leak_mark == MARK_VISITED ||
        pointer - (uptr)block->user_begin >= MAX_OF(block->size, 1) ||
        (hooks.pools && is_in_nested_block(marker, source_address)) ||
        IS_DEAD_WORD(marker, source_address))
        return;
    marker->has_unvisited_target = 1;
    if (!(marker->traversed_marks & MARK_BIT(metadata->leak_mark)))
        return;
    metadata->leak_mark = marker->new_mark & 3U;
    if (marker->counted_ids && ID_RANGE_CONTAINS(marker->counted_ids, metadata->allocation_id)) {
        marker->byte_count += block->size;
        marker->block_count++;
        if (marker->groups)
            leak_group_add(&marker->groups[metadata->allocation_stack], block);
    }
    init_scan_range(&range, block);
    if (block->size >= sizeof(uptr))
        marker->has_failed |= !mark_stack_push(&marker->pending_ranges, &range);
}

/* Marks the pool block that holds `pointer` at each nesting level, since a pointer into a block also
   points into the enclosing blocks. */
LOCAL DBG_NOINLINE void mark_pool_blocks(struct marker *marker, uptr pointer, uptr source_address)
{
    enum lookup_result result = LOOKUP_UNALLOCATED;
    struct block block;
    unsigned level;

    for (level = 0; result != LOOKUP_FOREIGN; level++) {
        result = hooks.pools->find_at_level((const void *)pointer, level, &block);
        if (result == LOOKUP_BLOCK)
            mark_block(marker, &block, pointer, source_address);
    }
}

#if PORT_STACKS
#define ACCEPTS_REDZONE_POINTER(marker)                                                            \
    ((marker)->accepts_redzone_roots && !(marker)->scanned_block)
#else
#define ACCEPTS_REDZONE_POINTER(marker) 0
#endif

#if !PORT_STACKS
/* Returns whether `pointer` needs a look-up, each of which gets its own hold of the lock. */
LOCAL int yield_before_look_up(uptr pointer)
{
    if (port_region.size ? pointer - (uptr)port_region.base >= port_region.size : !pointer) {
        if (hooks.pools)
            runtime_yield();
        else
            runtime_count_step();
        return 0;
    }
    runtime_yield();
    return 1;
}
#endif

/* Marks the blocks that `words` point to. `address` is where the words are stored. */
LOCAL DBG_HOT void mark_from_words(struct marker *marker, uptr address, const uptr *words,
                                   size_t word_count)
{
    size_t i;

    for (i = 0; i < word_count; i++, address += sizeof(uptr)) {
        struct block block;
        uptr pointer;

        memcpy(&pointer, &words[i], sizeof pointer);
        pointer &= ADDRESS_MASK;
        if (MAY_POINT_TO_HEAP(pointer)) {
            PREFETCH((const void *)pointer); /* overlaps with the cache miss on the metadata */
            /* A redzone follows the block, so a pointer to its end can refer to no other block.
               The result of new T[0] is such a pointer. */
            if (heap_find((const void *)pointer, &block) == LOOKUP_BLOCK)
                mark_block(marker, &block,
                           pointer == (uptr)BLOCK_END(&block) || ACCEPTS_REDZONE_POINTER(marker)
                               ? (uptr)block.user_begin
                               : pointer,
                           address);
        }
        if (hooks.pools && pointer >= MIN_POINTER && pointer != ADDRESS_MASK)
            mark_pool_blocks(marker, pointer, address);
    }
}

#if PORT_STACKS

/* The word that starts `shift` bits into `first` and continues in `second`. */
#define WORD_BIT_COUNT (sizeof(uptr) * CHAR_BIT)
#if defined __BYTE_ORDER__ && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define JOIN_WORDS(first, second, shift)                                                           \
    ((first) << (shift) | (second) >> (WORD_BIT_COUNT - (shift)))
#else
#define JOIN_WORDS(first, second, shift)                                                           \
    ((first) >> (shift) | (second) << (WORD_BIT_COUNT - (shift)))
#endif

/* Like mark_from_words(), but also for the pointers that straddle two words, as in a packed struct.
   The first such pointers may start in the last word of the previous call. */
LOCAL DBG_HOT void mark_from_bytes(struct marker *marker, uptr address, const uptr *words,
                                   size_t word_count)
{
    uptr previous = address == marker->previous_end ? marker->previous_word : 0;
    int has_pools = hooks.pools != NULL;
    size_t i;

    mark_from_words(marker, address, words, word_count);
    for (i = 0; i < word_count; i++, address += sizeof(uptr)) {
        unsigned shift;
        uptr word;

        memcpy(&word, &words[i], sizeof word);
        for (shift = CHAR_BIT; shift < WORD_BIT_COUNT && (previous | word); shift += CHAR_BIT) {
            uptr pointer = JOIN_WORDS(previous, word, shift) & ADDRESS_MASK;

            if (pointer >= PORT_MIN_PAGE_SIZE &&
                (has_pools || span_lookup((const void *)pointer))) {
                uptr copy = pointer;

                mark_from_words(marker, address - sizeof(uptr) + shift / CHAR_BIT, &copy, 1);
            }
        }
        previous = word;
    }
    marker->previous_end = address;
    marker->previous_word = previous;
}

/* A port_word_visitor whose context is the marker. */
LOCAL DBG_HOT void mark_from_memory(void *context, uptr address, const uptr *words,
                                    size_t word_count)
{
    struct marker *marker = context;

#if PORT_PAGED
    if (marker->unmarked_handle_count)
        marker->unmarked_handle_count = hooks.handles->mark(
            address, words, word_count, marker->finds_misaligned_pointers ? 1 : sizeof(uptr),
            !marker->scanned_block);
#endif
    if (marker->finds_misaligned_pointers)
        mark_from_bytes(marker, address, words, word_count);
    else
        mark_from_words(marker, address, words, word_count);
}

#else
#define mark_from_memory mark_from_words
#endif

/* Scans up to MAX_SCAN_STEP bytes of `range`, and queues the remainder. The port reads any range
   that covers a whole page, since the program may have protected that page or never touched it. */
DBG_INLINE void scan_block_range(struct marker *marker, const struct scan_range *range)
{
    uptr start = ROUND_UP(range->start, sizeof(uptr));
    uptr end = marker->finds_misaligned_pointers ? ROUND_UP(range->end, sizeof(uptr)) : range->end;

    if (end > start && end - start > MAX_SCAN_STEP) {
        struct scan_range remainder = *range;

        end = ROUND_DOWN(start, SCAN_STEP_ALIGNMENT) + MAX_SCAN_STEP;
        remainder.start = end - sizeof(uptr); /* a misaligned pointer may straddle the steps */
        marker->has_failed |= !mark_stack_push(&marker->pending_ranges, &remainder);
    }
    runtime_yield();
    marker->scanned_block = range->metadata;
#if PORT_STACKS
    if (ROUND_UP(start, PORT_MIN_PAGE_SIZE) < ROUND_DOWN(end, PORT_MIN_PAGE_SIZE)) {
        port_scan_range(marker->scan, start, end);
        return;
    }
#endif
    if (start < end)
        mark_from_memory(marker, start, (const uptr *)start, (end - start) / sizeof(uptr));
}

/* Also scans every range that is already pending. */
INTERNAL DBG_HOT void mark_from_range(struct marker *marker, const struct scan_range *range)
{
    struct scan_range current_range = *range;

    do
        scan_block_range(marker, &current_range);
    while (mark_stack_pop(&marker->pending_ranges, &current_range));
}

LOCAL void mark_from_pending_ranges(struct marker *marker)
{
    struct scan_range range;

    if (mark_stack_pop(&marker->pending_ranges, &range))
        mark_from_range(marker, &range);
}

INTERNAL void mark_from_quick_roots(struct marker *marker,
                                    const struct port_thread_roots *caller_roots)
{
    marker->scanned_block = NULL;
    port_scan_quick_roots(marker->scan, caller_roots);
    mark_from_pending_ranges(marker);
}

#if PORT_STACKS

INTERNAL void mark_from_roots(struct marker *marker)
{
    const struct root_region *region;

    marker->scanned_block = NULL;
    port_scan_roots(marker->scan);
    for (region = hooks.root_regions; region; region = region->next)
        port_scan_range(marker->scan, region->start, region->start + region->size);
    mark_from_pending_ranges(marker);
}

struct metadata_search {
    uptr address;
    int is_found;
};

LOCAL void match_metadata_mapping(u8 *start, size_t size, void *context)
{
    struct metadata_search *search = context;

    search->is_found |= search->address - (uptr)start < size;
}

/* Returns whether `address` is in the heap or in metadata memory, neither of which is a root. */
LOCAL int is_heap_or_metadata(uptr address)
{
    struct metadata_search search;

    if (span_lookup((const void *)address))
        return 1;
    search.address = address;
    search.is_found = 0;
    metadata_for_each_mapping(match_metadata_mapping, &search);
    return search.is_found;
}

static const struct port_scan_callbacks scan_callbacks = {mark_from_memory, is_heap_or_metadata,
                                                          metadata_allocate, metadata_free};

#else

/* A port_word_visitor that empties the mark stack, which so stays shallow. */
LOCAL void mark_from_root_words(void *context, uptr address, const uptr *words, size_t word_count)
{
    struct marker *marker = context;

    marker->scanned_block = NULL;
    mark_from_words(marker, address, words, word_count);
    mark_from_pending_ranges(marker);
}

static const struct port_scan_callbacks scan_callbacks = {mark_from_root_words, NULL, NULL, NULL};

#endif

INTERNAL struct marker *marker_create(void)
{
    struct marker *marker = allocate_scan_memory(sizeof *marker);

    if (!marker)
        return NULL;
    marker->scan = port_scan_open(&scan_callbacks, marker);
    if (marker->scan)
        return marker;
    metadata_free(marker, sizeof *marker);
    return NULL;
}

INTERNAL void marker_destroy(struct marker *marker)
{
    port_scan_close(marker->scan);
    mark_stack_destroy(&marker->pending_ranges);
    metadata_free(marker, sizeof *marker);
}
