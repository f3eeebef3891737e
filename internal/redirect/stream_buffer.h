/* Declares the check of a buffer that is passed to a C++ stream. */
#ifndef DBGMALLOC_REDIRECT_STREAM_BUFFER_H
#define DBGMALLOC_REDIRECT_STREAM_BUFFER_H

#include "call_site.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Returns 1 if the stream may access the buffer, or reports an error and returns 0. The parameters
   are the name of the stream's function, the buffer, its number of characters, the size of a
   character, and whether the function writes to the buffer. */
DBGMALLOC_IMPORT int dbgmalloc_check_stream_buffer(const char *, const void *, DBGMALLOC_UINTPTR_T,
                                                   DBGMALLOC_UINTPTR_T, int);

#ifdef __cplusplus
}
#endif
#endif
