/* Validates ranges of bytes, and attributes an invalid range to the block that it was meant for. */
#include "range_check.h"

#include "../base/base.h"
#include "../report/report.h"
#include "../verify/verify.h"
#include "allocator.h"

/* An access to unallocated heap memory is attributed to a block only within this many bytes. */
#define MAX_ATTRIBUTION_DISTANCE 4096
#define ATTRIBUTION_STEP 8

DBG_INLINE enum lookup_result range_find_block(const void *address, struct block *block)
{
#if PORT_PAGED
    return LIKELY(!shadow_may_overlap_pool(address, 1)) ? heap_find(address, block)
                                                        : shadow_find(address, block);
#else
    struct thread *thread = runtime_enter();
    enum lookup_result result;

    if (!thread)
        return LOOKUP_FOREIGN;
    result = shadow_find(address, block);
    runtime_leave(thread);
    return result;
#endif
}

#if PORT_PAGED

INTERNAL DBG_HOT size_t range_get_heap_accessible_size(const void *start)
{
    struct block block;
    enum lookup_result result = range_find_block(start, &block);

    if (result == LOOKUP_BLOCK)
        return block_get_accessible_size(&block, start);
    return result == LOOKUP_FOREIGN ? RANGE_UNBOUNDED : 0;
}

#else

/* The two live blocks that were found last, such as the source and the destination of a copy. They
   are written inside the runtime, and read without the lock. An entry expires at the next free. */
static volatile struct {
    unsigned write_count;
    struct recent_block {
        uptr end;
        size_t size;
        size_t free_count;
    } entries[2];
} recent_blocks;

/* Returns the bytes from `start` to the end of the block of `entry`, or 0 if it is not in it. */
#define RECENT_ACCESSIBLE_SIZE(entry, start)                                                       \
    ((entry).end - (uptr)(start) <= (entry).size && (entry).free_count == stats_get_free_count()   \
         ? (entry).end - (uptr)(start)                                                             \
         : 0)

/* Returns whether the `size` bytes at `start` certainly lie outside the heap. */
DBG_INLINE ALWAYS_INLINE int is_outside_region(const void *start, size_t size)
{
#if PORT_REGION
    return port_region.size && (uptr)start - (uptr)port_region.base >= port_region.size &&
           (uptr)port_region.base - (uptr)start >= size;
#else
    (void)start;
    (void)size;
    return 0;
#endif
}

LOCAL DBG_NOINLINE size_t look_up_accessible_size(const void *start)
{
    struct thread *thread = runtime_enter();
    enum lookup_result result;
    struct block block;
    size_t size;

    if (!thread)
        return RANGE_UNBOUNDED;
    result = shadow_find(start, &block);
    size = result == LOOKUP_BLOCK     ? block_get_accessible_size(&block, start)
           : result == LOOKUP_FOREIGN ? RANGE_UNBOUNDED
                                      : 0;
    if (result == LOOKUP_BLOCK && size) {
        volatile struct recent_block *entry =
            &recent_blocks.entries[++recent_blocks.write_count % 2];

        entry->size = 0; /* for an interrupt handler that the lock does not mask */
        entry->end = (uptr)BLOCK_END(&block);
        entry->free_count = stats_get_free_count();
        entry->size = block.size;
    }
    runtime_leave(thread);
    return size;
}

/* A pool's blocks can lie anywhere, even inside a recent block. */
INTERNAL size_t range_get_heap_accessible_size(const void *start)
{
    if (!hooks.pools) {
        unsigned write_count = recent_blocks.write_count;
        size_t size;

        if (is_outside_region(start, 0))
            return RANGE_UNBOUNDED;
        size = RECENT_ACCESSIBLE_SIZE(recent_blocks.entries[0], start);
        if (!size)
            size = RECENT_ACCESSIBLE_SIZE(recent_blocks.entries[1], start);
        if (size && write_count == recent_blocks.write_count)
            return size;
    }
    return look_up_accessible_size(start);
}

#endif

#if PORT_PAGED

INTERNAL void range_disable_fast_checks(void)
{
    memset(hooks.overrules_fast_check, 1, sizeof hooks.overrules_fast_check);
}

#define MAY_BLOCKS_HOLD_POISON hooks.has_poisoned_blocks
#else
#define MAY_BLOCKS_HOLD_POISON 1 /* a task's stack may be a block */
#endif

#if PORT_PAGED || PORT_RAM_SHADOW

/* Returns `heap_size`, which is the result of range_get_heap_accessible_size(), or less if a
   variable or a poisoned range may end the `size` bytes at `start` sooner. */
