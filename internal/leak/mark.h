/* The pointer scan of the leak check, for ports with PORT_LEAK_SCAN. Every function requires
   paused threads. */
#ifndef DBGMALLOC_MARK_H
#define DBGMALLOC_MARK_H

#include "leak.h"

#include "../../port/roots.h"
#include "../stack/stack.h"

/* mark.c: like metadata_allocate(), but lets interrupts run. */
#if PORT_PREEMPTIBLE
INTERNAL void *allocate_scan_memory(size_t size);
#else
#define allocate_scan_memory metadata_allocate
#endif

/* mark.c: the mark stack, a worklist in metadata memory. */

/* The bytes [start, end) of the block that `metadata` describes. */
struct scan_range {
    uptr start;
    uptr end;
    struct block_metadata *metadata;
};

/* It starts zeroed. */
struct mark_stack {
    struct mark_segment *top_segment; /* NULL if the stack is empty */
    struct mark_segment *free_segments;
};

/* Sets `*range` to all the user's bytes of `block`. */
DBG_INLINE void init_scan_range(struct scan_range *range, const struct block *block)
{
    range->start = (uptr)block->user_begin;
    range->end = (uptr)BLOCK_END(block);
    range->metadata = block->metadata;
}

/* Pushes a copy of `*range`. Returns 0 if out of memory. */
INTERNAL DBG_HOT int mark_stack_push(struct mark_stack *stack, const struct scan_range *range);

/* Moves the newest entry into `*range`. Returns 0 if `stack` is empty. */
INTERNAL DBG_HOT int mark_stack_pop(struct mark_stack *stack, struct scan_range *range);

/* Frees the memory of `stack`, which must be empty. */
INTERNAL void mark_stack_destroy(struct mark_stack *stack);

/* mark.c: the marker, which follows pointers from block to block. */

/* The values of `leak_mark` in a block's metadata. */
enum reachability {
    MARK_NONE,
    MARK_VISITED,      /* reachable, ignored, or already attributed to a direct leak */
    MARK_DIRECT_LEAK,  /* the root of a leaked graph */
    MARK_INDIRECT_LEAK /* reachable only from leaked blocks */
};

#define MARK_BIT(mark) (1U << (mark))

struct marker {
    /* Parameters of a pass, which the caller sets. */
    unsigned traversed_marks; /* the MARK_BITs of the blocks to mark and scan */
    enum reachability new_mark;
    int finds_misaligned_pointers;
#if PORT_STACKS
    int accepts_redzone_roots; /* a root that points into a redzone refers to the block */
#endif
    const struct id_range *counted_ids; /* the marked blocks to count, or NULL for none */
    struct leak_group *groups;          /* receives the counted blocks, by stack ID; may be NULL */

    /* Results, which the caller clears. */
    size_t byte_count;
    size_t block_count;
    int has_unvisited_target;     /* some pointer led to a block that was not MARK_VISITED */
    size_t unmarked_handle_count; /* the caller sets it, to mark handles too */
    int has_failed;               /* memory ran out, or a root could not be read */

    struct port_scan *scan;

    /* Private to mark.c. */
    struct mark_stack pending_ranges;
    const struct block_metadata *scanned_block; /* NULL while scanning the roots */
    uptr previous_end; /* the address after `previous_word`, the last word that was scanned */
    uptr previous_word;
};

/* Returns a new marker, or NULL if out of memory. */
INTERNAL struct marker *marker_create(void);
INTERNAL void marker_destroy(struct marker *marker);

/* Marks every block that is reachable from `range`. */
INTERNAL DBG_HOT void mark_from_range(struct marker *marker, const struct scan_range *range);

/* Marks every block that is reachable from the roots of the port's quick mode. */
INTERNAL void mark_from_quick_roots(struct marker *marker,
                                    const struct port_thread_roots *caller_roots);

#if PORT_STACKS
/* Marks every block that is reachable from the roots. Requires port_suspend_threads(). */
INTERNAL void mark_from_roots(struct marker *marker);
#endif

/* stack_roots.c */

/* Stores in the zeroed `*roots` the stack pointer and registers that the program had when it called
   the runtime, or exit() for TRIGGER_EXIT. For TRIGGER_SIGNAL, the runtime's frames are roots too,
   since they hold the interrupted registers or the result of a call in progress. The caller must have used PORT_SPILL_REGISTERS(), and
   must not return until the scan has ended. */
INTERNAL DBG_NOINLINE void find_caller_roots(struct port_thread_roots *roots,
                                             struct stack_cache *stack_cache,
                                             enum leak_trigger trigger);

#if PORT_STACKS
/* signal_check.c */

/* Marks as visited each unmarked live block that an earlier call found unmarked too. */
INTERNAL void mark_known_leaks(void);
#endif

/* classify.c. Both functions return the number of blocks that they report as leaked. */

/* Reports the live blocks in `range` that are unreachable. Blocks outside `range` count as roots.
   If the scan is impossible, prints a notice and reports no block, or on bare metal all. */
INTERNAL DBG_NOINLINE size_t leak_report_unreachable(const struct id_range *range,
                                                     struct stack_cache *stack_cache,
                                                     enum leak_trigger trigger);

/* Reports the live blocks in `range`, except ignored blocks and the blocks reachable from them. */
INTERNAL size_t leak_report_unfreed(const struct id_range *range);

#endif
