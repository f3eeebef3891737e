/* The wrapper of __cxa_demangle(), which frees a buffer that is too short. A C program does not link
   the C++ runtime, so the header passes the function's address. */
#include "libc.h"

#include "../allocator/allocator.h"
#include "../redirect/demangle.h"

/* The values of `*status` for a failed allocation and for an invalid argument. */
#define DEMANGLE_NO_MEMORY (-1)
#define DEMANGLE_INVALID_ARGUMENT (-3)

PUBLIC char *dbgmalloc_demangle(dbgmalloc_demangler *demangle, const char *name, char *buffer,
                                size_t *capacity, int *status)
{
    struct call call;
    char *text;
    size_t size;
    int is_too_short;

    CALL_BEGIN_AT(call, "__cxa_demangle", NULL, 0);
    if (!capacity || is_foreign_pointer(buffer))
        return demangle(name, buffer, capacity, status);
    text = demangle(name, NULL, NULL, status);
    if (!text)
        return NULL;
    size = strlen(text) + 1;
    is_too_short = size > *capacity;
    if (is_too_short)
        buffer = (char *)reallocate(&call, buffer, size);
    else if (!range_check(&call, buffer, size, RANGE_WRITE))
        buffer = NULL;
    if (buffer) {
        range_notify_written(memcpy(buffer, text, size), size);
        *capacity = MAX_OF(*capacity, size);
    } else if (status) {
        *status = is_too_short ? DEMANGLE_NO_MEMORY : DEMANGLE_INVALID_ARGUMENT;
    }
    port_system_free(text);
    return buffer;
}
