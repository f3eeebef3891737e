/*
 * The bodies of malloc, free and realloc. allocate_block() and free_block() are each compiled
 * twice: inline for small blocks, whose layout is then a compile-time constant, and out of line for
 * all other blocks.
 */
#include "allocator.h"
#include "../../port/optional.h"
#include "../base/options.h"
#include "../report/report.h"

#if PORT_PAGED
#include <stdlib.h>
#endif

INTERNAL void *fail_allocation(void)
{
    port_set_errno(PORT_NO_MEMORY);
    return NULL;
}

DBG_INLINE void init_request(struct request *request, size_t size)
{
    request->size = size;
    request->alignment = PORT_ALIGNMENT;
    request->family = FAMILY_MALLOC;
    request->is_zeroed = 0;
#if PORT_PAGED
    request->is_resizable = 0;
#endif
#if PORT_HOSTED
    request->attributes = 0;
#endif
}

/* Hand-over rules */

#if PORT_PAGED
INTERNAL void *allocate_system_block(size_t alignment, size_t size)
{
    void *pointer;

    if (alignment <= PORT_ALIGNMENT)
        return port_system_realloc(NULL, MAX_OF(size, 1));
    return posix_memalign(&pointer, alignment, size) == 0 ? pointer : fail_allocation();
}

/* Returns whether a rule sends the allocations of `stack` to libc. Such a rule enables
   EVENT_REQUESTED, so the fast path has one test for both. */
#define IS_HANDED_OVER(stack)                                                                      \
    (hooks_are_enabled(EVENT_REQUESTED) && suppressions_match_hand_over(stack))

/* Leaves the runtime, and returns a block of libc's for `request`, or NULL with errno set. */
LOCAL DBG_NOINLINE void *allocate_handed_over(struct thread *thread, const struct request *request)
{
    void *pointer;

    runtime_leave(thread);
    pointer = allocate_system_block(request->alignment, request->size);
    return pointer && request->is_zeroed ? memset(pointer, 0, request->size) : pointer;
}

/* Leaves the runtime, and moves the `old_size` bytes at `pointer` to `size` bytes from libc. */
LOCAL DBG_NOINLINE void *reallocate_handed_over(struct thread *thread, const struct call *call,
                                                void *pointer, size_t old_size, size_t size)
{
    struct request request;
    void *new_pointer;

    init_request(&request, size);
    new_pointer = allocate_handed_over(thread, &request);
    if (new_pointer) {
        memcpy(new_pointer, pointer, MIN_OF(old_size, size));
        deallocate_default(call, pointer);
    }
    return new_pointer;
}
#endif

/* malloc */

#if PORT_PAGED
LOCAL DBG_NOINLINE void report_guard_page_limit(void)
{
    static int is_reported;
    int was_reported;

    LOCK(LOCK_HOOKS);
    was_reported = is_reported;
    is_reported = 1;
    UNLOCK(LOCK_HOOKS);
    if (!was_reported)
        report_line("guard page limit reached (vm.max_map_count); using redzones only");
}

/* Allocates a slot for `request`, next to a guard page if options.guard is set and the system
   allows. Verifies the previous block of a reused slot. Never returns ALLOC_RESULT_UNVERIFIED. */
DBG_INLINE enum alloc_result allocate_slot(struct thread *thread, const struct request *request,
                                           int is_small, struct block *block, stack_id stack)
{
    int needs_guard_page = !is_small && UNLIKELY(options.guard != GUARD_OFF);
    enum alloc_result result;

    if (needs_guard_page) {
        struct block guarded;

        result = heap_allocate_guarded(request, &guarded);
        if (result != ALLOC_RESULT_FAILED) {
            *block = guarded;
            return result;
        }
    }
    result = heap_allocate(&thread->heap_cache, request, is_small, block);
    if (needs_guard_page && result != ALLOC_RESULT_FAILED)
        report_guard_page_limit();
    if (result != ALLOC_RESULT_UNVERIFIED)
        return result;
    verify_reused_slot(block, stack);
    heap_init_metadata(block, request);
    return ALLOC_RESULT_DIRTY;
}
#else
#define allocate_slot(thread, request, is_small, block, stack)                                     \
    heap_allocate(&(thread)->heap_cache, request, is_small, block)
