/*
 * Maps memory from the port, splits it into spans, and coalesces free spans.
 *
 * In the page map, each granule of an allocated span leads to the span's descriptor. For a free
 * span only the first and last granules do, which is enough for coalescing. The granules between
 * them lead to one shared descriptor, `free_interior`.
 */
#include "slab_heap.h"
#include "../base/base.h"
#include "../base/hooks.h"

#define DESCRIPTORS_PER_ALLOCATION 64

/* Free list n holds the spans of n granules. The last list also holds all larger spans. */
#define FREE_LIST_COUNT 64

/* Mappings that several spans share grow with the heap, between these sizes. */
#define MIN_SHARED_MAPPING_SIZE ((size_t)1 << 20)
#define MAX_SHARED_MAPPING_SIZE ((size_t)32 << 20)
#define HUGE_PAGE_SIZE ((size_t)2 << 20)

/* While more than this many bytes are free, mappings are unmapped as they become empty. */
#define MAX_RETAINED_FREE_BYTES ((size_t)64 << 20)

struct heap_mapping {
    u8 *start;
    size_t size;
    struct heap_mapping *next;
};

static struct {
    struct span *free_lists[FREE_LIST_COUNT];
    struct span free_interior;
    struct span *free_descriptors;
    struct heap_mapping *mappings;
    size_t mapped_bytes;
    size_t free_bytes;
} spans;

DBG_INLINE void span_list_add(struct span **list, struct span *span)
{
    span->next = *list;
    span->link = list;
    if (span->next)
        span->next->link = &span->next;
    *list = span;
}

DBG_INLINE void span_list_remove(struct span *span)
{
    *span->link = span->next;
    if (span->next)
        span->next->link = span->link;
    span->link = NULL;
}

/* `span` may be NULL. */
LOCAL void free_span_descriptor(struct span *span)
{
    if (span) {
        span->next = spans.free_descriptors;
        spans.free_descriptors = span;
    }
}

/* Returns a descriptor, or NULL if out of memory. Recycling a slot writes to its slab's descriptor,
   so each starts a cache line. Unused lines separate them, since the hardware prefetcher would
   otherwise fetch a descriptor that another thread is writing. */
LOCAL struct span *allocate_span_descriptor(void)
{
    struct span *span;

    if (!spans.free_descriptors) {
        size_t stride = ROUND_UP(sizeof *span, CACHE_LINE) + 3 * CACHE_LINE;
        uptr start = (uptr)metadata_allocate(DESCRIPTORS_PER_ALLOCATION * stride);
        size_t index;

        for (index = 1; start && index < DESCRIPTORS_PER_ALLOCATION; index++)
            free_span_descriptor((struct span *)ROUND_DOWN(start + index * stride, CACHE_LINE));
    }
    span = spans.free_descriptors;
    if (span)
        spans.free_descriptors = span->next;
    return span;
}

/* Maps the first and last granules of `span` to `descriptor`. */
LOCAL void set_boundary_granules(const struct span *span, struct span *descriptor)
{
    page_map_set(span->start, PORT_MAP_GRANULARITY, descriptor);
    page_map_set(span->start + span->size - PORT_MAP_GRANULARITY, PORT_MAP_GRANULARITY, descriptor);
}

LOCAL void add_to_free_list(struct span *span)
{
    size_t index = MIN_OF(span->size / PORT_MAP_GRANULARITY, FREE_LIST_COUNT - 1);

    set_boundary_granules(span, span);
    span_list_add(&spans.free_lists[index], span);
    spans.free_bytes += span->size;
}

LOCAL void remove_from_free_list(struct span *span)
{
    DBG_ASSERT(span->kind == SPAN_FREE && spans.free_bytes >= span->size);
    set_boundary_granules(span, &spans.free_interior);
    span_list_remove(span);
    spans.free_bytes -= span->size;
}

/* Merges `neighbour`, which may be NULL, into `span` if `neighbour` is in a free list. */
LOCAL void coalesce_spans(struct span *span, struct span *neighbour)
{
    if (!neighbour || neighbour->kind != SPAN_FREE || !neighbour->link)
        return;
    remove_from_free_list(neighbour);
    span->start = MIN_OF(span->start, neighbour->start);
    span->size += neighbour->size;
    span->is_zeroed &= neighbour->is_zeroed;
    free_span_descriptor(neighbour);
}

LOCAL void coalesce_and_add_to_free_list(struct span *span)
{
    span->kind = SPAN_FREE;
    page_map_set(span->start, span->size, &spans.free_interior);
    coalesce_spans(span, span_lookup(span->start - 1));
    coalesce_spans(span, span_lookup(span->start + span->size));
    add_to_free_list(span);
}

LOCAL void dispatch_span_event(enum event_kind kind, const struct span *span)
{
    struct block range;

    memset(&range, 0, sizeof range);
    range.slot = span->start;
    range.slot_size = span->size;
    hooks_dispatch(kind, &range, NULL, 0, 0);
}

