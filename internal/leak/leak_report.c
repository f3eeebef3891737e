/* Groups blocks by allocation stack, and reports the groups, largest first. */
#include "leak.h"

#include "../base/base.h"
#include "../report/report.h"
#include "../stack/stack.h"
#include "../verify/verify.h"

INTERNAL void leak_group_add(struct leak_group *group, const struct block *block)
{
    if (!group->oldest_block.metadata ||
        block->metadata->allocation_id < group->oldest_block.metadata->allocation_id)
        block_take_snapshot(&group->oldest_block, &group->oldest_metadata, block);
    group->leak.bytes += block->size;
    group->leak.blocks++;
}

/* Returns whether `group` has more bytes than `other`, or as many bytes and an older block. */
LOCAL int is_ranked_before(const struct leak_group *group, const struct leak_group *other)
{
    if (group->leak.bytes != other->leak.bytes)
        return group->leak.bytes > other->leak.bytes;
    return group->oldest_block.metadata->allocation_id <
           other->oldest_block.metadata->allocation_id;
}

LOCAL void report_leak_group(const struct leak_group *group, enum finding_kind kind,
                             size_t *total_bytes, size_t *total_blocks)
{
    struct finding finding;

    init_finding(&finding, kind, NULL, group->oldest_block.metadata->allocation_stack);
    finding.block = &group->oldest_block;
    finding.leak = &group->leak;
    if (report_finding(&finding)) {
        *total_bytes += group->leak.bytes;
        *total_blocks += group->leak.blocks;
    }
}

#if PORT_PREEMPTIBLE

/* A sort would hold the lock for long, so leak_groups_report() selects each group in turn. */
INTERNAL size_t leak_groups_rank(struct leak_group *groups, size_t group_count,
                                 enum finding_kind kind)
{
    (void)groups;
    (void)kind;
    return group_count;
}

INTERNAL void leak_groups_report(struct leak_group *groups, size_t group_count,
                                 enum finding_kind kind, size_t *total_bytes, size_t *total_blocks)
{
    for (;;) {
        struct leak_group *first = NULL;
        struct leak_group *group;

        for (group = groups; group != groups + group_count; group++) {
            if (group->leak.blocks && (!first || is_ranked_before(group, first)))
                first = group;
            runtime_count_step();
        }
        if (!first)
            return;
        report_leak_group(first, kind, total_bytes, total_blocks);
        first->leak.blocks = 0;
    }
}

#else

/* Uses Shell sort, since qsort() may allocate. */
LOCAL void sort_leak_groups(struct leak_group *groups, size_t group_count)
{
    size_t gap = group_count;

    while (gap > 1) {
        size_t next_index;

        gap = (gap / 2 - gap / 16 - 1) | 1;
        for (next_index = gap; next_index < group_count; next_index++) {
            struct leak_group group = groups[next_index];
            size_t index = next_index;

            for (; index >= gap && is_ranked_before(&group, &groups[index - gap]); index -= gap)
                groups[index] = groups[index - gap];
            groups[index] = group;
        }
    }
}

INTERNAL size_t leak_groups_rank(struct leak_group *groups, size_t group_count,
                                 enum finding_kind kind)
{
    size_t ranked_count = 0;
    size_t i;

    for (i = 0; i < group_count; i++)
        if (groups[i].leak.blocks)
            groups[ranked_count++] = groups[i];
    sort_leak_groups(groups, ranked_count);
    for (i = 0; PORT_STACKS && i < ranked_count && i < report_get_remaining_count(kind); i++)
        stack_queue_for_symbolizing(groups[i].oldest_block.metadata->allocation_stack);
    return ranked_count;
}

INTERNAL void leak_groups_report(struct leak_group *groups, size_t group_count,
                                 enum finding_kind kind, size_t *total_bytes, size_t *total_blocks)
{
    for (; group_count > 0; group_count--, groups++)
        report_leak_group(groups, kind, total_bytes, total_blocks);
}

#endif

/* Adds the unmarked blocks in `range` to `groups`, which covers `group_count` stack IDs from
   `first_stack` on. */
LOCAL void group_unmarked_blocks(struct leak_group *groups, stack_id first_stack,
                                 stack_id group_count, const struct id_range *range)
{
    struct block_cursor cursor;
    struct block block;

    memset(&cursor, 0, sizeof cursor);
    while (shadow_find_next(&cursor, &block)) {
        const struct block_metadata *metadata = block.metadata;
        stack_id index = metadata->allocation_stack - first_stack;

        if (metadata->state == BLOCK_LIVE && !metadata->is_ignored && !metadata->leak_mark &&
            index < group_count && ID_RANGE_CONTAINS(range, metadata->allocation_id))
            leak_group_add(&groups[index], &block);
        runtime_yield();
    }
}

/* Without memory for a table of all groups, makes one pass over the heap for each stack. */
INTERNAL size_t leak_report_unmarked(const struct id_range *range)
{
    stack_id stack_count = stack_depot_get_id_limit();
    struct leak_group *table = metadata_allocate_preemptibly(stack_count * sizeof *table);
    struct leak_group fallback_group;
    struct leak_group *groups = table ? table : &fallback_group;
    stack_id group_count = table ? stack_count : 1;
    struct leak_totals totals;
    stack_id first_stack;

    memset(&totals, 0, sizeof totals);
    for (first_stack = 0; first_stack < stack_count; first_stack += group_count) {
        runtime_suspend();
        memset(groups, 0, group_count * sizeof *groups);
        runtime_resume();
        group_unmarked_blocks(groups, first_stack, group_count, range);
        leak_groups_report(groups, leak_groups_rank(groups, group_count, KIND_LEAK), KIND_LEAK,
                           &totals.leaked_bytes, &totals.leaked_blocks);
    }
    if (table)
        metadata_free_preemptibly(table, stack_count * sizeof *table);
    if (totals.leaked_blocks)
        report_leak_summary(&totals);
    return totals.leaked_blocks;
}