#endif

/* Returns a new live block for `request`, or NULL if the heap has no slot. For realloc, `source` is
   the block to copy the contents from; otherwise it is NULL. */
DBG_INLINE void *allocate_block(struct thread *thread, const struct request *request, int is_small,
                                const struct block *source, stack_id stack)
{
    struct block block;
    enum alloc_result result = allocate_slot(thread, request, is_small, &block, stack);
    size_t initialised_size = 0;

    if (UNLIKELY(result == ALLOC_RESULT_FAILED))
        return NULL;
    if (source) {
        initialised_size = MIN_OF(source->size, block.size);
        runtime_suspend();
        memcpy(block.user_begin, source->user_begin, initialised_size);
        runtime_resume();
        block.metadata->is_ignored = source->metadata->is_ignored;
    } else if (request->is_zeroed) {
        initialised_size = block.size;
        runtime_suspend();
        if (result != ALLOC_RESULT_ZEROED)
            memset(block.user_begin, 0, initialised_size);
        runtime_resume();
    }
    shadow_mark_allocated(&thread->stats, &block, request->family, initialised_size, stack);
    if (source)
        hooks_dispatch(EVENT_COPIED, &block, source, initialised_size, stack);
    return block.user_begin;
}

LOCAL DBG_HOT void *allocate_general_block(struct thread *thread, const struct request *request,
                                           const struct block *source, stack_id stack)
{
    return allocate_block(thread, request, 0, source, stack);
}

LOCAL void drain_thread_caches(struct thread *thread)
{
    quarantine_drain(&thread->quarantine_cache, &thread->heap_cache, 0);
}

/* Retries a failed allocate_block() after emptying the quarantine and every thread's cache. */
LOCAL DBG_NOINLINE void *allocate_after_drain(struct thread *thread, const struct request *request,
                                              const struct block *source, stack_id stack)
{
    void *pointer = NULL;

    pause_other_threads(thread);
    if (request->size <= DBG_SIZE_MAX / 2) {
        for_each_thread(drain_thread_caches);
        pointer = allocate_general_block(thread, request, source, stack);
#ifdef PORT_LOW_MEMORY_HANDLERS
        if (!pointer) {
            port_lock(LOCK_WORLD);
            runtime_leave(thread); /* so that the handlers can free */
            port_run_low_memory_handlers(request->size + request->alignment + 2 * options.redzone,
                                         request->attributes);
            (void)runtime_enter();
            port_unlock(LOCK_WORLD);
            drain_thread_caches(thread);
            pointer = allocate_general_block(thread, request, source, stack);
        }
#endif
    }
    if (!pointer)
        (void)hooks_dispatch(EVENT_FAILED, NULL, NULL, request->size, stack);
    resume_other_threads();
    return pointer;
}

/* Like allocate_block(), and returns NULL only if the process is out of memory. */
DBG_INLINE void *allocate_or_drain(struct thread *thread, const struct request *request,
                                   const struct block *source, stack_id stack)
{
    struct request copy;
    void *pointer;

#if PORT_PAGED
    if (LIKELY(heap_is_small_request(request)))
        pointer = allocate_block(thread, request, 1, source, stack);
    else
#endif
        pointer = allocate_general_block(thread, WITHOUT_ESCAPE(request, &copy), source, stack);
    if (UNLIKELY(!pointer))
        pointer = allocate_after_drain(thread, WITHOUT_ESCAPE(request, &copy), source, stack);
    return pointer;
}

