/*
 * Classifies live blocks as reachable, directly leaked or indirectly leaked, in four passes:
 *
 *   1. Mark the ignored blocks, and everything reachable from them, as visited.
 *   2. Mark everything reachable from the roots as visited.
 *   3. Mark each remaining block as a direct leak, and everything reachable from it as indirect.
 *   4. Attribute each indirect leak to the direct leak at the root of its graph.
 *
 * Passes 1 and 2 first run in the port's quick mode, which is enough if they reach every block.
 */
#include "mark.h"

#include "../../dbgmalloc.h"
#include "../base/base.h"
#include "../base/hooks.h"
#include "../base/options.h"
#include "../report/report.h"
#include "../verify/verify.h"

struct classifier {
    const struct id_range *range;
    enum leak_trigger trigger;
    size_t candidate_count; /* of live blocks that are in `range` and not ignored */
    size_t ignored_count;
    size_t out_of_range_count;
    size_t unmarked_count;
    struct marker *marker;
    struct mark_stack leak_roots;        /* the direct leaks that point to other leaked blocks */
    size_t group_count;                  /* of each of the next two arrays */
    struct leak_group *leaked_groups;    /* indexed by stack ID */
    struct leak_group *reachable_groups; /* NULL unless options.leaks is LEAKS_ALL */
    struct leak_totals totals;
};

#define IS_ON_SIGNAL(trigger) (PORT_STACKS && (trigger) == TRIGGER_SIGNAL)

LOCAL void for_each_live_block(struct classifier *classifier,
                               void (*visit)(struct classifier *, const struct block *))
{
    struct block_cursor cursor;
    struct block block;

    memset(&cursor, 0, sizeof cursor);
    while (shadow_find_next(&cursor, &block)) {
        if (block.metadata->state == BLOCK_LIVE)
            visit(classifier, &block);
        runtime_yield();
    }
}

LOCAL void count_live_block(struct classifier *classifier, const struct block *block)
{
    if (block->metadata->is_ignored)
        classifier->ignored_count++;
    else if (ID_RANGE_CONTAINS(classifier->range, block->metadata->allocation_id))
        classifier->candidate_count++;
    else
        classifier->out_of_range_count++;
}

#if PORT_PAGED
/* Validating a handle calls libc, which a signal may have interrupted. */
#define clear_handle_marks(trigger)                                                                \
    (hooks.handles && !IS_ON_SIGNAL(trigger) ? hooks.handles->clear_marks() : 0)

/* Adds the handles that pass 2 did not reach to their groups, and returns whether there are any. */
LOCAL int collect_leaked_handles(struct classifier *classifier)
{
    struct block_cursor cursor;
    struct block block;
    int has_leaks = 0;

    memset(&cursor, 0, sizeof cursor);
    while (classifier->marker->unmarked_handle_count &&
           hooks.handles->find_next_unmarked(&cursor, &block)) {
        leak_group_add(&classifier->leaked_groups[block.metadata->allocation_stack], &block);
        has_leaks = 1;
    }
    classifier->marker->unmarked_handle_count = 0;
    return has_leaks;
}
#else
#define clear_handle_marks(trigger) 0
#define collect_leaked_handles(classifier) 0
#endif

LOCAL DBG_NOINLINE void init_classifier(struct classifier *classifier, const struct id_range *range)
{
    struct dbgmalloc_statistics statistics;

    memset(classifier, 0, sizeof *classifier);
    classifier->range = range;
    stats_get_totals(&statistics);
    if (statistics.live_blocks)
        for_each_live_block(classifier, count_live_block);
}

/* Sets the parameters of `marker` for a new pass, and clears its counts. */
LOCAL void configure_marker(struct marker *marker, unsigned traversed_marks,
                            enum reachability new_mark, const struct id_range *counted_ids)
{
    marker->traversed_marks = traversed_marks;
    marker->new_mark = new_mark;
    marker->counted_ids = counted_ids;
    marker->groups = NULL;
    marker->byte_count = marker->block_count = 0;
}

/* Sets the mark of the unmarked `block` to `mark`, and runs `marker` from its contents. */
LOCAL void mark_from_block(struct marker *marker, const struct block *block, enum reachability mark)
{
    struct scan_range range;

    DBG_ASSERT(block->metadata->leak_mark == MARK_NONE);
    block->metadata->leak_mark = mark & 3U;
    init_scan_range(&range, block);
    mark_from_range(marker, &range);
}

LOCAL void mark_if_ignored(struct classifier *classifier, const struct block *block)
{
    if (block->metadata->is_ignored && block->metadata->leak_mark == MARK_NONE)
        mark_from_block(classifier->marker, block, MARK_VISITED);
}

