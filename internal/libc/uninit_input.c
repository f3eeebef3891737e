/*
 * Tracks input that holds the fill pattern, such as the program's own executable or the output of
 * an earlier run. Such bytes are initialised, but their value does not show it.
 *
 * A block that receives the pattern as input is tainted, and realloc and the checked copies
 * propagate the taint. Foreign memory has one taint for all of it. Any other copy is recognised by
 * a fingerprint of the bytes beside the run.
 */
#include "uninit_scan.h"

#include "../allocator/allocator.h"

#define FINGERPRINT_CONTEXT_SIZE 8
#define FINGERPRINT_BIT_COUNT (PORT_LARGE_TABLES ? 32768U : 512U)
#define FILE_MAGIC_SIZE 4

/* The key of `node` is the address of a block's metadata, so a later block reuses the node. */
struct tainted_block {
    struct address_node node;
    u32 allocation_id;
};

/* LOCK_HOOKS guards `tainted_blocks` and `fingerprints`. */
static struct {
    int is_tracking; /* some input has held the pattern */
    int has_read_executable;
    int is_foreign_memory_tainted;
    struct address_node *tainted_blocks;
    u8 fingerprints[FINGERPRINT_BIT_COUNT / CHAR_BIT];
    struct hook hook;
} input_tracker;

/* Taint */

/* Returns the node for `metadata`, or NULL. Requires LOCK_HOOKS. */
LOCAL struct tainted_block *find_taint_node(const struct block_metadata *metadata)
{
    struct address_node *node = address_tree_find_floor(&input_tracker.tainted_blocks, metadata);

    return node && node->start == (const u8 *)metadata ? (struct tainted_block *)(void *)node
                                                       : NULL;
}

/* Returns whether the block that had `metadata` and `allocation_id` is tainted. Call it inside the
   runtime. */
LOCAL int is_block_tainted(const struct block_metadata *metadata, u32 allocation_id)
{
    const struct tainted_block *taint;
    int is_tainted;

    LOCK(LOCK_HOOKS);
    taint = find_taint_node(metadata);
    is_tainted = taint && taint->allocation_id == allocation_id;
    UNLOCK(LOCK_HOOKS);
    return is_tainted;
}

/* Taints the block that has `metadata`, or foreign memory if `metadata` is NULL. Call it inside the
   runtime. */
LOCAL void add_taint(struct block_metadata *metadata)
{
    struct tainted_block *taint;

    if (!metadata) {
        ATOMIC_STORE_RELEASE(input_tracker.is_foreign_memory_tainted, 1);
        return;
    }
    LOCK(LOCK_HOOKS);
    taint = find_taint_node(metadata);
    if (!taint && (taint = metadata_allocate(sizeof *taint)) != NULL) {
        taint->node.start = (u8 *)metadata;
        address_tree_insert(&input_tracker.tainted_blocks, &taint->node);
    }
    if (taint)
        taint->allocation_id = metadata->allocation_id;
    UNLOCK(LOCK_HOOKS);
}

/* Returns the metadata of the block at `address`, or NULL. Call it inside the runtime. */
LOCAL struct block_metadata *find_block_metadata(const u8 *address)
{
    struct block block;

    return shadow_find(address, &block) == LOOKUP_BLOCK ? block.metadata : NULL;
}

/* Propagates the taint of a checked copy of `size` bytes between any two addresses. */
LOCAL void propagate_copy_taint(const u8 *destination, const u8 *source, size_t size)
{
    const struct block_metadata *metadata;
    struct thread *thread;

    if (!uninit_range_holds_pattern(source, size) || !(thread = runtime_enter()))
        return;
    metadata = find_block_metadata(source);
    if (metadata ? is_block_tainted(metadata, metadata->allocation_id)
                 : ATOMIC_LOAD_ACQUIRE(input_tracker.is_foreign_memory_tainted))
        add_taint(find_block_metadata(destination));
    runtime_leave(thread);
}

LOCAL int handle_input_tracker_event(const struct event *event)
{
    const struct block *block = event->block;
    const struct block *source = event->source;

    if (event->kind == EVENT_RANGE_COPYING)
        propagate_copy_taint(block->user_begin, source->user_begin, event->size);
    else if (event->kind != EVENT_RANGE_WRITTEN &&
             is_block_tainted((event->kind == EVENT_RESIZED ? block : source)->metadata,
                              source->metadata->allocation_id))
        add_taint(block->metadata);
    return 0;
}

