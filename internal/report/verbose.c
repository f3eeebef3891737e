/* Prints the lines that verbose=1 adds to a text report and to the output at exit. */
#include "report.h"
#include "../../dbgmalloc.h"
#include "../../port/optional.h"
#include "../base/base.h"
#include "../heap/heap.h"

/* The largest distance in bytes between adjacent slots. A system allocator leaves gaps. */
#define MAX_ADJACENT_SLOT_GAP 32

#define STATISTICS_FORMAT "heap: %l in %k live, %l at the peak; allocations: %u of %l, frees: %u"
#define STATISTICS_ARGUMENTS(totals)                                                               \
    (totals).live_bytes, (totals).live_blocks, (totals).peak_bytes, (totals).total_allocations,    \
        (totals).total_bytes, (totals).total_frees

INTERNAL int verbose_find_adjacent_block(const struct block *block, enum adjacent_side side,
                                         struct block *adjacent_block)
{
    size_t gap;

    for (gap = 0; gap <= MAX_ADJACENT_SLOT_GAP; gap += 4) {
        const u8 *address = side == SIDE_AFTER ? SLOT_END(block) + gap : block->slot - 1 - gap;

        /* The heap block that encloses a pool's block is not adjacent to it. */
        if (heap_find(address, adjacent_block) == LOOKUP_BLOCK)
            return adjacent_block->slot >= SLOT_END(block) ||
                   SLOT_END(adjacent_block) <= block->slot;
    }
    return 0;
}

LOCAL void print_adjacent_block(const struct block *block, enum adjacent_side side)
{
    struct location location;
    struct block adjacent_block;

    if (!verbose_find_adjacent_block(block, side, &adjacent_block))
        return;
    print_format("  %s it: allocation %u, %l at %p, %sfrom ",
                 side == SIDE_AFTER ? "after" : "before",
                 (size_t)adjacent_block.metadata->allocation_id, adjacent_block.size,
                 (const void *)adjacent_block.user_begin,
                 adjacent_block.metadata->state == BLOCK_LIVE ? "" : "freed, ");
    find_primary_location(adjacent_block.metadata->allocation_stack, &location);
    text_print_location(&location);
    print_char('\n');
}

/* Stores the heap statistics, which may lack the last few hundred calls of each other thread. */
LOCAL void read_heap_statistics(struct dbgmalloc_statistics *totals)
{
#if PORT_THREADS
    report_hooks.flush_statistics();
#endif
    stats_get_totals(totals);
}

LOCAL void print_verbose_finding(const struct finding *finding)
{
    struct dbgmalloc_statistics totals;

    text_print_finding(finding);
    if (finding->block) {
        print_adjacent_block(finding->block, SIDE_BEFORE);
        print_adjacent_block(finding->block, SIDE_AFTER);
    }
    read_heap_statistics(&totals);
    print_format("  " STATISTICS_FORMAT "\n", STATISTICS_ARGUMENTS(totals));
    if (KIND_IS_SUPPRESSIBLE(finding->kind) && !FINDING_NEEDS_HAND_OVER(finding)) {
        print_format("  to suppress: ");
        glob_print_rule(finding);
        print_char('\n');
    }
}

INTERNAL const struct report_format *get_verbose_format(void)
{
    static const struct report_format format = {print_verbose_finding, text_print_line,
                                                text_print_leak_totals};

    return &format;
}

#if PORT_PAGED
/* `checked_size` is the number of live bytes in the checked heap. */
LOCAL void report_unchecked_heap(size_t checked_size)
{
    size_t live_size, total_size;

    if (port_get_system_heap_size(&live_size, &total_size))
        report_line(
            "libc's heap, which is not checked: %l live, %u%% of all live bytes; %l reserved",
            live_size,
            (size_t)(100.0 * (double)live_size / (double)MAX_OF(live_size + checked_size, 1)),
            total_size);
}
#endif

INTERNAL void report_heap_statistics(void)
{
    struct dbgmalloc_statistics totals;

    read_heap_statistics(&totals);
    report_line(STATISTICS_FORMAT, STATISTICS_ARGUMENTS(totals));
#if PORT_PAGED
    report_unchecked_heap(totals.live_bytes);
    suppressions_report_unused();
#endif
}