/* Runs pass 1. */
LOCAL void mark_ignored_blocks(struct classifier *classifier)
{
    configure_marker(classifier->marker, MARK_BIT(MARK_NONE), MARK_VISITED, NULL);
    if (classifier->ignored_count)
        for_each_live_block(classifier, mark_if_ignored);
}

LOCAL void mark_if_out_of_range(struct classifier *classifier, const struct block *block)
{
    if (block->metadata->leak_mark == MARK_NONE &&
        !ID_RANGE_CONTAINS(classifier->range, block->metadata->allocation_id))
        mark_from_block(classifier->marker, block, MARK_VISITED);
}

LOCAL void clear_leak_mark(struct classifier *classifier, const struct block *block)
{
    (void)classifier;
    block->metadata->leak_mark = MARK_NONE;
}

/* Runs pass 1, and prepares the marker for pass 2. */
LOCAL void begin_marking(struct classifier *classifier)
{
    classifier->marker->unmarked_handle_count = clear_handle_marks(classifier->trigger);
    mark_ignored_blocks(classifier);
    configure_marker(classifier->marker, MARK_BIT(MARK_NONE), MARK_VISITED, classifier->range);
    classifier->marker->groups = classifier->reachable_groups;
}

LOCAL void count_unmarked_block(struct classifier *classifier, const struct block *block)
{
    classifier->unmarked_count += block->metadata->leak_mark == MARK_NONE;
}

/* Returns whether a candidate is unmarked. The marker does not count those that pass 1 marked. */
LOCAL int has_unmarked_blocks(struct classifier *classifier)
{
    if (!classifier->ignored_count)
        return classifier->marker->block_count < classifier->candidate_count;
    classifier->unmarked_count = 0;
    for_each_live_block(classifier, count_unmarked_block);
    return classifier->unmarked_count != 0;
}

#if PORT_STACKS

LOCAL void mark_out_of_range_blocks(struct classifier *classifier)
{
    if (classifier->out_of_range_count)
        for_each_live_block(classifier, mark_if_out_of_range);
}

/* Runs passes 1 and 2, and returns whether any block is unreachable. */
LOCAL int mark_reachable_blocks(struct classifier *classifier,
                                const struct port_thread_roots *caller_roots)
{
    struct marker *marker = classifier->marker;

    marker->accepts_redzone_roots = IS_ON_SIGNAL(classifier->trigger);
    port_scan_set_asynchronous(marker->scan, IS_ON_SIGNAL(classifier->trigger));
    begin_marking(classifier);
    mark_from_quick_roots(marker, caller_roots);
    mark_out_of_range_blocks(classifier);
    if (!has_unmarked_blocks(classifier) && !marker->unmarked_handle_count)
        return 0;
    port_scan_end_quick_mode(marker->scan);
    for_each_live_block(classifier, clear_leak_mark);
    if (classifier->reachable_groups)
        memset(classifier->reachable_groups, 0,
               classifier->group_count * sizeof *classifier->reachable_groups);
    /* If addresses fit in 32 bits, too many misaligned numbers would look like pointers. */
    marker->finds_misaligned_pointers = (uptr)marker >> 16 >> 16 != 0;
    if (!port_suspend_threads(marker->scan, caller_roots, classifier->trigger == TRIGGER_EXIT)) {
        marker->has_failed = 1;
        return 1;
    }
    begin_marking(classifier);
    mark_from_roots(marker);
    mark_out_of_range_blocks(classifier);
    port_resume_threads(marker->scan);
    marker->has_failed |= port_scan_is_incomplete(marker->scan);
    if (IS_ON_SIGNAL(classifier->trigger) && !marker->has_failed && has_unmarked_blocks(classifier))
        mark_known_leaks();
    return collect_leaked_handles(classifier) | has_unmarked_blocks(classifier);
}

#else

/* An interrupt handler can move a pointer to memory that has already been scanned. So a block is
   unreachable only if this many scans miss it. */
#define MAX_SCAN_COUNT 3

LOCAL void rescan_if_visited(struct classifier *classifier, const struct block *block)
{
    struct scan_range range;

    init_scan_range(&range, block);
    if (block->metadata->leak_mark == MARK_VISITED)
        mark_from_range(classifier->marker, &range);
}

