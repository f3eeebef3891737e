/* Decides when realloc keeps a block in place. Moving the block exposes stale pointers, but makes a
   series of small steps take quadratic time. So only such a series stays in place. */
#include "allocator.h"

#include "../verify/verify.h"

/* A step is small if it changes the size by less than this fraction. */
#define SMALL_STEP_DIVISOR 8

/* From this size, a block that grows by small steps moves only once. */
#define MIN_PROMPTLY_RESIZABLE_SIZE ((size_t)64 << 10)

#define MAX_STEP_COUNT (STEP_COUNT_MASK / 2)
#define GET_STEP_COUNT(block) (((block)->metadata->free_stack & STEP_COUNT_MASK) / 2)

DBG_INLINE int is_small_step(size_t old_size, size_t size)
{
    return MAX_OF(old_size, size) - MIN_OF(old_size, size) < old_size / SMALL_STEP_DIVISOR;
}

INTERNAL DBG_NOINLINE int try_resize_in_place(struct thread *thread, const struct block *old_block,
                                              struct request *request, stack_id stack)
{
    struct block block = *old_block;
    int is_growing = request->size >= block.size;

    request->is_resizable = is_small_step(block.size, request->size) &&
                            (GET_STEP_COUNT(&block) == MAX_STEP_COUNT ||
                             (is_growing && request->size >= MIN_PROMPTLY_RESIZABLE_SIZE));
    if (!request->is_resizable ||
        (!is_growing && shadow_may_overlap_pool(block.slot, block.slot_size)) ||
        !heap_resize(&block, request->size))
        return 0;
    shadow_mark_resized(&thread->stats, old_block, &block, stack);
    return 1;
}

INTERNAL DBG_NOINLINE void count_moving_resize(const struct block *old_block, const void *pointer)
{
    struct block block;

    if (heap_find(pointer, &block) == LOOKUP_BLOCK && is_small_step(old_block->size, block.size))
        block.metadata->free_stack |=
            2 * MIN_OF(GET_STEP_COUNT(old_block) + 1U, MAX_STEP_COUNT) & STEP_COUNT_MASK;
}
