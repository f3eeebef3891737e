/* The entry points of the leak check: the public functions, and the hooks for exit and fork. */
#include "leak.h"

#include "../../dbgmalloc.h"
#include "../allocator/allocator.h"
#include "../base/base.h"
#include "../base/options.h"
#include "../verify/verify.h"

#if PORT_LEAK_SCAN
#include "mark.h"
#else
/* Without a pointer scan, no block is marked. */
#define leak_report_unreachable(range, stack_cache, trigger)                                       \
    ((void)(stack_cache), (void)(trigger), leak_report_unmarked(range))
#define leak_report_unfreed(range) leak_report_unmarked(range)
#endif

#if PORT_THREADS
static struct {
    int is_child;
    u32 first_allocation_id; /* of the blocks that the child did not inherit */
} leak_fork_state;

INTERNAL void leak_check_after_fork(void)
{
    leak_fork_state.is_child = 1;
    leak_fork_state.first_allocation_id = stats_get_next_allocation_id();
    reset_signal_leak_count();
}
#endif

/* Sets `*range` to the IDs from `first_id` on. The last ID is unassigned, so that the range is never
   empty. */
LOCAL void get_id_range_since(struct id_range *range, u32 first_id)
{
    range->first = first_id;
    range->max_offset = (stats_get_next_allocation_id() - first_id) & ALLOCATION_ID_MASK;
}

/* Tasks and interrupt handlers can allocate during the scan on bare metal. This many IDs after the
   start of the scan are outside its range, so their blocks count as roots. */
#define CONCURRENT_ALLOCATION_COUNT 0x10000

INTERNAL size_t leak_check_paused(struct thread *thread, enum leak_trigger trigger)
{
    struct id_range range = {0, ALLOCATION_ID_MASK};

#if PORT_THREADS
    if (leak_fork_state.is_child)
        get_id_range_since(&range, leak_fork_state.first_allocation_id);
#elif PORT_LEAK_SCAN
    range.first = stats_get_next_allocation_id() + CONCURRENT_ALLOCATION_COUNT;
    range.max_offset -= CONCURRENT_ALLOCATION_COUNT;
#endif
    return leak_report_unreachable(&range, &thread->stack_cache, trigger);
}

LOCAL size_t run_leak_check(enum leak_trigger trigger)
{
    struct thread *thread = runtime_enter_exclusive();
    size_t leaked_count;

    if (!thread)
        return 0;
    leaked_count = leak_check_paused(thread, trigger);
    runtime_leave_exclusive(thread);
    return leaked_count;
}

INTERNAL void leak_check_at_exit(void)
{
    if (options.leaks != LEAKS_OFF)
        run_leak_check(TRIGGER_EXIT);
}

PUBLIC size_t dbgmalloc_report_leaks(void)
{
    return run_leak_check(TRIGGER_REQUEST);
}

PUBLIC unsigned long dbgmalloc_mark(void)
{
    struct thread *thread = runtime_enter_exclusive();
    u32 next_id = stats_get_next_allocation_id();

    if (thread)
        runtime_leave_exclusive(thread);
    return next_id;
}

PUBLIC size_t dbgmalloc_leaks_since(unsigned long mark)
{
    struct thread *thread = runtime_enter_exclusive();
    struct id_range range;
    size_t leaked_count;

    if (!thread)
        return 0;
    get_id_range_since(&range, (u32)mark);
    leaked_count = leak_report_unfreed(&range);
    runtime_leave_exclusive(thread);
    return leaked_count;
}

PUBLIC void dbgmalloc_ignore(const void *block)
{
    struct thread *thread = runtime_enter();
    struct block descriptor;

    if (!thread)
        return;
    if (shadow_find(block, &descriptor) == LOOKUP_BLOCK && descriptor.metadata->state == BLOCK_LIVE)
        descriptor.metadata->is_ignored = 1;
#if PORT_PAGED
    if (hooks.handles)
        hooks.handles->ignore(block);
#endif
    runtime_leave(thread);
}