/* Runs passes 1 and 2, and returns whether any block is unreachable. */
LOCAL int mark_reachable_blocks(struct classifier *classifier,
                                const struct port_thread_roots *caller_roots)
{
    int scan_count;

    begin_marking(classifier);
    for (scan_count = 0; scan_count < MAX_SCAN_COUNT; scan_count++) {
        mark_from_quick_roots(classifier->marker, caller_roots);
        if (scan_count)
            for_each_live_block(classifier, rescan_if_visited);
        for_each_live_block(classifier, mark_if_out_of_range);
        if (!has_unmarked_blocks(classifier))
            return 0;
    }
    return 1;
}

#endif

LOCAL void mark_if_leaked(struct classifier *classifier, const struct block *block)
{
    struct marker *marker = classifier->marker;
    struct scan_range leak_root;

    if (block->metadata->leak_mark != MARK_NONE ||
        (!PORT_STACKS && !ID_RANGE_CONTAINS(classifier->range, block->metadata->allocation_id)))
        return;
    marker->has_unvisited_target = 0;
    mark_from_block(marker, block, MARK_DIRECT_LEAK);
    init_scan_range(&leak_root, block);
    if (marker->has_unvisited_target)
        marker->has_failed |= !mark_stack_push(&classifier->leak_roots, &leak_root);
}

/* Adds the leaked blocks that are reachable from `leak_root`, other direct leaks included, to the
   group of `leak_root`, and marks them as visited. */
LOCAL void attribute_indirect_leaks(struct classifier *classifier,
                                    const struct scan_range *leak_root)
{
    static const struct id_range all_ids = {0, ALLOCATION_ID_MASK};
    struct leak *leak = &classifier->leaked_groups[leak_root->metadata->allocation_stack].leak;
    struct marker *marker = classifier->marker;

    configure_marker(marker, MARK_BIT(MARK_DIRECT_LEAK) | MARK_BIT(MARK_INDIRECT_LEAK),
                     MARK_VISITED, &all_ids);
    leak_root->metadata->leak_mark = MARK_VISITED; /* so that a cycle does not count the root */
    mark_from_range(marker, leak_root);
    leak_root->metadata->leak_mark = MARK_DIRECT_LEAK;
    leak->bytes += marker->byte_count;
    leak->blocks += marker->block_count;
    leak->indirect_bytes += marker->byte_count;
    leak->indirect_blocks += marker->block_count;
}

/* Runs passes 3 and 4. No direct leak can reach a direct leak that pass 3 finds later, since the
   later block would already have been marked. Pass 4 therefore runs in reverse order, and a block
   that is still MARK_DIRECT_LEAK when it is popped is the root of its graph. */
LOCAL void mark_leaked_blocks(struct classifier *classifier)
{
    struct scan_range leak_root;

    configure_marker(classifier->marker, MARK_BIT(MARK_NONE), MARK_INDIRECT_LEAK, NULL);
    for_each_live_block(classifier, mark_if_leaked);
    while (mark_stack_pop(&classifier->leak_roots, &leak_root))
        if (leak_root.metadata->leak_mark == MARK_DIRECT_LEAK)
            attribute_indirect_leaks(classifier, &leak_root);
    mark_stack_destroy(&classifier->leak_roots);
}

/* Adds `block` to its group if it is a direct leak, and clears its mark. */
LOCAL void collect_direct_leak(struct classifier *classifier, const struct block *block)
{
    if (block->metadata->leak_mark == MARK_DIRECT_LEAK)
        leak_group_add(&classifier->leaked_groups[block->metadata->allocation_stack], block);
    block->metadata->leak_mark = MARK_NONE;
}

/* Fills in the groups and totals of `classifier`. Returns 0 on failure. Leaves no block marked. */
LOCAL DBG_NOINLINE int classify_blocks(struct classifier *classifier,
                                       const struct port_thread_roots *caller_roots)
{
    struct marker *marker = marker_create();
    int has_leaks;
    int has_failed;

    if (!marker)
        return 0;
    classifier->marker = marker;
    has_leaks = mark_reachable_blocks(classifier, caller_roots);
    classifier->totals.reachable_bytes = marker->byte_count;
    classifier->totals.reachable_blocks = marker->block_count;
    if (has_leaks && !marker->has_failed)
        mark_leaked_blocks(classifier);
    for_each_live_block(classifier, collect_direct_leak);
    has_failed = has_leaks && marker->has_failed;
    marker_destroy(marker);
    return !has_failed;
}

#if PORT_STACKS

/* The arguments and the result of classify_blocks(). */
struct classify_request {
    struct classifier *classifier;
    const struct port_thread_roots *caller_roots;
    int is_classified;
};

LOCAL void run_classify_request(void *argument)
{
    struct classify_request *request = argument;

    request->is_classified = classify_blocks(request->classifier, request->caller_roots);
}

