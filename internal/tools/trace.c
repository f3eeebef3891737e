/* Follows individual allocations: the trace of verbose=2, and the `break_at` option. A realloc that
   moves its block appears as an allocation and a free. */
#include "tools.h"
#include "../../dbgmalloc.h"
#include "../base/options.h"
#include "../report/report.h"
#include "../stack/stack.h"

static size_t breakpoint_allocation_id;

/* Handles BLOCK_LIFETIME_EVENTS. */
LOCAL int trace_block_event(const struct event *event)
{
    const struct block *block = event->block;
    const char *action = event->kind == EVENT_ALLOCATED ? "allocated"
                         : event->kind == EVENT_RESIZED ? "resized to"
                                                        : "freed";
    struct location location;
    const char *origin;

    if (options.verbose < 2)
        return 0;
    output_begin();
    find_primary_location(event->stack, &location);
    output_end();
    origin = location.file ? location.file : location.module;
    report_line(location.file ? "%s %l at %p, allocation %u, from %s:%u"
                              : "%s %l at %p, allocation %u, from %s+%x",
                action, block->size, (const void *)block->user_begin,
                (size_t)block->metadata->allocation_id, origin ? origin : "?",
                location.file ? (size_t)location.line : location.offset);
    return 0;
}

INTERNAL void enable_allocation_trace(void)
{
    static struct hook hook = {trace_block_event, 0, NULL};

    hooks_register(&hook, BLOCK_LIFETIME_EVENTS);
}

/* Handles EVENT_ALLOCATED and EVENT_RESIZED. */
LOCAL int check_allocation_breakpoint(const struct event *event)
{
    if (breakpoint_allocation_id &&
        event->block->metadata->allocation_id == breakpoint_allocation_id)
        dbgmalloc_breakpoint();
    return 0;
}

INTERNAL void set_allocation_breakpoint(size_t allocation_id)
{
    static struct hook hook = {check_allocation_breakpoint, 0, NULL};

    breakpoint_allocation_id = allocation_id;
    if (allocation_id)
        hooks_register(&hook, EVENTS(ALLOCATED) | EVENTS(RESIZED));
}