DBG_INLINE void *allocate_inline(const struct call *call, const struct request *request)
{
    struct thread *thread = runtime_enter();
    struct request copy;
    void *pointer = NULL;
    stack_id stack;

    if (UNLIKELY(!thread))
        return reentrant_allocate(WITHOUT_ESCAPE(request, &copy));
    stack = stack_depot_capture(&thread->stack_cache, call);
#if PORT_PAGED
    if (request->family == FAMILY_MALLOC && IS_HANDED_OVER(stack))
        return allocate_handed_over(thread, WITHOUT_ESCAPE(request, &copy));
#endif
    if (!hooks_dispatch(EVENT_REQUESTED, NULL, NULL, request->size, stack))
        pointer = allocate_or_drain(thread, request, NULL, stack);
    runtime_leave(thread);
    return LIKELY(pointer) ? pointer : fail_allocation();
}

INTERNAL DBG_HOT void *allocate(const struct call *call, const struct request *request)
{
    return allocate_inline(call, request);
}

DBG_INLINE void *allocate_default(const struct call *call, size_t size)
{
    struct request request;

    init_request(&request, size);
    return allocate(call, &request);
}

/* free */

/* Destroys any pools inside the live `block`, poisons it, and enqueues it. Reports a double free
   if another thread frees `block` first. */
DBG_INLINE void quarantine_block(struct thread *thread, const struct free_request *request,
                                 const struct block *block, stack_id stack)
{
#if PORT_PAGED
    int may_protect =
        !BLOCK_IS_SMALL(block) && (quarantine_is_oversize(block) || options.guard != GUARD_OFF);
#else
    int may_protect = 0;
#endif
    struct free_request request_copy;
    struct block copy;

    if (shadow_may_overlap_pool(block->slot, block->slot_size))
        hooks.pools->destroy_within(WITHOUT_ESCAPE(block, &copy), stack);
    if (LIKELY(shadow_mark_freed(&thread->stats, block, may_protect, stack)))
        quarantine_put(&thread->quarantine_cache, &thread->heap_cache, block, stack);
    else
        report_invalid_free(WITHOUT_ESCAPE(request, &request_copy), WITHOUT_ESCAPE(block, &copy),
                            stack);
}

/* Frees `block`, which holds the pointer of `request` or is NULL, or reports an invalid free. */
DBG_INLINE ALWAYS_INLINE void free_block(struct thread *thread, const struct free_request *request,
                                         const struct block *block, stack_id stack)
{
    if (LIKELY(validate_free(request, block, stack))) {
        verify_redzones(block, DETECTED_ON_FREE, stack);
        quarantine_block(thread, request, block, stack);
    }
}

LOCAL enum port_owner find_foreign_owner(const void *pointer)
{
#if PORT_PAGED
    if (hooks.variables && hooks.variables->is_in_fake_frame &&
        hooks.variables->is_in_fake_frame(pointer))
        return OWNER_STACK;
#endif
    return port_owner_of(pointer);
}

INTERNAL DBG_NOINLINE int validate_foreign_free(const struct free_request *request, stack_id stack)
{
    enum port_owner owner = find_foreign_owner(request->pointer);
    struct thread *thread;
    struct block pool_block;
    const char *other_copy;

    if (owner == OWNER_SYSTEM)
        return 1;
    other_copy = find_owning_copy(request->pointer);
    thread = runtime_enter();
    if (thread) {
        if (shadow_find(request->pointer, &pool_block) == LOOKUP_BLOCK)
            validate_free(request, &pool_block, stack);
        else if (PORT_STACKS && other_copy)
            report_other_copy_free(request, other_copy, stack);
        else
            report_wild_free(request, owner, stack);
        runtime_leave(thread);
    }
    return 0;
}

/* Frees any pointer, and leaves the runtime. */
LOCAL DBG_HOT void free_general_block(struct thread *thread, const struct free_request *request,
                                      stack_id stack)
{
    struct block block;
    enum lookup_result result = heap_find(request->pointer, &block);

#if PORT_PAGED
    block.is_small = 0; /* the general code handles any layout */
#endif
    if (LIKELY(result != LOOKUP_FOREIGN))
        free_block(thread, request, result == LOOKUP_BLOCK ? &block : NULL, stack);
    runtime_leave(thread);
    if (UNLIKELY(result == LOOKUP_FOREIGN) && validate_foreign_free(request, stack))
        port_system_free(request->pointer);
}

