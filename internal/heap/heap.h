/*
 * The heap allocates slots and their metadata, and finds them by address. It never accesses a
 * slot's contents. There are two implementations: slab_heap.c with PORT_PAGED, and tree_heap.c.
 *
 * Call these functions inside the runtime. With PORT_PAGED the look-ups take no lock, and may also
 * be called outside. With PORT_PREEMPTIBLE, all except heap_find() and the functions for handles can
 * yield.
 */
#ifndef DBGMALLOC_HEAP_H
#define DBGMALLOC_HEAP_H

#include "../base/block.h"

/* Each implementation defines `struct thread_cache`, a thread's free slots, which starts zeroed;
   and `block_handle`, a one-word reference to a block. */
#if PORT_PAGED
#include "slab_heap.h"
#else
#include "tree_heap.h"
#endif

enum alloc_result {
    ALLOC_RESULT_FAILED,
    ALLOC_RESULT_DIRTY,
    ALLOC_RESULT_ZEROED,
    ALLOC_RESULT_UNVERIFIED /* a slab slot, with the poison and metadata of its previous block */
};

/* Allocates a slot for `request`, with redzones of at least options.redzone bytes. Any size may be
   requested. `is_small` is the result of heap_is_small_request(), as a compile-time constant. The
   metadata is BLOCK_UNUSED, unless the result is ALLOC_RESULT_UNVERIFIED. */
DBG_INLINE enum alloc_result heap_allocate(struct thread_cache *cache,
                                           const struct request *request, int is_small,
                                           struct block *block);

/* Makes the slots in `cache` available to all threads and sizes. */
INTERNAL void heap_flush_cache(struct thread_cache *cache);

/* Looks up any `address` without dereferencing it. Sets `*block` if the result is LOOKUP_BLOCK. */
INTERNAL DBG_HOT enum lookup_result heap_find(const void *address, struct block *block);

/* Finds the first block whose slot starts at or after `address`. Returns 0 if there is none. */
DBG_INLINE int heap_find_next(const void *address, struct block *block);

DBG_INLINE block_handle heap_get_handle(const struct block *block);
DBG_INLINE void heap_resolve_handle(block_handle handle, struct block *block);

/* What a lock-free look-up can determine. */
enum fast_check_result {
    FAST_CHECK_INCONCLUSIVE,
    FAST_CHECK_FOREIGN,
    FAST_CHECK_IN_BLOCK, /* in the slot of a live block */
    FAST_CHECK_IN_SLAB   /* as above, and SMALL_REDZONE bytes past the block are readable */
};

#if PORT_PAGED
/* Frees the slot and metadata of `block`. */
INTERNAL void heap_release(struct thread_cache *cache, const struct block *block);

/* Returns whether `request` gets a small block under the current options. */
DBG_INLINE int heap_is_small_request(const struct request *request);

/* Like heap_allocate(), with a guard page on the side that options.guard selects. Also fails if the
   system allows no more guard pages. */
INTERNAL DBG_NOINLINE enum alloc_result heap_allocate_guarded(const struct request *request,
                                                              struct block *block);

/* Initialises the metadata of an ALLOC_RESULT_UNVERIFIED `block`, once its slot is verified. */
DBG_INLINE void heap_init_metadata(const struct block *block, const struct request *request);

/* Resizes the live `block` to `size` bytes in place, and updates the descriptor. Returns 0 unless
   `block` was allocated as resizable, and its span suits `size`. */
INTERNAL int heap_resize(struct block *block, size_t size);

/* Discards the pages of a freed block, and makes accesses to them trap. Returns 0 on failure. */
INTERNAL DBG_NOINLINE int heap_protect(block_handle handle);

/* Returns whether `address` is in a span that may have held an earlier block. */
INTERNAL int heap_was_used(const void *address);

/* Starts heap_find() for the fast path of free(): sets the slot and the metadata pointer of
   `*block`, and prefetches both. Returns 0 if the slab table does not cover `address`. */
DBG_INLINE int heap_prefetch_slot(const void *address, struct block *block);

/* Completes `*block` after heap_prefetch_slot(). Returns 0 unless it is a live small block. */
DBG_INLINE int heap_load_small_block(struct block *block);

/* Looks up `address` with no lock and no call. Sets `*position` if it is in a live block's slot. */
DBG_INLINE enum fast_check_result heap_find_position(const void *address,
                                                     struct position *position);

/* Frees slab slots whose poison is not verified yet, which is faster than heap_release(). Each slot
   stays BLOCK_FREED until it is reused, or until heap_sweep() verifies it at `deadline`. Returns
   the number of `handles` consumed. Stops at a block that is not in a slab. */
INTERNAL size_t heap_recycle(const block_handle *handles, size_t count, size_t deadline);

/* Verifies the recycled slots whose deadline is not after `now`: those in `cache`, and those of its
   arena or of all arenas. Returns the first corrupted block, which is no longer free, or NULL. */
INTERNAL block_handle heap_sweep(struct thread_cache *cache, int sweep_all_arenas, size_t now,
                                 slot_verifier *is_intact);

/* Returns the arena that `cache` allocates from. */
DBG_INLINE unsigned heap_get_cache_arena(const struct thread_cache *cache);

/* Returns the arena of a block in a slab, or the arena of `cache` for any other block. */
DBG_INLINE unsigned heap_get_block_arena(const struct thread_cache *cache, block_handle handle);
#else
/* Frees the slot and metadata of a block. */
INTERNAL DBG_NOINLINE void heap_release(block_handle handle);

/* Returns an uninitialised link, or NULL if out of memory. */
DBG_INLINE struct block_link *heap_create_link(struct thread_cache *cache);
DBG_INLINE void heap_destroy_link(struct thread_cache *cache, struct block_link *link);

/* Like heap_resolve_handle(), with the layout of a small block whether or not the block has it. */
DBG_INLINE void heap_resolve_as_small(block_handle handle, struct block *block);

/* Returns whether a block is small, and its memory is of the type that malloc uses. */
DBG_INLINE int heap_is_recyclable(block_handle handle);

/* A faster heap_release() for a recyclable `block`. Takes over `link`, which refers to `block`. */
DBG_INLINE void heap_recycle(struct thread_cache *cache, const struct block *block,
                             struct block_link *link);

/* Returns whether a slot starts in the `size` bytes at `start`. `size` is not 0. */
INTERNAL int heap_has_slot_within(const void *start, size_t size);
#endif

#endif
