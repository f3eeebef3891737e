/* Pauses the other threads and verifies the heap: on a call, on a signal, or periodically. */
#include "allocator.h"
#include "../../dbgmalloc.h"
#include "../report/report.h"

/* The state of the check_every option. Protected by LOCK_HOOKS. */
static struct {
    size_t period;
    size_t call_count;
    stack_id stack; /* of the call that completed the latest period */
} periodic_check;

LOCAL DBG_NOINLINE int check_blocks(const struct call *call, struct block_cursor *cursor,
                                    size_t max_block_count, enum detection_point detection_point)
{
    struct thread *thread = runtime_enter_exclusive();
    int finding_count;

    if (!thread)
        return 0;
    finding_count = verify_next_blocks(cursor, max_block_count, detection_point,
                                       call ? stack_depot_capture(&thread->stack_cache, call) : 0);
    runtime_leave_exclusive(thread);
    return finding_count;
}

INTERNAL int heap_check_all(const struct call *call, enum detection_point detection_point)
{
    struct block_cursor cursor = {NULL, 0};

    return check_blocks(call, &cursor, DBG_SIZE_MAX, detection_point);
}

INTERNAL int heap_check_incremental(const struct call *call, size_t max_block_count)
{
    static struct block_cursor cursor;

    return check_blocks(call, &cursor, max_block_count, DETECTED_ON_HEAP_CHECK);
}

INTERNAL void heap_check_print_ok(void)
{
    struct dbgmalloc_statistics statistics;

    stats_get_totals(&statistics);
    report_line("heap ok; live blocks: %u, live bytes: %u", statistics.live_blocks,
                statistics.live_bytes);
}

INTERNAL void heap_check_on_signal(void)
{
    if (!verify_heap(DETECTED_ON_HEAP_CHECK, 0))
        heap_check_print_ok();
}

LOCAL void run_periodic_check(void)
{
    verify_heap(DETECTED_ON_HEAP_CHECK, periodic_check.stack);
}

LOCAL int count_heap_call(const struct event *event)
{
    int is_period_complete;

    LOCK(LOCK_HOOKS);
    is_period_complete =
        periodic_check.period && ++periodic_check.call_count >= periodic_check.period;
    if (is_period_complete) {
        periodic_check.call_count = 0;
        periodic_check.stack = event->stack;
    }
    UNLOCK(LOCK_HOOKS);
    if (is_period_complete)
        request_deferred_task(TASK_PERIODIC_CHECK, run_periodic_check);
    return 0;
}

INTERNAL void heap_check_set_period(size_t call_count)
{
    static struct hook hook = {count_heap_call, 0, NULL};

    periodic_check.period = call_count;
    periodic_check.call_count = 0;
    if (call_count)
        hooks_register(&hook, EVENTS(REQUESTED) | EVENTS(FREEING));
}