DBG_INLINE size_t apply_variable_bounds(const void *start, size_t size, size_t heap_size)
{
    const struct variable_hooks *variables = ATOMIC_LOAD_ACQUIRE(hooks.variables);

    if (variables && (heap_size == RANGE_UNBOUNDED || MAY_BLOCKS_HOLD_POISON)) {
        size_t variable_size =
            variables->measure(start, PORT_RAM_SHADOW ? MIN_OF(size, heap_size) : size);

        return MIN_OF(heap_size, variable_size);
    }
    return heap_size;
}

LOCAL DBG_HOT size_t get_accessible_size_slow(const void *start)
{
    return apply_variable_bounds(start, RANGE_UNBOUNDED, range_get_heap_accessible_size(start));
}

/* Like range_check_slow(), for variables and poisoned ranges. */
LOCAL int check_variable_bounds(const struct call *call, const void *start, size_t size,
                                enum range_operation operation)
{
    return !hooks.variables || hooks.variables->check(call, start, size, operation);
}

#else
#define apply_variable_bounds(start, size, heap_size) (heap_size)
#define get_accessible_size_slow range_get_heap_accessible_size
#define check_variable_bounds(call, start, size, operation) 1
#endif

#if PORT_PAGED

/* Like heap_find_position(), but inconclusive where a pool or a variable may have other bounds. A
   call to their hooks would force every fast path to set up a stack frame. */
DBG_INLINE enum fast_check_result find_position_fast(const void *address, struct position *position)
{
    enum fast_check_result result = heap_find_position(address, position);

    /* No result is overruled unless FAST_CHECK_FOREIGN is, and that test needs no index. */
    if (UNLIKELY(hooks.overrules_fast_check[FAST_CHECK_FOREIGN]) &&
        hooks.overrules_fast_check[result])
        return FAST_CHECK_INCONCLUSIVE;
    return result;
}

/* Returns whether `size` bytes from `position` lie within its block. */
DBG_INLINE int fits_in_block(const struct position *position, size_t size)
{
    return (int)LIKELY(size <= position->size && position->offset <= position->size - size);
}

/* Implements range_is_valid_fast(), and sets `*position` if `start` is in a block. */
DBG_INLINE enum fast_check_result locate_range_fast(const void *start, size_t size,
                                                    struct position *position)
{
    enum fast_check_result result = find_position_fast(start, position);

    /* The heap maps multiples of PORT_MAP_GRANULARITY, so a foreign range can enter the heap only
       across such a boundary. */
    if (result == FAST_CHECK_FOREIGN)
        return LIKELY(size <= (~(uptr)start & (PORT_MAP_GRANULARITY - 1)))
                   ? result
                   : FAST_CHECK_INCONCLUSIVE;
    return result != FAST_CHECK_INCONCLUSIVE && fits_in_block(position, size)
               ? result
               : FAST_CHECK_INCONCLUSIVE;
}

DBG_INLINE enum fast_check_result range_is_valid_fast(const void *start, size_t size)
{
    struct position position;

    return locate_range_fast(start, size, &position);
}

DBG_INLINE int range_is_move_valid_fast(const void *destination, const void *source, size_t size)
{
    struct position position = {0, 0};
    enum fast_check_result result = locate_range_fast(destination, size, &position);

    if (UNLIKELY(result == FAST_CHECK_INCONCLUSIVE))
        return 0;
    position.offset += (uptr)source - (uptr)destination;
    return (result != FAST_CHECK_FOREIGN && fits_in_block(&position, size)) ||
           range_is_valid_fast(source, size);
}

#endif

DBG_INLINE size_t range_get_accessible_size(const void *start)
{
#if PORT_PAGED
    struct position position;
    enum fast_check_result result = find_position_fast(start, &position);

    if (result == FAST_CHECK_FOREIGN)
        return RANGE_UNBOUNDED;
    if (LIKELY(result != FAST_CHECK_INCONCLUSIVE))
        return position_get_accessible_size(&position);
#endif
    return get_accessible_size_slow(start);
}

/* Returns whether a range that starts in foreign memory extends into the heap. Without PORT_PAGED,
   call it inside the runtime. */
DBG_INLINE int extends_into_heap(const u8 *start, size_t size)
{
#if PORT_PAGED
    struct block block;

    return heap_find((const void *)((uptr)start + size - 1), &block) != LOOKUP_FOREIGN;
#else
    return heap_has_slot_within(start, size);
#endif
}