/* The checked copies dispatch EVENT_RANGE_COPYING only if EVENT_RANGE_WRITTEN has a subscriber. */
LOCAL void start_input_tracker(struct thread *thread)
{
    pause_other_threads(thread);
    input_tracker.hook.on_event = handle_input_tracker_event;
    hooks_register(&input_tracker.hook, EVENTS(COPIED) | EVENTS(RESIZED) | EVENTS(RANGE_COPYING) |
                                            EVENTS(RANGE_WRITTEN));
    ATOMIC_STORE_RELEASE(input_tracker.is_tracking, 1);
    resume_other_threads();
}

/* Fingerprints */

/* Returns whether the fingerprint of `size` bytes at `start` was recorded, and records it if
   `should_record` is set. An empty range has no fingerprint. Requires LOCK_HOOKS. */
LOCAL int test_fingerprint(const u8 *start, ptrdiff_t size, int should_record)
{
    u32 hash = 1;
    u8 *bits;
    unsigned mask;

    if (size == 0)
        return 0;
    while (size-- > 0)
        hash = (hash + *start++) * 0x9e3779b1U;
    hash = (hash >> 16) % FINGERPRINT_BIT_COUNT;
    bits = &input_tracker.fingerprints[hash / CHAR_BIT];
    mask = 1U << hash % CHAR_BIT;
    if (should_record)
        *bits |= (u8)mask;
    return (*bits & mask) != 0;
}

/* Applies test_fingerprint() to each side of `run`, since the edge of a buffer can cut off either.
   Returns whether one of them was recorded. Call it inside the runtime. */
LOCAL int test_run_context(const struct scan_window *window, const struct pattern_run *run,
                           int should_record)
{
    const u8 *end = run->start + run->size;
    ptrdiff_t left_size = MIN_OF(run->start - window->start, FINGERPRINT_CONTEXT_SIZE);
    int is_recorded;

    LOCK(LOCK_HOOKS);
    is_recorded = test_fingerprint(run->start - left_size, left_size, should_record);
    is_recorded |=
        test_fingerprint(end, MIN_OF(window->end - end, FINGERPRINT_CONTEXT_SIZE), should_record);
    UNLOCK(LOCK_HOOKS);
    return is_recorded;
}

/* The magic numbers are those of ELF, 64-bit Mach-O and AmigaOS hunk files. */
INTERNAL DBG_HOT void input_record_file_type(const u8 *start, size_t size)
{
    static const u8 magic_numbers[][FILE_MAGIC_SIZE] = {
        {0x7f, 'E', 'L', 'F'}, {0xcf, 0xfa, 0xed, 0xfe}, {0x00, 0x00, 0x03, 0xf3}};
    size_t i;

    for (i = 0; size >= FILE_MAGIC_SIZE && i < COUNT_OF(magic_numbers); i++)
        if (*start == *magic_numbers[i] && memcmp(start, magic_numbers[i], FILE_MAGIC_SIZE) == 0)
            ATOMIC_STORE_RELEASE(input_tracker.has_read_executable, 1);
}

INTERNAL void input_record_run(const struct scan_window *window, const struct pattern_run *run)
{
    struct thread *thread = runtime_enter();

    if (!thread)
        return;
    if (!ATOMIC_LOAD_ACQUIRE(input_tracker.is_tracking))
        start_input_tracker(thread);
    add_taint(window->block.metadata);
    test_run_context(window, run, 1);
    runtime_leave(thread);
}

/* A program that reads its earlier output and then repeats its fault outputs an unrotated run with
   a recorded fingerprint. A fingerprint therefore explains such a run only if an executable can be
   its origin, or if the uninit=reads bitmap confirms that the run was written. */
INTERNAL int input_explains_run(const struct scan_window *window, const struct pattern_run *run,
                                int is_output)
{
    const struct block_metadata *metadata = window->block.metadata;
    struct thread *thread;
    int is_input;

    if (!ATOMIC_LOAD_ACQUIRE(input_tracker.is_tracking) || !(thread = runtime_enter()))
        return 0;
    is_input =
        is_block_tainted(metadata, metadata->allocation_id) ||
        ((!is_output || run->is_rotated || ATOMIC_LOAD_ACQUIRE(input_tracker.has_read_executable) ||
          range_is_initialised_fast(run->start, run->size)) &&
         test_run_context(window, run, 0));
    runtime_leave(thread);
    return is_input;
}
