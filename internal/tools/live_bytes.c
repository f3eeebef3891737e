/* Converts block lifetime events to changes in live bytes, for the `limit` and `profile` options. */
#include "tools.h"
#include "../base/base.h"
#include "../verify/verify.h"

/* Returns whether `block` is part of a larger allocation. */
LOCAL int is_suballocated_block(const struct block *block)
{
    return block->metadata->family == FAMILY_POOL || block->metadata->family == FAMILY_ALLOCATE;
}

INTERNAL void live_bytes_count_event(const struct event *event, live_bytes_counter *counter)
{
    const struct block *block = event->block;

    DBG_ASSERT(BLOCK_LIFETIME_EVENTS & 1U << event->kind);
    if (is_suballocated_block(block))
        return;
    LOCK(LOCK_HOOKS);
    if (event->kind == EVENT_RESIZED)
        counter(event->source->metadata->allocation_stack, 0 - event->source->size);
    counter(block->metadata->allocation_stack,
            event->kind == EVENT_FREEING ? 0 - block->size : block->size);
    UNLOCK(LOCK_HOOKS);
}

INTERNAL void live_bytes_count_heap(live_bytes_counter *counter)
{
    struct block_cursor cursor = {NULL, 0};
    struct block block;

    while (shadow_find_next(&cursor, &block))
        if (block.metadata->state == BLOCK_LIVE && !is_suballocated_block(&block))
            counter(block.metadata->allocation_stack, block.size);
}
