/* Connects C++'s operators new and delete to the allocator. */
#include "cxx_api.h"
#include "../allocator/allocator.h"
#include "../base/call.h"

/* Initialises `*call` for the operator `name`. An operator has no call-site macro. */
DBG_INLINE void init_operator_call(struct call *call, const char *name,
                                   const struct port_frame *caller)
{
    call->name = name;
    call->file = NULL;
    call->line = 0;
    call->frame = *caller;
}

PUBLIC DBG_HOT void *dbgmalloc_new(const struct port_frame *caller, int is_array, size_t size,
                                   size_t alignment)
{
    struct request request;
    struct call call;

    init_operator_call(&call, is_array ? "new[]" : "new", caller);
    init_request(&request, size);
    request.family = is_array ? FAMILY_NEW_ARRAY : FAMILY_NEW;
    request.alignment = MAX_OF(request.alignment, alignment);
    return allocate(&call, &request);
}

PUBLIC DBG_HOT void dbgmalloc_delete(const struct port_frame *caller, int is_array, void *pointer,
                                     size_t size)
{
    struct call call;

    init_operator_call(&call, is_array ? "delete[]" : "delete", caller);
    if (pointer)
        deallocate(&call, pointer, is_array ? FAMILY_NEW_ARRAY : FAMILY_NEW, size);
}