DBG_INLINE void deallocate_inline(const struct call *call, void *pointer, enum block_family family,
                                  size_t size)
{
    struct thread *thread = runtime_enter();
    struct free_request request;
    struct free_request copy;
    stack_id stack;
#if PORT_PAGED
    struct block block;
    int is_in_slab;
#endif

    if (UNLIKELY(!thread)) {
        reentrant_deallocate(pointer, family);
        return;
    }
    init_free_request(&request, call->name, pointer, family, size);
#if PORT_PAGED
    is_in_slab = heap_prefetch_slot(pointer, &block); /* overlaps with the stack capture */
#endif
    stack = stack_depot_capture(&thread->stack_cache, call);
#if PORT_PAGED
    if (LIKELY(is_in_slab && heap_load_small_block(&block))) {
        free_block(thread, &request, &block, stack);
        runtime_leave(thread);
        return;
    }
#endif
    free_general_block(thread, WITHOUT_ESCAPE(&request, &copy), stack);
}

INTERNAL DBG_HOT void deallocate(const struct call *call, void *pointer, enum block_family family,
                                 size_t size)
{
    deallocate_inline(call, pointer, family, size);
}

DBG_INLINE void deallocate_default(const struct call *call, void *pointer)
{
    deallocate(call, pointer, FAMILY_MALLOC, ANY_SIZE);
}

/* realloc */

/* Resizes the live `old_block`, and returns its new address, or NULL if out of memory. The block
   moves whenever it can, so that a stale pointer to it is detected. */
DBG_INLINE void *reallocate_block(struct thread *thread, const struct free_request *free_request,
                                  const struct block *old_block, size_t size, stack_id stack)
{
    struct request request;
    void *pointer;

#if PORT_PAGED
    verify_redzones(old_block, DETECTED_ON_REALLOC, stack);
#else
    verify_block(old_block, DETECTED_ON_REALLOC, stack);
#endif
    if (hooks_dispatch(EVENT_REQUESTED, NULL, NULL, size, stack))
        return NULL;
    init_request(&request, size);
#if PORT_PAGED
    if (UNLIKELY(old_block->size >= MIN_RESIZABLE_SIZE) &&
        try_resize_in_place(thread, old_block, &request, stack))
        return old_block->user_begin;
#endif
    pointer = allocate_or_drain(thread, &request, old_block, stack);
#if PORT_PAGED
    if (UNLIKELY(old_block->size >= MIN_RESIZABLE_SIZE) && pointer)
        count_moving_resize(old_block, pointer);
#endif
    if (LIKELY(pointer))
        quarantine_block(thread, free_request, old_block, stack);
    return pointer;
}

INTERNAL DBG_HOT void *reallocate(const struct call *call, void *pointer, size_t size)
{
    struct thread *thread = runtime_enter();
    struct free_request request;
    enum lookup_result result;
    struct block old_block;
    void *new_pointer = NULL;
    stack_id stack;

    if (UNLIKELY(!thread))
        return reentrant_reallocate(pointer, size);
    init_free_request(&request, call->name, pointer, FAMILY_MALLOC, ANY_SIZE);
    stack = stack_depot_capture(&thread->stack_cache, call);
    result = heap_find(pointer, &old_block);
#if PORT_PAGED
    old_block.is_small = 0; /* the general code handles any layout */
#endif
    if (LIKELY(result != LOOKUP_FOREIGN) &&
        validate_free(&request, result == LOOKUP_BLOCK ? &old_block : NULL, stack)) {
#if PORT_PAGED
        if (IS_HANDED_OVER(stack))
            return reallocate_handed_over(thread, call, pointer, old_block.size, size);
#endif
        new_pointer = reallocate_block(thread, &request, &old_block, size, stack);
    }
    runtime_leave(thread);
    if (UNLIKELY(result == LOOKUP_FOREIGN) && validate_foreign_free(&request, stack))
        return port_system_realloc(pointer, size);
    return LIKELY(new_pointer) ? new_pointer : fail_allocation();
}
