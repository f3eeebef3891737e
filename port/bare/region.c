/*
 * A bitmap allocator. The region is divided into granules of PORT_ALIGNMENT bytes, and a granule's
 * bit is set while it is allocated.
 *
 *   | page table | bitmap | metadata ->          <- blocks |
 *
 * No state is stored in or between blocks, so an overflow cannot corrupt the allocator, and
 * adjacent free ranges need no coalescing. Each end uses a next-fit search, which restarts once
 * enough granules have been freed to amortise the cost.
 */
#include "region.h"

#define GRANULE_COUNT (port_region.size / PORT_ALIGNMENT) /* a multiple of CHAR_BIT */

/* A search restarts when the freed granules reach its position divided by this value. */
#define REGION_RESTART_DIVISOR 16

/* The state of one end's search. */
struct region_search {
    size_t position;    /* in granules from that end */
    size_t freed_count; /* granules freed since the last restart */
};

#define BYTES_PER_BITMAP_BYTE ((size_t)CHAR_BIT * PORT_ALIGNMENT)
#define TABLE_BYTES_PER_BITMAP_BYTE                                                                \
    ((sizeof(void *) * BYTES_PER_BITMAP_BYTE + PORT_REGION_PAGE_SIZE - 1) / PORT_REGION_PAGE_SIZE)
#define SPARE_BYTES_PER_BITMAP_BYTE                                                                \
    (BYTES_PER_BITMAP_BYTE * (100 - (DBGMALLOC_REGION_RESERVE)) / 100)

DEFINE_DATA struct port_region port_region;

static struct {
    u8 *bitmap;
    size_t cleared_size; /* of the tables, during region_init() */
    struct region_search searches[2];
} region;

/* A task that preempts this function continues the same work, so the tables are cleared once. The
   size of one bitmap byte's granules is left for padding and for two more entries of the table. */
INTERNAL void region_init(u8 *start, const u8 *end)
{
    size_t bitmap_size =
        (size_t)(end - start) / (BYTES_PER_BITMAP_BYTE + 1 + TABLE_BYTES_PER_BITMAP_BYTE);
    void **page_table = (void **)ROUND_UP((uptr)start, sizeof(void *)) + 1;
    u8 *bitmap = (u8 *)(page_table + 1) + bitmap_size * TABLE_BYTES_PER_BITMAP_BYTE;
    u8 *base = (u8 *)(ROUND_UP((uptr)bitmap + bitmap_size, PORT_ALIGNMENT) + PORT_REDZONE);

    if (end < start || bitmap_size < 2)
        return;
    while (start + region.cleared_size < base) {
        start[region.cleared_size++] = 0;
        runtime_count_step();
    }
    region.bitmap = bitmap;
    port_region.page_table = page_table;
    port_region.base = base;
    if (!port_region.size)
        port_region.spare_size = (ptrdiff_t)(bitmap_size * SPARE_BYTES_PER_BITMAP_BYTE);
    port_region.size = (bitmap_size - 1) * BYTES_PER_BITMAP_BYTE;
}

/* Inverts the bits of the granules in [granule, end). If `is_allocating`, stops at the first byte in
   which one of them is set. Returns the granule at which it stopped. */
LOCAL size_t toggle_granule_bits(size_t granule, size_t end, int is_allocating)
{
    while (granule < end) {
        size_t next = MIN_OF((granule | (CHAR_BIT - 1)) + 1, end);
        unsigned mask = ((1U << (next - granule)) - 1) << granule % CHAR_BIT;
        u8 *byte = region.bitmap + granule / CHAR_BIT;

        if (is_allocating && *byte & mask)
            break;
        *byte ^= (u8)mask;
        granule = next;
        runtime_count_step();
    }
    return granule;
}

#define GRANULES_FOR(size) (((size) + PORT_ALIGNMENT - 1) / PORT_ALIGNMENT)

/* Marks `count` granules from `first` on as allocated. Returns 0, and changes nothing, if another
   task has allocated one of them since the search. */
LOCAL int try_mark_granules(size_t first, size_t count)
{
    size_t marked_end = toggle_granule_bits(first, first + count, 1);

    if (marked_end == first + count)
        return 1;
    toggle_granule_bits(first, marked_end, 0);
    return 0;
}

INTERNAL void *region_allocate(enum region_end end, size_t size)
{
    struct region_search *search = &region.searches[end];
    size_t count = GRANULES_FOR(size);
    size_t position = search->position;
    size_t missing_count = count; /* the granules that the current run of free granules lacks */
    size_t first_position = position;

    for (;;) {
        size_t granule = end == REGION_LOW ? position : GRANULE_COUNT - 1 - position;
        size_t step = 1;
        unsigned allocated_bits;

        if (position >= GRANULE_COUNT) {
            if (!first_position)
                return NULL;
            position = first_position = 0;
            missing_count = count;
            continue;
        }
        /* Skip the rest of a byte that cannot complete the run. */
        allocated_bits = region.bitmap[granule / CHAR_BIT];
        if (allocated_bits == UCHAR_MAX || (!allocated_bits && missing_count > CHAR_BIT))
            step = CHAR_BIT - position % CHAR_BIT;
        position += step;
        missing_count = allocated_bits >> granule % CHAR_BIT & 1 ? count : missing_count - step;
        if (!missing_count) {
            if (end == REGION_LOW)
                granule = position - count;
            if (try_mark_granules(granule, count)) {
                search->position = position;
                port_region.spare_size -= (ptrdiff_t)(count * PORT_ALIGNMENT);
                return port_region.base + granule * PORT_ALIGNMENT;
            }
            missing_count = count;
        }
        runtime_count_step();
    }
}

INTERNAL void region_free(enum region_end end, const void *start, size_t size)
{
    struct region_search *search = &region.searches[end];
    size_t first = ((uptr)start - (uptr)port_region.base) / PORT_ALIGNMENT;
    size_t count = GRANULES_FOR(size);

    port_region.spare_size += (ptrdiff_t)(count * PORT_ALIGNMENT);
    search->freed_count += count;
    if (search->freed_count >= search->position / REGION_RESTART_DIVISOR) {
        search->position = 0;
        search->freed_count = 0;
    }
    toggle_granule_bits(first, first + count, 0);
}
