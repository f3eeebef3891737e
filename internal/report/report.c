/* The reporting policy: whether a finding is printed, whether the program continues, and its exit
   status. The formats are in other files. */
#include "report.h"
#include "../../dbgmalloc.h"
#include "../../port/optional.h"
#include "../base/base.h"
#include "../base/options.h"

/* max_findings applies to each group separately, so that one group cannot hide another. The groups
   after the first are in the order of their kinds. */
enum finding_group {
    GROUP_ERRORS,
    GROUP_UNINIT,
    GROUP_LEAKS,
    GROUP_REACHABLE,
    GROUP_COUNT
};

enum disposition {
    DISPOSITION_NEW,
    DISPOSITION_DUPLICATE,
    DISPOSITION_SUPPRESSED
};

DEFINE_DATA struct report_hooks report_hooks;

/* Protected by LOCK_REPORT. */
static struct {
    size_t finding_counts[GROUP_COUNT]; /* since the group's last report_omitted_count() */
    u8 has_error;
    u8 has_warning;
} reporter;

PUBLIC DBG_NOINLINE void dbgmalloc_breakpoint(void)
{
    COMPILER_BARRIER();
}

/* Returns the counter of the group that `kind` belongs to. */
LOCAL size_t *get_finding_counter(enum finding_kind kind)
{
    int group = kind < KIND_UNINIT ? GROUP_ERRORS : GROUP_UNINIT + ((int)kind - KIND_UNINIT);

    DBG_ASSERT(group < GROUP_COUNT);
    return &reporter.finding_counts[group];
}

INTERNAL size_t report_get_remaining_count(enum finding_kind kind)
{
    size_t count = *get_finding_counter(kind);

    /* Matching a suppression needs symbols, even for a finding past the limit. */
    if (!PORT_HOSTED || report_hooks.is_suppressed || !options.max_findings)
        return DBG_SIZE_MAX;
    return options.max_findings - MIN_OF(count, options.max_findings);
}

INTERNAL void report_line_locked(const char *format, va_list arguments)
{
    if (report_hooks.format)
        report_hooks.format->print_line(format, arguments);
    else
        text_print_line(format, arguments);
}

INTERNAL void report_line(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    output_begin();
    report_line_locked(format, arguments);
    output_end();
    va_end(arguments);
}

INTERNAL NO_RETURN void report_fatal_line(const char *format, const char *argument)
{
    report_line(format, argument);
    port_stop(1);
}

/* Prints how many findings in the group of `kind` exceeded max_findings, and resets the group's
   counter. Bare metal has no such limit. */
LOCAL void report_omitted_count(enum finding_kind kind, const char *group_name)
{
    size_t count;

    if (!PORT_HOSTED)
        return;
    output_begin();
    count = *get_finding_counter(kind);
    *get_finding_counter(kind) = 0;
    output_end();
    if (options.max_findings && count > options.max_findings)
        report_line("%u more %s not shown; max_findings=off shows all",
                    count - options.max_findings, group_name);
}

LOCAL void report_omitted_faults(void)
{
    report_omitted_count(KIND_HEAP_OVERFLOW, "errors");
    report_omitted_count(KIND_UNINIT, "uninit warnings");
}

INTERNAL void report_leak_summary(const struct leak_totals *totals)
{
    report_omitted_count(KIND_LEAK, "leaks");
    report_omitted_count(KIND_REACHABLE, "reachable sites");
    output_begin();
    if (report_hooks.format)
        report_hooks.format->print_leak_totals(totals);
    else
        text_print_leak_totals(totals);
    output_end();
}

/* Returns whether the program ends after `finding`, unless `finding` is suppressed. */
LOCAL int is_fatal_finding(const struct finding *finding)
{
    return (PORT_PAGED && finding->detection_point == DETECTED_ON_CRASH) ||
           (get_kind_level(finding->kind) == LEVEL_ERROR && options.on_error == ON_ERROR_ABORT);
}

/* Records the kind and primary stack of `finding`, and returns whether they were already recorded.
   One call can detect the corruption from many earlier faults, so the key of such a finding also
   has the block's allocation stack. */
LOCAL int test_and_set_reported(const struct finding *finding)
{
    int is_delayed = finding->block && finding->detection_point != DETECTED_IMMEDIATELY;
    struct dedup_key key;
    u8 *is_reported;

    key.tag = finding->kind;
    key.stacks[0] = finding_get_primary_stack(finding);
    key.stacks[1] = is_delayed ? finding->block->metadata->allocation_stack : 0;
    key.stacks[2] = 0;
    is_reported = dedup_table_get_value(&key);
    if (is_reported && *is_reported)
        return 1;
    if (is_reported)
        *is_reported = 1;
    return 0;
}