/* Like classify_blocks(), which needs more stack than a signal handler may have. */
LOCAL int classify_on_private_stack(struct classifier *classifier,
                                    const struct port_thread_roots *caller_roots)
{
    struct classify_request request;

    request.classifier = classifier;
    request.caller_roots = caller_roots;
    call_on_private_stack(run_classify_request, &request);
    return request.is_classified;
}

#else
#define classify_on_private_stack classify_blocks
#endif

/* Prints nothing if no block has leaked, unless the options request the reachable blocks. */
LOCAL void report_classified_blocks(struct classifier *classifier)
{
    struct leak_totals *totals = &classifier->totals;
    size_t leaked_group_count =
        leak_groups_rank(classifier->leaked_groups, classifier->group_count, KIND_LEAK);
    size_t reachable_group_count = 0;

    if (classifier->reachable_groups) {
        reachable_group_count =
            leak_groups_rank(classifier->reachable_groups, classifier->group_count, KIND_REACHABLE);
        totals->reachable_bytes = totals->reachable_blocks = 0; /* recounted after suppression */
    }
    leak_groups_report(classifier->leaked_groups, leaked_group_count, KIND_LEAK,
                       &totals->leaked_bytes, &totals->leaked_blocks);
    leak_groups_report(classifier->reachable_groups, reachable_group_count, KIND_REACHABLE,
                       &totals->reachable_bytes, &totals->reachable_blocks);
    if (totals->leaked_blocks ||
        (totals->reachable_blocks && (reachable_group_count || options.verbose)))
        report_leak_summary(totals);
}

/* Implements leak_report_unreachable() in a separate frame, which is never a root. */
LOCAL DBG_NOINLINE size_t classify_and_report(const struct id_range *range,
                                              const struct port_thread_roots *caller_roots,
                                              enum leak_trigger trigger)
{
    int lists_reachable = options.leaks == LEAKS_ALL && !IS_ON_SIGNAL(trigger);
    struct classifier classifier;
    struct leak_group *groups;
    size_t table_size;

    init_classifier(&classifier, range);
    if (!classifier.candidate_count && !clear_handle_marks(trigger))
        return 0;
    classifier.trigger = trigger;
    classifier.group_count = stack_depot_get_id_limit();
    table_size = (lists_reachable ? 2U : 1U) * classifier.group_count * sizeof *groups;
    groups = allocate_scan_memory(table_size);
    if (groups) {
        int is_classified;

        classifier.leaked_groups = groups;
        classifier.reachable_groups = lists_reachable ? groups + classifier.group_count : NULL;
        is_classified = classify_on_private_stack(&classifier, caller_roots);
        if (is_classified)
            report_classified_blocks(&classifier);
        metadata_free_preemptibly(groups, table_size);
        if (is_classified)
            return classifier.totals.leaked_blocks;
    }
#if PORT_STACKS
    report_line("cannot scan for pointers (/proc, memory, file descriptors or a thread's registers "
                "unavailable); leaks not checked");
    return 0;
#else
    report_line("no memory to scan for pointers; listing all unfreed blocks");
    return leak_report_unmarked(range);
#endif
}

INTERNAL DBG_NOINLINE size_t leak_report_unreachable(const struct id_range *range,
                                                     struct stack_cache *stack_cache,
                                                     enum leak_trigger trigger)
{
    struct port_thread_roots caller_roots;

    if (!port_has_roots())
        return leak_report_unfreed(range);
    PORT_SPILL_REGISTERS();
    memset(&caller_roots, 0, sizeof caller_roots);
    find_caller_roots(&caller_roots, stack_cache, trigger);
#if PORT_STACKS
    if (hooks.before_leak_scan && !IS_ON_SIGNAL(trigger))
        hooks.before_leak_scan(caller_roots.sp);
#endif
    return classify_and_report(range, &caller_roots, trigger);
}

INTERNAL size_t leak_report_unfreed(const struct id_range *range)
{
    struct classifier classifier;
    size_t leaked_count;

    init_classifier(&classifier, range);
    if (!classifier.candidate_count)
        return 0;
    classifier.marker = classifier.ignored_count ? marker_create() : NULL;
    if (!classifier.marker)
        return leak_report_unmarked(range);
    port_scan_end_quick_mode(classifier.marker->scan);
    mark_ignored_blocks(&classifier);
    marker_destroy(classifier.marker);
    leaked_count = leak_report_unmarked(range);
    for_each_live_block(&classifier, clear_leak_mark);
    return leaked_count;
}