/* With PORT_PAGED this function never enters the runtime, where a signal handler could deadlock. */
INTERNAL DBG_HOT int range_is_valid(const void *start, size_t size)
{
    size_t accessible_size;

    if (LIKELY(range_is_valid_fast(start, size)) ||
        (PORT_RAM_SHADOW && range_is_initialised_fast(start, size)))
        return 1;
    accessible_size = range_get_heap_accessible_size(start);
    if (size > apply_variable_bounds(start, size, accessible_size))
        return 0;
#if PORT_PAGED
    return accessible_size != RANGE_UNBOUNDED || size <= 1 ||
           !extends_into_heap((const u8 *)start, size);
#else
    return accessible_size != RANGE_UNBOUNDED || size <= 1 || is_outside_region(start, size);
#endif
}

/* Finds the first block after `start`. Returns whether that block is live, and the range reaches
   its user bytes. */
LOCAL int find_underflowed_block(const u8 *start, size_t size, struct block *block)
{
    int is_found;

    LOCK(LOCK_HEAP);
    is_found = heap_find_next(start, block);
    UNLOCK(LOCK_HEAP);
    return is_found && block->metadata->state == BLOCK_LIVE &&
           (size_t)(block->user_begin - start) < size;
}

/* Finds the block nearest to `address`, which is in no slot. Returns 0 if none is close enough. */
LOCAL int find_block_near_address(const u8 *address, struct block *block)
{
    size_t distance;

    for (distance = ATTRIBUTION_STEP; distance <= MAX_ATTRIBUTION_DISTANCE;
         distance += ATTRIBUTION_STEP)
        if (heap_find((const void *)((uptr)address - distance), block) == LOOKUP_BLOCK ||
            heap_find((const void *)((uptr)address + distance), block) == LOOKUP_BLOCK)
            return 1;
    return 0;
}

/* Returns whether an invalid range that starts in the slot of `block` is more likely an underflow
   of `next_block`, which is live and has the following slot. */
LOCAL int is_underflow_of_next_block(const u8 *start, size_t size, const struct block *block,
                                     const struct block *next_block)
{
    size_t gap = (size_t)(next_block->user_begin - start);

    if (start <= block->user_begin)
        return 0;
    if (block->metadata->state == BLOCK_LIVE)
        return start > BLOCK_END(block) && (gap < size || gap < (size_t)(start - BLOCK_END(block)));
    return start >= BLOCK_END(block) || (gap < size && gap < (size_t)(start - block->user_begin));
}

/* Sets `*block` to the block that an invalid range was meant for, or returns 0. On entry, `result`
   and `*block` hold the look-up of `start`. */
LOCAL int attribute_range(const u8 *start, size_t size, enum lookup_result result,
                          struct block *block)
{
    struct block next_block;

    if (result != LOOKUP_BLOCK)
        return find_underflowed_block(start, size, block) || find_block_near_address(start, block);
    if (shadow_find(SLOT_END(block), &next_block) == LOOKUP_BLOCK &&
        next_block.slot == SLOT_END(block) && next_block.metadata->state == BLOCK_LIVE &&
        is_underflow_of_next_block(start, size, block, &next_block))
        *block = next_block;
    return 1;
}

/* Returns whether `address`, which is in the heap but in no block, is still poisoned from a block
   whose metadata is gone. */
LOCAL int holds_old_poison(const u8 *address)
{
    return shadow_range_is_poisoned((const u8 *)ROUND_DOWN((uptr)address, FILL_PERIOD),
                                    FILL_PERIOD);
}

/* Sets the block and the kind of `finding`, and narrows its range to the first invalid bytes. */
LOCAL void classify_range_finding(struct finding *finding, const struct block *block)
{
    finding->block = block;
    if (block->metadata->state != BLOCK_LIVE) {
        finding->kind = KIND_USE_AFTER_FREE;
    } else if (finding->address < block->user_begin) {
        finding->kind = KIND_HEAP_UNDERFLOW;
        finding->length = MIN_OF(finding->length, (size_t)(block->user_begin - finding->address));
    } else {
        size_t accessible_size = block_get_accessible_size(block, finding->address);

        finding->address += accessible_size;
        finding->length -= accessible_size;
    }
}

LOCAL const char *select_range_message(enum range_operation operation,
                                       const struct finding *finding)
{
    /* For each operation: the whole range is invalid; a part is invalid; no block is near. */
    static const char *const messages[][3] = {
        {"%l read %w %b", "%l read %w %b, by a load of %n bytes",
         "%l read at %a, in heap memory that holds no block"},
        {"%l written %w %b", "%l written %w %b, by a store of %n bytes",
         "%l written at %a, in heap memory that holds no block"},
        {"%f reads %l %w %b", "%f reads %l %w %b, of %n bytes in all",
         "%f reads %l at %a, in heap memory that holds no block"},
        {"%f writes %l %w %b", "%f writes %l %w %b, of %n bytes in all",
         "%f writes %l at %a, in heap memory that holds no block"},
        {"%f reads a string %w %b", "%f reads %w %b, whose string has no terminator",
         "%f reads a string at %a, in heap memory that holds no block"}};
    static const char *const stale_messages[] = {
        "%l read at %a, in a block that was freed long ago",
        "%l written at %a, in a block that was freed long ago",
        "%f reads %l at %a, in a block that was freed long ago",
        "%f writes %l at %a, in a block that was freed long ago",
        "%f reads a string at %a, in a block that was freed long ago"};

    if (PORT_PAGED && !finding->block && finding->kind == KIND_USE_AFTER_FREE)
        return stale_messages[operation];
    return messages[operation][!finding->block ? 2 : finding->length != finding->number];
}

