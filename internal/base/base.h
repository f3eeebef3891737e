/* What every layer uses: assertions, locks, memory for metadata, an address tree and statistics. */
#ifndef DBGMALLOC_BASE_H
#define DBGMALLOC_BASE_H

#include "block.h"

/* assert.c. The tests define DBGMALLOC_ASSERTIONS; a user's build has no assertions. */

#ifdef DBGMALLOC_ASSERTIONS
/* Prints `location` and `condition`, and aborts. */
INTERNAL DBG_NOINLINE NO_RETURN void fail_assertion(const char *location, const char *condition);
#define STRINGIFY(token) #token
#define FORMAT_LOCATION(line) __FILE__ ":" STRINGIFY(line)
#define DBG_ASSERT(condition)                                                                      \
    (LIKELY(condition) ? (void)0 : fail_assertion(FORMAT_LOCATION(__LINE__), #condition))
#else
#define DBG_ASSERT(condition) ((void)0)
#endif

/* Locks are acquired in the order of `enum port_lock`, and only inside the runtime, so that signal
   handlers find the thread busy. Without PORT_THREADS, LOCK_WORLD alone protects everything. */
#if !PORT_THREADS
#define LOCK(lock) ((void)0)
#define UNLOCK(lock) ((void)0)
#elif defined DBGMALLOC_ASSERTIONS && defined THREAD_LOCAL
#define ASSERTS_LOCK_ORDER 1
INTERNAL DBG_NOINLINE void lock_in_order(enum port_lock lock);
INTERNAL DBG_NOINLINE int try_lock_in_order(enum port_lock lock);
INTERNAL DBG_NOINLINE void unlock_in_order(enum port_lock lock);
#define LOCK(lock) lock_in_order(lock)
#define TRY_LOCK(lock) try_lock_in_order(lock)
#define UNLOCK(lock) unlock_in_order(lock)
#else
#define LOCK(lock) port_lock(lock)
#define TRY_LOCK(lock) port_try_lock(lock)
#define UNLOCK(lock) port_unlock(lock)
#endif

/* metadata_allocator.c: memory for the library's own tables, separate from the checked heap. Call
   these functions inside the runtime. */

/* Returns `size` zeroed bytes, or NULL if out of memory. */
INTERNAL DBG_NOINLINE void *metadata_allocate(size_t size);

/* Frees the memory at `start`. `size` is the size that it was allocated with. */
INTERNAL DBG_NOINLINE void metadata_free(void *start, size_t size);

/* Like the two functions above, but they can yield, and the memory is not zeroed. */
#if PORT_PREEMPTIBLE
#define metadata_allocate_preemptibly(size) port_take_private(size)
#define metadata_free_preemptibly(start, size) port_give_private(start, size)
#else
#define metadata_allocate_preemptibly(size) metadata_allocate(size)
#define metadata_free_preemptibly(start, size) metadata_free(start, size)
#endif

/* Moves the `size` bytes at `start`, which may be NULL, to a zero-extended allocation of `new_size`
   bytes. Returns NULL, and leaves `start` allocated, if out of memory. */
INTERNAL void *metadata_reallocate(void *start, size_t size, size_t new_size);

#if PORT_PAGED
/* Calls `visit` for each mapping that holds metadata. */
INTERNAL void metadata_for_each_mapping(void (*visit)(u8 *start, size_t size, void *context),
                                        void *context);
#endif

/* address_tree.c: a search tree ordered by address. A tree is a pointer to its root, NULL if empty.
   Each operation takes logarithmic time for any insertion order, and none is recursive. */

/* The first member of each object in a tree. */
struct address_node {
    struct address_node *below;
    struct address_node *above;
    u8 *start; /* the key, which is unique within the tree */
};

/* Inserts `node`, whose `start` is set. */
INTERNAL void address_tree_insert(struct address_node **root, struct address_node *node);

/* Removes `node`, which is in the tree. */
INTERNAL void address_tree_remove(struct address_node **root, const struct address_node *node);

/* Returns the last node that starts at or before `address`, or NULL. */
INTERNAL struct address_node *address_tree_find_floor(struct address_node *const *root,
                                                      const void *address);

/* Returns the first node that starts at or after `address`, or NULL. */
INTERNAL struct address_node *address_tree_find_ceiling(struct address_node *const *root,
                                                        const void *address);

/* statistics.c: allocation IDs and heap statistics. With PORT_THREADS each thread counts locally,
   and flushes to the totals every few hundred calls. Otherwise calls update the totals directly. */

/* A thread's changes since its last flush. It starts zeroed. */
struct thread_stats {
    size_t allocation_count;
    size_t free_count;
    size_t allocated_bytes;
    ptrdiff_t live_bytes;
    ptrdiff_t peak_bytes;
#if PORT_THREADS
    u32 last_id;          /* of the thread's latest allocation */
    u32 last_reserved_id; /* the thread may use the IDs up to this value */
    u16 thread_number;
    u16 paired_thread; /* with `pair_id`, a one-entry cache for thread_registry.c */
    u16 pair_id;
#endif
};

struct dbgmalloc_statistics;

/* Counts an allocation of `size` bytes, and returns its allocation ID. */
DBG_INLINE u32 stats_count_allocation(struct thread_stats *stats, size_t size);
DBG_INLINE void stats_count_free(struct thread_stats *stats, size_t size);

/* Adds `stats` to the totals, and releases the thread's unused allocation IDs. */
INTERNAL void stats_flush(struct thread_stats *stats);

/* Stores the totals. They are exact while threads are paused, since pausing flushes each thread. */
INTERNAL void stats_get_totals(struct dbgmalloc_statistics *statistics);

#if !PORT_THREADS
/* Returns the number of frees so far. It may be called outside the runtime. */
DBG_INLINE size_t stats_get_free_count(void);
#endif

/* Returns the lowest ID that a future allocation can have. Requires paused threads. */
INTERNAL u32 stats_get_next_allocation_id(void);

#endif