/* Unmaps and unlinks the mapping at `*link` if it is exactly one free span. Returns 0 otherwise. */
LOCAL int unmap_if_empty(struct heap_mapping **link)
{
    struct heap_mapping *mapping = *link;
    struct span *span = span_lookup(mapping->start);

    if (span->kind != SPAN_FREE || span->start != mapping->start || span->size != mapping->size)
        return 0;
    dispatch_span_event(EVENT_RANGE_RELEASED, span);
    remove_from_free_list(span);
    page_map_set(span->start, span->size, NULL);
    if (!port_unmap(span->start, span->size)) {
        coalesce_and_add_to_free_list(span);
        return 0;
    }
    spans.mapped_bytes -= mapping->size;
    *link = mapping->next;
    metadata_free(mapping, sizeof *mapping);
    free_span_descriptor(span);
    return 1;
}

LOCAL void unmap_empty_mappings(void)
{
    struct heap_mapping **link = &spans.mappings;

    while (*link) {
        if (!unmap_if_empty(link))
            link = &(*link)->next;
    }
}

/* Maps `size` bytes as a free span. Returns 0 if out of memory. */
LOCAL int add_heap_mapping(size_t size, int is_dense)
{
    struct heap_mapping *mapping = metadata_allocate(sizeof *mapping);
    struct span *span = allocate_span_descriptor();
    u8 *start = NULL;

    if (mapping && span)
        start = port_map(size, is_dense ? PORT_FOR_DENSE_BLOCKS : PORT_FOR_BLOCKS);
    if (!start || !page_map_reserve(start, size)) {
        if (start)
            port_unmap(start, size);
        if (mapping)
            metadata_free(mapping, sizeof *mapping);
        free_span_descriptor(span);
        return 0;
    }
    mapping->start = span->start = start;
    mapping->size = span->size = size;
    mapping->next = spans.mappings;
    spans.mappings = mapping;
    spans.mapped_bytes += size;
    span->is_zeroed = 1;
    coalesce_and_add_to_free_list(span);
    return 1;
}

/* Adds a free span of at least `size` bytes. Returns 0 if out of memory. */
LOCAL int grow_heap(size_t size, int is_dense)
{
    size_t shared_size = MIN_SHARED_MAPPING_SIZE;

    if (spans.mapped_bytes >= HUGE_PAGE_SIZE)
        shared_size =
            MIN_OF(ROUND_UP(spans.mapped_bytes / 4, HUGE_PAGE_SIZE), MAX_SHARED_MAPPING_SIZE);
    if (size < shared_size && add_heap_mapping(shared_size, is_dense))
        return 1;
    is_dense = is_dense && size <= MAX_SHARED_MAPPING_SIZE;
    if (add_heap_mapping(size, is_dense))
        return 1;
    unmap_empty_mappings();
    return add_heap_mapping(size, is_dense);
}

/* Returns the smallest free span of at least `size` bytes, or NULL. */
LOCAL struct span *find_best_fit(size_t size)
{
    struct span *best = NULL;
    struct span *span;
    size_t index;

    for (index = size / PORT_MAP_GRANULARITY; index < FREE_LIST_COUNT - 1; index++) {
        if (spans.free_lists[index])
            return spans.free_lists[index];
    }
    for (span = spans.free_lists[FREE_LIST_COUNT - 1]; span; span = span->next) {
        if (span->size >= size && (!best || span->size < best->size))
            best = span;
    }
    return best;
}

/* Frees the part of `span` past `size`. Leaves `span` whole if there is no descriptor for it. */
LOCAL void split_span(struct span *span, size_t size)
{
    struct span *remainder = span->size > size ? allocate_span_descriptor() : NULL;

    if (!remainder)
        return;
    remainder->start = span->start + size;
    remainder->size = span->size - size;
    remainder->is_zeroed = span->is_zeroed;
    span->size = size;
    add_to_free_list(remainder);
}

INTERNAL struct span *span_allocate(size_t size, int is_dense)
{
    struct span *span;

    size = ROUND_UP(size, PORT_MAP_GRANULARITY);
    span = find_best_fit(size);
    if (!span && grow_heap(size, is_dense))
        span = find_best_fit(size);
    if (!span)
        return NULL;
    remove_from_free_list(span);
    split_span(span, size);
    memset(&span->as, 0, sizeof span->as);
    page_map_set(span->start, span->size, span);
    dispatch_span_event(EVENT_RANGE_ACQUIRED, span);
    return span;
}

INTERNAL void span_free(struct span *span)
{
    if (span->kind == SPAN_SLAB)
        slab_table_remove(&span->as.slab.info);
    span->is_zeroed = 0;
    coalesce_and_add_to_free_list(span);
    if (span_lookup(span->start - 1) || span_lookup(span->start + span->size))
        return;
    if (spans.free_bytes > MAX_RETAINED_FREE_BYTES || span->size > MAX_SHARED_MAPPING_SIZE)
        unmap_empty_mappings();
}

INTERNAL DBG_NOINLINE const u8 *span_find_next_mapping(const u8 *address)
{
    const u8 *next = NULL;
    const struct heap_mapping *mapping;

    for (mapping = spans.mappings; mapping; mapping = mapping->next) {
        if ((uptr)mapping->start > (uptr)address && (!next || (uptr)mapping->start < (uptr)next))
            next = mapping->start;
    }
    return next;
}