/* Returns whether a range is exactly one live heap block, which may hold a pool. */
LOCAL int is_whole_heap_block(const u8 *start, size_t size)
{
    struct block block;

    return heap_find(start, &block) == LOOKUP_BLOCK && block.metadata->state == BLOCK_LIVE &&
           start == block.user_begin && size == block.size;
}

/* Implements range_check_slow() and range_check_string(). */
LOCAL int check_range_in_runtime(const struct call *call, const u8 *start, size_t size,
                                 enum range_operation operation)
{
    struct thread *thread = size ? runtime_enter() : NULL;
    enum lookup_result result;
    struct block block;
    int may_proceed;

    if (!thread)
        return 1;
    result = shadow_find(start, &block);
    may_proceed = result == LOOKUP_BLOCK
                      ? size <= block_get_accessible_size(&block, start)
                      : result == LOOKUP_FOREIGN && !extends_into_heap(start, size);
    if (PORT_HOSTED && !may_proceed && operation == OPERATION_CALL_READ)
        may_proceed = is_whole_heap_block(start, size); /* a snapshot of a pool */
    if (!may_proceed) {
        struct finding finding;
        int is_stale;

        init_finding(&finding, KIND_HEAP_OVERFLOW, NULL,
                     stack_depot_capture(&thread->stack_cache, call));
        finding.function = call->name;
        finding.address = start;
        finding.length = finding.number = size;
        is_stale = PORT_PAGED && result == LOOKUP_UNALLOCATED && holds_old_poison(start);
        if (!is_stale && attribute_range(start, size, result, &block))
            classify_range_finding(&finding, &block);
#if PORT_PAGED
        else if (is_stale || heap_was_used(start))
            finding.kind = KIND_USE_AFTER_FREE;
#endif
        finding.message = select_range_message(operation, &finding);
        may_proceed = !report_finding(&finding);
    }
    runtime_leave(thread);
    return may_proceed && check_variable_bounds(call, start, size, operation);
}

INTERNAL DBG_NOINLINE int range_check_slow(const struct call *call, const void *start, size_t size,
                                           enum range_access access)
{
    enum range_operation operation;

    if (call->name)
        operation = access == RANGE_READ ? OPERATION_CALL_READ : OPERATION_CALL_WRITE;
    else
        operation = access == RANGE_READ ? OPERATION_LOAD : OPERATION_STORE;
    return check_range_in_runtime(call, (const u8 *)start, size, operation);
}

INTERNAL int range_check_string(const struct call *call, const void *start, size_t size)
{
    return check_range_in_runtime(call, (const u8 *)start, size, OPERATION_STRING_READ);
}

DBG_INLINE int range_check(const struct call *call, const void *start, size_t size,
                           enum range_access access)
{
    return LIKELY(range_is_valid(start, size)) || range_check_slow(call, start, size, access);
}

LOCAL DBG_HOT void dispatch_range_event(enum event_kind kind, void *destination, const void *source,
                                        size_t size)
{
    struct block destination_range;
    struct block source_range;

    destination_range.user_begin = (u8 *)destination;
    source_range.user_begin = (u8 *)(uptr)source;
    hooks_dispatch(kind, &destination_range, &source_range, size, 0);
}

DBG_INLINE void range_notify_setting(void *start, size_t size)
{
    if (!PORT_PAGED && PORT_HOSTED && hooks_are_enabled(EVENT_RANGE_SETTING))
        dispatch_range_event(EVENT_RANGE_SETTING, start, NULL, size);
}

DBG_INLINE void range_notify_written(void *start, size_t size)
{
    if (hooks_are_enabled(EVENT_RANGE_WRITTEN))
        dispatch_range_event(EVENT_RANGE_WRITTEN, start, NULL, size);
}

DBG_INLINE void range_notify_copying(void *destination, const void *source, size_t size)
{
    if (hooks_are_enabled(EVENT_RANGE_COPYING))
        dispatch_range_event(EVENT_RANGE_COPYING, destination, source, size);
}
