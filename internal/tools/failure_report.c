/* Reports the allocations that fail for lack of memory: the option report_oom. */
#include "tools.h"

#include "../../dbgmalloc.h"
#include "../base/base.h"
#include "../report/report.h"

static int is_failure_reporting_enabled;

/* Handles EVENT_FAILED, during which threads are paused and the totals are therefore exact. */
LOCAL int report_failed_allocation(const struct event *event)
{
    struct dbgmalloc_statistics totals;
    struct finding finding;

    if (!is_failure_reporting_enabled)
        return 0;
    stats_get_totals(&totals);
    init_finding(&finding, KIND_FAILED_ALLOCATION, "allocation of %l failed: out of memory",
                 event->stack);
    finding.length = event->size;
    if (report_finding(&finding))
        report_line("heap: %l in %k live, %l at the peak", totals.live_bytes, totals.live_blocks,
                    totals.peak_bytes);
    return 0;
}

INTERNAL void set_failure_reporting(size_t is_enabled)
{
    static struct hook hook = {report_failed_allocation, 0, NULL};

    is_failure_reporting_enabled = is_enabled != 0;
    if (is_enabled)
        hooks_register(&hook, EVENTS(FAILED));
}
