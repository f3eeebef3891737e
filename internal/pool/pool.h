/*
 * Checked pools, whose blocks come from an allocator of the program. dbgmalloc.h describes the
 * model. `handle` is the address that identifies a pool. Call these functions outside the runtime.
 */
#ifndef DBGMALLOC_POOL_H
#define DBGMALLOC_POOL_H

#include "../base/block.h"
#include "../base/call.h"

struct dbgmalloc_pool_type;

/* Returns a new block of `size` bytes, or NULL. `family` is FAMILY_POOL or FAMILY_ALLOCATE.
   Unregisters any block at the same nesting level that the new block overlaps. */
INTERNAL DBG_HOT void *pool_allocate(const struct call *call,
                                     const struct dbgmalloc_pool_type *type, void *handle,
                                     size_t size, enum block_family family);

/* Frees the block at `pointer`, or reports why it cannot. `size` may be ANY_SIZE. */
INTERNAL DBG_HOT void pool_deallocate(const struct call *call,
                                      const struct dbgmalloc_pool_type *type, void *handle,
                                      void *pointer, enum block_family family, size_t size);

/* Finds the pool's live or freed block whose chunk contains `address`. Returns 0 if there is none.
   `*block` is valid until the next operation on the pool. */
INTERNAL int pool_find_block(void *handle, const void *address, struct block *block);

/* Frees every block of the pool, without calling `give`. */
INTERNAL void pool_reset(const struct call *call, void *handle);

/* Verifies every block and unregisters the pool, without calling `give`. `call` may be NULL. */
INTERNAL void pool_destroy(const struct call *call, void *handle);

/* Verifies and unregisters the pool's blocks that overlap the `size` bytes at `start`. */
INTERNAL void pool_forget(const struct call *call, void *handle, const void *start, size_t size);

/* Begin and end an interval in which the allocator may access its free memory. Intervals nest. */
INTERNAL void pool_open(const struct call *call, void *handle);
INTERNAL void pool_close(void *handle);

#ifdef PORT_HAS_ALLOCATE
/* A program reinitialises a FAMILY_ALLOCATE pool by writing to its header, with no call. The pool
   is then stale, and its blocks are not checked. `is_stale` returns whether that has happened, and
   runs inside the runtime. Set it before the first allocation of that family. */
INTERNAL void pool_set_staleness_callback(int (*is_stale)(const void *handle));
#endif

#endif
