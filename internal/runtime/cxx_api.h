/* The functions that the operators in port/new_delete.cpp call. `caller` is the frame that called
   the operator, so that no stack contains the operator itself. */
#ifndef DBGMALLOC_CXX_API_H
#define DBGMALLOC_CXX_API_H

#include "../../port/frame.h"

/* Returns a new block of `size` bytes, or NULL. `alignment` is a power of two, or 0 for the default
   alignment. */
void *dbgmalloc_new(const struct port_frame *caller, int is_array, size_t size, size_t alignment);

/* Frees the block at `pointer`, which may be NULL. `size` is DBG_SIZE_MAX for an unsized delete. */
void dbgmalloc_delete(const struct port_frame *caller, int is_array, void *pointer, size_t size);

#endif