#if PORT_COMPACT
static int (*test_and_set_reported_hook)(const struct finding *finding);

INTERNAL void report_enable_deduplication(void)
{
    test_and_set_reported_hook = test_and_set_reported;
}
#define test_and_set_reported(finding) test_and_set_reported_hook(finding)
#endif

LOCAL enum disposition classify_finding(const struct finding *finding)
{
    if (PORT_FILES && report_hooks.is_suppressed && report_hooks.is_suppressed(finding))
        return DISPOSITION_SUPPRESSED;
    if (finding->kind > KIND_UNINIT)
        return DISPOSITION_NEW;
    /* Other tasks run during output. The task that reported the first error stops the program. */
    if (is_fatal_finding(finding))
        return PORT_PREEMPTIBLE && reporter.has_error ? DISPOSITION_DUPLICATE : DISPOSITION_NEW;
    return test_and_set_reported(finding) ? DISPOSITION_DUPLICATE : DISPOSITION_NEW;
}

/* Counts the new `finding`, and returns whether max_findings allows printing it. */
LOCAL int count_finding(const struct finding *finding)
{
    if (get_kind_level(finding->kind) == LEVEL_ERROR)
        reporter.has_error = 1;
    else if (PORT_HOSTED && get_kind_level(finding->kind) == LEVEL_WARNING)
        reporter.has_warning = 1;
    if (!PORT_HOSTED || !KIND_IS_SUPPRESSIBLE(finding->kind) || is_fatal_finding(finding))
        return 1;
    return ++*get_finding_counter(finding->kind) <= options.max_findings || !options.max_findings;
}

/* Classifies the finding at `argument`, prints it if it is new, and returns its disposition. */
LOCAL int process_finding(const void *argument)
{
    const struct finding *finding = argument;
    enum disposition disposition;
#if PORT_PREEMPTIBLE
    struct finding copy;
    struct block_metadata metadata;
    struct block block;

    /* Another task can free or reuse the block during output. */
    if (finding->block) {
        copy = *finding;
        copy.block = &block;
        block_take_snapshot(&block, &metadata, finding->block);
        finding = &copy;
    }
#endif

    output_begin();
    disposition = classify_finding(finding);
    if (disposition == DISPOSITION_NEW && count_finding(finding)) {
        finding_queue_stacks(finding);
        finding_queue_thread_stacks(finding);
        if (report_hooks.format)
            report_hooks.format->print_finding(finding);
        else
            text_print_finding(finding);
    }
    output_end();
    return (int)disposition;
}

/* Returns `options.exitcode`, or `default_status` if that is unset. Returns -1 instead of 0, since
   a forced status of 0 would hide the program's own failure, or that the program was stopped. */
LOCAL int get_forced_exit_status(int default_status)
{
    int status = options.exitcode == EXITCODE_UNSET ? default_status : (int)options.exitcode;

    return status ? status : -1;
}

INTERNAL DBG_NOINLINE int report_finding(const struct finding *finding)
{
    enum disposition disposition =
        (enum disposition)port_call_on_alternate_stack(process_finding, finding);

    if (disposition != DISPOSITION_NEW || get_kind_level(finding->kind) == LEVEL_NOTE)
        return disposition != DISPOSITION_SUPPRESSED;
    dbgmalloc_breakpoint();
    if (is_fatal_finding(finding)) {
        report_omitted_faults();
        if (!PORT_PAGED || finding->detection_point != DETECTED_ON_CRASH)
            port_stop(get_forced_exit_status(0));
    }
    return 1;
}

INTERNAL void report_stop_if_exitcode_is_set(void)
{
    if (get_forced_exit_status(0) != -1)
        port_stop(get_forced_exit_status(0));
}

INTERNAL int report_finish_run(void)
{
    int status = -1;

    report_omitted_faults();
    if (options.verbose)
        report_heap_statistics();
#if PORT_FILES
    if (report_hooks.write_profile)
        report_hooks.write_profile();
#endif
    output_begin();
    if (reporter.has_error || reporter.has_warning)
        status = get_forced_exit_status(reporter.has_error);
    output_end();
    return status;
}

INTERNAL void report_reset_after_fork(void)
{
    memset(&reporter, 0, sizeof reporter);
    dedup_table_clear();
    output_reset_after_fork();
    port_output_after_fork();
}
