/* The leak check. Except in leak_check.c, every function requires paused threads. */
#ifndef DBGMALLOC_LEAK_H
#define DBGMALLOC_LEAK_H

#include "../base/block.h"
#include "../report/finding.h"

enum leak_trigger {
    TRIGGER_REQUEST,
    TRIGGER_EXIT,
    TRIGGER_SIGNAL /* the program may be at any instruction; only new leaks are reported */
};

#if PORT_STACKS
/* signal_check.c: the task for the validation signal. Like heap_check_on_signal(), and also reports
   the blocks that have been lost since the previous signal. */
INTERNAL void leak_check_on_signal(void);

/* Makes a new child forget the leaks that the parent has reported. */
INTERNAL void reset_signal_leak_count(void);
#else
#define leak_check_on_signal heap_check_on_signal
#define reset_signal_leak_count() ((void)0)
#endif

/* leak_check.c */

struct thread;

/* Reports the leaks of this process, and returns the number of blocks reported. `thread` is the
   caller's state, and has paused the other threads. */
INTERNAL size_t leak_check_paused(struct thread *thread, enum leak_trigger trigger);

/* Reports leaks, unless options.leaks is LEAKS_OFF. Call it outside the runtime. */
INTERNAL void leak_check_at_exit(void);

#if PORT_THREADS
/* Excludes the inherited blocks from a new child's leak reports, since the parent reports them.
   Requires paused threads. */
INTERNAL void leak_check_after_fork(void);
#endif

/* leak_report.c */

/* The allocation IDs from `first` to `first + max_offset` inclusive. The range may wrap around. */
struct id_range {
    u32 first;
    u32 max_offset;
};

#define ID_RANGE_CONTAINS(range, allocation_id)                                                    \
    ((((allocation_id) - (range)->first) & ALLOCATION_ID_MASK) <= (range)->max_offset)

/* The blocks that have one allocation stack. It starts zeroed. */
struct leak_group {
    struct leak leak;
    struct block oldest_block;
#if PORT_PREEMPTIBLE
    struct block_metadata oldest_metadata;
#endif
};

INTERNAL void leak_group_add(struct leak_group *group, const struct block *block);

/* Moves the non-empty `groups` to the front, largest first, and returns their number. Queues for
   symbolization the stacks of as many groups as can still be reported as `kind`. With
   PORT_PREEMPTIBLE it leaves the order to leak_groups_report(). */
INTERNAL size_t leak_groups_rank(struct leak_group *groups, size_t group_count,
                                 enum finding_kind kind);

/* Reports each of `groups` as a finding of `kind`. Adds the groups that no suppression matches to
   `*total_bytes` and `*total_blocks`. */
INTERNAL void leak_groups_report(struct leak_group *groups, size_t group_count,
                                 enum finding_kind kind, size_t *total_bytes, size_t *total_blocks);

/* Reports as leaked each live block in `range` that is neither ignored nor marked, and returns the
   number of blocks reported. If out of memory, reports in order of stack ID instead of size. */
INTERNAL size_t leak_report_unmarked(const struct id_range *range);

#endif
