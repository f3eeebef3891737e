/* Tracks the bounds of all memory that has held blocks, from the first checked access on. */
#include "access.h"

#include "../allocator/allocator.h"
#include "../base/hooks.h"
#include "../verify/verify.h"

#if !PORT_PAGED

static struct {
    int is_initialised;
    uptr start;
    uptr end; /* 0 while the bounds are empty */
    struct hook hook;
} heap_bounds;

LOCAL void extend_heap_bounds(const struct block *block)
{
    if (heap_bounds.end == 0 || (uptr)block->slot < heap_bounds.start)
        heap_bounds.start = (uptr)block->slot;
    heap_bounds.end = MAX_OF(heap_bounds.end, (uptr)SLOT_END(block));
}

LOCAL int handle_heap_bounds_event(const struct event *event)
{
    extend_heap_bounds(event->block);
    return 0;
}

LOCAL void init_heap_bounds(void)
{
    struct block_cursor cursor = {NULL, 0};
    struct thread *thread = runtime_enter();
    struct block block;

    if (!thread)
        return;
    heap_bounds.hook.on_event = handle_heap_bounds_event;
    hooks_register(&heap_bounds.hook, EVENTS(RANGE_ACQUIRED));
    while (shadow_find_next(&cursor, &block)) {
        extend_heap_bounds(&block);
        runtime_yield();
    }
    heap_bounds.is_initialised = 1;
    runtime_leave(thread);
}

INTERNAL int heap_bounds_overlap(const u8 *start, size_t size)
{
    if (!heap_bounds.is_initialised)
        init_heap_bounds();
    return (uptr)start < heap_bounds.end && (uptr)start + size > heap_bounds.start;
}

#endif
