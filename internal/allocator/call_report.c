/* Enters the runtime on behalf of a check that ran outside it, to capture a stack or to report. */
#include "allocator.h"
#include "../report/report.h"

INTERNAL stack_id capture_call_stack(const struct call *call)
{
    struct thread *thread = runtime_enter();
    stack_id stack;

    if (!thread)
        return 0;
    stack = stack_depot_capture(&thread->stack_cache, call);
    runtime_leave(thread);
    return stack;
}

INTERNAL DBG_NOINLINE int report_call_finding(const struct call *call, struct finding *finding)
{
    struct thread *thread = runtime_enter();
    int is_reported;

    if (!thread)
        return 0;
    finding->stack = stack_depot_capture(&thread->stack_cache, call);
    finding->function = call->name;
    is_reported = report_finding(finding);
    runtime_leave(thread);
    return is_reported;
}
