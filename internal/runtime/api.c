/* The public functions that belong to no feature: configuration, output redirection, heap checks,
   statistics and dbgmalloc_describe(). dbgmalloc.h has their contracts. */
#include "runtime.h"
#include "../../dbgmalloc.h"
#include "../../port/optional.h"
#include "../allocator/allocator.h"
#include "../base/base.h"
#include "../base/call.h"
#include "../heap/heap.h"
#include "../report/report.h"
#include "../verify/verify.h"

PUBLIC int dbgmalloc_configure(const char *text)
{
    struct thread *thread = runtime_enter_exclusive();
    int is_valid;

    if (!thread)
        return -1;
    runtime_disable_yield(); /* an option may register a hook and then visit every block */
    is_valid = apply_options(text);
    runtime_enable_yield();
    runtime_leave_exclusive(thread);
    return is_valid ? 0 : -1;
}

/* A caller that cannot enter the runtime is the output callback, which holds LOCK_REPORT. */
PUBLIC void dbgmalloc_set_output(output_callback *output, void *context)
{
    struct thread *thread = runtime_enter();

    if (thread)
        output_begin();
    output_set_callback(output, context);
    if (thread) {
        output_end();
        runtime_leave(thread);
    }
}

PUBLIC int dbgmalloc_check_at(const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "dbgmalloc_check", file, line);
    return heap_check_all(&call, DETECTED_ON_HEAP_CHECK);
}

PUBLIC int(dbgmalloc_check)(void)
{
    struct call call;

    CALL_BEGIN_AT(call, "dbgmalloc_check", NULL, 0);
    return heap_check_all(&call, DETECTED_ON_HEAP_CHECK);
}

PUBLIC int dbgmalloc_check_some(size_t blocks)
{
    struct call call;

    CALL_BEGIN_AT(call, "dbgmalloc_check_some", NULL, 0);
    return heap_check_incremental(&call, blocks);
}

PUBLIC void dbgmalloc_get_statistics(struct dbgmalloc_statistics *statistics)
{
    struct thread *thread = runtime_enter_exclusive();

    memset(statistics, 0, sizeof *statistics);
    if (thread) {
        stats_get_totals(statistics);
        runtime_leave_exclusive(thread);
    }
}

/* Returns the message for `address`, which is outside the checked heap. */
LOCAL const char *get_foreign_address_message(const void *address)
{
    static const char *const messages_by_owner[] = {"%a is a block from the system's malloc",
                                                    "%a is on a stack", "%a is static data",
                                                    "%a is not in the checked heap"};

    return messages_by_owner[port_owner_of(address)];
}

/* Reports what `address` points to. If `is_reentrant`, skips the pools, since the caller may hold
   LOCK_POOLS. */
LOCAL void report_address_description(const void *address, int is_reentrant)
{
    struct finding finding;
    struct block block;
    enum lookup_result result =
        is_reentrant ? heap_find(address, &block) : shadow_find(address, &block);

    init_finding(&finding, KIND_DESCRIPTION, "%a is in the checked heap, but in no block", 0);
    finding.address = address;
    if (result == LOOKUP_BLOCK) {
        finding.message = "%a is %w %b from %m";
        finding.block = &block;
    } else if (result == LOOKUP_FOREIGN) {
        finding.message = get_foreign_address_message(address);
    }
    report_finding(&finding);
}

/* A debugger also calls this function inside the runtime: at dbgmalloc_breakpoint(), or after an
   error. A call from the output callback does nothing, since LOCK_REPORT is held. */
PUBLIC void dbgmalloc_describe(const void *address)
{
    struct thread *thread = runtime_enter();

    if (thread || !output_is_callback_running())
        report_address_description(address, !thread);
    if (thread)
        runtime_leave(thread);
}
