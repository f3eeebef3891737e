/* Serves malloc, free and realloc for callers that cannot enter the runtime. */
#include "allocator.h"

INTERNAL DBG_NOINLINE void *reentrant_allocate(const struct request *request)
{
    void *pointer = NULL;

    if (PORT_HOSTED && get_thread_if_inside() && request->alignment <= PORT_ALIGNMENT &&
        !REQUEST_ATTRIBUTES(request))
        pointer = port_system_realloc(NULL, MAX_OF(request->size, 1));
    if (!pointer)
        return fail_allocation();
    return request->is_zeroed ? memset(pointer, 0, request->size) : pointer;
}

INTERNAL DBG_NOINLINE void reentrant_deallocate(void *pointer, enum block_family family)
{
    struct block block;
    enum lookup_result result = heap_find(pointer, &block);

    if (result == LOOKUP_BLOCK)
        block.metadata->is_ignored = 1;
    else if (PORT_HOSTED && result == LOOKUP_FOREIGN && family <= FAMILY_NEW_ARRAY &&
             port_owner_of(pointer) == OWNER_SYSTEM)
        port_system_free(pointer);
}

INTERNAL DBG_NOINLINE void *reentrant_reallocate(void *pointer, size_t size)
{
    struct block old_block;
    void *new_pointer;

    if (!PORT_HOSTED)
        return NULL;
    if (heap_find(pointer, &old_block) != LOOKUP_BLOCK)
        return port_system_realloc(pointer, size);
    new_pointer = get_thread_if_inside() ? port_system_realloc(NULL, MAX_OF(size, 1)) : NULL;
    if (!new_pointer)
        return fail_allocation();
    old_block.metadata->is_ignored = 1;
    return memcpy(new_pointer, old_block.user_begin, MIN_OF(old_block.size, size));
}
