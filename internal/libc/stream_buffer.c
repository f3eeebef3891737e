/* Checks the buffers that a program passes to libstdc++'s streams. Uninitialised bytes are not
   reported, since a stream may only copy them to other memory. */
#include "libc.h"

#include "../redirect/stream_buffer.h"

PUBLIC int dbgmalloc_check_stream_buffer(const char *function_name, const void *buffer,
                                         size_t count, size_t char_size, int is_write)
{
    struct call call;

    CALL_BEGIN_AT(call, function_name, NULL, 0);
    return range_check(&call, buffer, multiply_saturating(count, char_size),
                       is_write ? RANGE_WRITE : RANGE_READ);
}
