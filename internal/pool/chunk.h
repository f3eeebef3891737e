/*
 * What the files of this directory share. A chunk is the memory that a pool's allocator provides
 * for one block, and is that block's slot. Its states are:
 *
 *   live -> quarantined (freed, and withheld from the allocator) -> released (to the allocator)
 *
 * A released chunk stays registered until its memory is allocated again. These functions run inside
 * the runtime and require LOCK_POOLS, unless a contract says otherwise.
 */
#ifndef DBGMALLOC_CHUNK_H
#define DBGMALLOC_CHUNK_H

#include "../allocator/allocator.h"
#include "range_set.h"

/* The nesting level of a chunk or a pool is the number of other pools' blocks that enclose it. */
#define POOL_LEVEL_COUNT 8

#define MAX_POOL_REDZONE 32768u

enum chunk_state {
    CHUNK_LIVE,
    CHUNK_QUARANTINED,
    CHUNK_RELEASED,
    CHUNK_STATE_COUNT
};

/* A pool's chunks in one state, in the order in which they entered that state. */
struct chunk_list {
    struct chunk *oldest;
    struct chunk *newest;
    size_t count;
    size_t total_bytes;
};

struct pool {
    struct address_range range; /* starts at the handle, and has length 0 */
    struct chunk_list lists[CHUNK_STATE_COUNT];
    unsigned level;
    unsigned open_count;           /* calls of the allocator that are in progress */
    unsigned snapshot_entry_count; /* 0 if there is no valid snapshot */
    enum block_family family;
    struct snapshot_entry *snapshot;
    size_t snapshot_capacity; /* in bytes */
};

#define POOL_HANDLE(pool) ((pool)->range.node.start)

/* See pool_set_staleness_callback(). */
#ifdef PORT_HAS_ALLOCATE
INTERNAL_DATA int (*pool_staleness_callback)(const void *handle);
#define POOL_IS_STALE(pool)                                                                        \
    ((pool)->family == FAMILY_ALLOCATE && pool_staleness_callback(POOL_HANDLE(pool)))
#else
#define POOL_IS_STALE(pool) 0
#endif

struct chunk {
    struct address_range range; /* the slot */
    struct pool *pool;
    u16 redzone;
    u8 level;
    u8 state;
    struct block_metadata metadata;
    struct chunk *older;
    struct chunk *newer;
};

/* chunk_table.c */

/* Like metadata_allocate(). Where metadata and blocks share scarce memory, drains the heap's
   quarantine before it fails. */
INTERNAL DBG_NOINLINE void *allocate_pool_metadata(size_t size);

/* Registers a live chunk at `slot` for a block of `size` bytes, with BLOCK_UNUSED metadata. No
   chunk at `level` may overlap the slot. Returns NULL if out of memory. */
DBG_INLINE struct chunk *chunk_create(struct pool *pool, unsigned level, u8 *slot, size_t size,
                                      size_t redzone);
DBG_INLINE void chunk_destroy(struct chunk *chunk);

/* Makes `chunk` the newest of its pool in `state`. */
INTERNAL DBG_HOT void chunk_set_state(struct chunk *chunk, enum chunk_state state);

DBG_INLINE size_t chunk_get_slot_size(const struct chunk *chunk);
DBG_INLINE void chunk_get_block(struct chunk *chunk, struct block *block);

/* Returns the chunk at `level` that contains `address`, or NULL. */
DBG_INLINE struct chunk *chunk_find_containing(unsigned level, const void *address);

/* Returns the lowest chunk at `level` that overlaps (previous, last], or NULL. */
DBG_INLINE struct chunk *chunk_find_next(unsigned level, uptr previous, uptr last);

/* Returns the number of levels that have ever had a chunk. Takes no lock. */
DBG_INLINE unsigned chunk_get_level_count(void);

/* Implements `find` of hooks.pools. Takes no lock. Skips the released chunks of an open pool. */
INTERNAL DBG_HOT enum lookup_result find_pool_block(const void *address, struct block *block);

/* Implement `find_at_level` and `find_next` of hooks.pools. */
INTERNAL enum lookup_result find_pool_block_at_level(const void *address, unsigned level,
                                                     struct block *block);
INTERNAL int find_next_pool_block(struct block_cursor *cursor, struct block *block);

/* pool_registry.c */

/* The state of an operation between pool_enter() and pool_leave(). */
struct pool_context {
    struct thread *thread;
    stack_id stack;
    struct pool *pool; /* NULL if no pool has the handle */
};

enum pool_lookup_mode {
    POOL_FIND,
    POOL_FIND_OR_CREATE /* the pool is still NULL if out of memory */
};

/* Enters the runtime, acquires LOCK_POOLS and initialises `*context`. The stack is that of `call`,
   or 0 if `call` is NULL. Returns 0 if runtime_enter() fails. Call it outside the runtime. */
INTERNAL DBG_HOT int pool_enter(struct pool_context *context, const struct call *call, void *handle,
                                enum pool_lookup_mode mode);

/* Destroys the unregistered pools, releases LOCK_POOLS and leaves the runtime. */
INTERNAL DBG_HOT void pool_leave(const struct pool_context *context);

/* Unregisters `pool`. The next pool_leave() verifies and destroys it. */
INTERNAL DBG_NOINLINE void pool_unregister(struct pool *pool);

/* Returns the nesting level of the `size` bytes at `start`: the number of live chunks that enclose
   them. The chunks of `pool`, which may be NULL, do not count. */
INTERNAL DBG_HOT unsigned pool_get_nesting_level(const struct pool *pool, const u8 *start,
                                                 size_t size);

/* Verifies and unregisters the pools and chunks at `level` or deeper inside `parent_block`. */
INTERNAL DBG_HOT void pool_destroy_nested(const struct pool_context *context,
                                          const struct block *parent_block, unsigned level);

/* Unregisters `chunk` without verifying it, and destroys whatever is nested in it. */
INTERNAL DBG_HOT void chunk_forget(const struct pool_context *context, struct chunk *chunk);

/* Verifies `chunk`, and verifies and discards the snapshot of its pool. */
INTERNAL DBG_HOT void chunk_verify(const struct pool_context *context, struct chunk *chunk);

/* free_snapshot.c detects the program's writes to released chunks. */

/* A snapshot covers at most this many of a pool's released chunks, newest first. */
#define MAX_SNAPSHOT_CHUNKS (PORT_HOSTED ? 64 : 16)

/* Records the contents of the released chunks of `pool`. Discard the snapshot before those chunks
   or their list change. */
INTERNAL DBG_HOT void snapshot_capture(struct pool *pool);

/* Reports and reverts each change since snapshot_capture(). Returns the number of findings. */
INTERNAL DBG_HOT int snapshot_verify(const struct pool *pool, enum detection_point detection_point,
                                     stack_id stack);
DBG_INLINE void snapshot_verify_and_discard(struct pool *pool, stack_id stack);

/* Frees the snapshot buffer of `pool`. */
INTERNAL void snapshot_free(struct pool *pool);

#endif
