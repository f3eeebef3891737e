/* Tracks handles: the objects that libc allocates in its own heap, and that the program releases with
   a call such as fclose(). Call these functions outside the runtime. Each preserves errno. */
#ifndef DBGMALLOC_HANDLE_TABLE_H
#define DBGMALLOC_HANDLE_TABLE_H

#include "../base/block.h"
#include "../base/call.h"

/* The variables in which a stream from open_memstream() returns its buffer. */
struct memory_stream {
    char **text; /* NULL for any other handle */
    size_t *length;
};

#define SPARE_CHUNK_COUNT 6

/* A handle between handle_begin_release() and handle_end_release(). */
struct released_handle {
    struct handle *record; /* NULL if the handle is not tracked */
    struct memory_stream stream;
    int is_file_stream; /* the caller sets it */

    /* Taken from libc's thread cache, so that it has capacity for the handle's chunk. */
    void *spare_chunks[SPARE_CHUNK_COUNT];
};

#ifdef DBGMALLOC_CHECKS_CALLS

/* Records that `call` returned the handle `pointer`. `stream` may be NULL. */
INTERNAL void handle_acquire(const struct call *call, void *pointer,
                             const struct memory_stream *stream);

/* Call it before libc releases `pointer`. Returns 0 after reporting a second release. Otherwise
   initialises `*released`, which must be passed to handle_end_release() after libc's call. */
INTERNAL int handle_begin_release(const struct call *call, void *pointer,
                                  struct released_handle *released);
INTERNAL void handle_end_release(const struct call *call, const struct released_handle *released);

#else
#define handle_begin_release(call, pointer, released) ((void)(released), 1)
#define handle_end_release(call, released) ((void)0)
#endif

#endif
