/* Answers the validation signal with a heap check and a leak scan, and remembers which lost blocks
   have been reported. */
#include "mark.h"

#include "../allocator/allocator.h"
#include "../base/options.h"
#include "../report/report.h"

#if PORT_STACKS

/* The number of blocks that signals have reported. Protected by LOCK_WORLD. */
static size_t signal_leak_count;

INTERNAL void reset_signal_leak_count(void)
{
    signal_leak_count = 0;
}

INTERNAL void mark_known_leaks(void)
{
    struct block_cursor cursor;
    struct block block;

    memset(&cursor, 0, sizeof cursor);
    while (shadow_find_next(&cursor, &block)) {
        struct block_metadata *metadata = block.metadata;

        if (metadata->state != BLOCK_LIVE || metadata->leak_mark != MARK_NONE)
            continue;
        if (metadata->free_stack & KNOWN_LEAK_BIT)
            metadata->leak_mark = MARK_VISITED;
        metadata->free_stack |= KNOWN_LEAK_BIT;
    }
}

/* The scan would suspend a thread that is stuck inside the runtime, and then wait for its locks. */
INTERNAL void leak_check_on_signal(void)
{
    int fault_count = verify_heap(DETECTED_ON_HEAP_CHECK, 0);
    size_t new_leak_count = 0;

    if (options.leaks != LEAKS_OFF && !has_pause_timed_out())
        new_leak_count = leak_check_paused(get_thread_if_inside(), TRIGGER_SIGNAL);
    signal_leak_count += new_leak_count;
    if (fault_count || new_leak_count)
        return;
    if (signal_leak_count)
        report_line("no new findings; %k already reported as lost", signal_leak_count);
    else
        heap_check_print_ok();
}

#endif
