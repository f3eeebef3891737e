/* Block states, fill patterns and the quarantine: the layer that detects a write after the fact.
   Call these functions inside the runtime, unless a contract says otherwise. */
#ifndef DBGMALLOC_VERIFY_H
#define DBGMALLOC_VERIFY_H

#include "../../port/frame.h"
#include "../base/base.h"
#include "../base/hooks.h"
#include "../heap/heap.h"

/* fill_pattern.c. The byte at an address is byte `address % FILL_PERIOD` of its pattern. No pattern
   has a 0x00, a 0xff or a repeated byte, and each word of a pattern is an odd, unmapped address. These
   functions may be called anywhere. */

enum fill {
    FILL_UNINITIALISED,
    FILL_FREED,
    FILL_REDZONE,
    FILL_CANARY,
    FILL_COUNT
};

#define FILL_PERIOD 8

/* A larger block is filled only this far, so that its untouched pages use no memory. */
#define MAX_UNINIT_FILL_SIZE (PORT_PAGED ? (size_t)4 << 20 : DBG_SIZE_MAX)

/* Returns the pattern of `fill`, from the phase of `address` on. With PORT_VECTORS, 16 bytes of the
   result are valid. */
DBG_INLINE const u8 *fill_get_pattern(enum fill fill, const void *address);

/* Returns the byte that `fill` puts at `address`. */
DBG_INLINE u8 fill_get_byte(enum fill fill, const void *address);

/* A copy to an address of another phase rotates a pattern. Returns whether the byte at `address`
   holds `fill` rotated by `rotation` bytes. */
DBG_INLINE int fill_matches_rotated(enum fill fill, const u8 *address, size_t rotation);

/* Returns the only rotation at which the byte at `address` holds `fill`, or FILL_PERIOD if none. */
INTERNAL size_t fill_find_rotation(enum fill fill, const u8 *address);

DBG_INLINE void fill_write(enum fill fill, u8 *start, size_t size);
DBG_INLINE int fill_matches(enum fill fill, const u8 *start, size_t size);

/* Branch-free forms of the two functions above, for the whole slot of a small block. */
DBG_INLINE void fill_write_small_slot(enum fill fill, u8 *slot, size_t slot_size);
DBG_INLINE int fill_matches_small_slot(enum fill fill, const u8 *slot, size_t slot_size);

#if !PORT_PAGED
/* Write and test both redzones of a small block. */
DBG_INLINE void fill_write_small_redzones(const struct block *block);
DBG_INLINE int fill_matches_small_redzones(const struct block *block);
#endif

/* shadow.c. Every state change of a block, in the heap or in a pool, goes through these functions.
   No state is stored per byte: a byte is freed if its block is freed, is redzone if it lies outside
   the user's bytes, and is uninitialised while it holds FILL_UNINITIALISED. */

/* Makes the newly allocated `block` live, and dispatches EVENT_ALLOCATED. Writes its redzones, and
   FILL_UNINITIALISED from offset `initialised_size` on; the caller has set the bytes before. */
DBG_INLINE void shadow_mark_allocated(struct thread_stats *stats, const struct block *block,
                                      enum block_family family, size_t initialised_size,
                                      stack_id stack);

/* Follows heap_resize() from `old_block` to `block`. Any added bytes become uninitialised. */
INTERNAL void shadow_mark_resized(struct thread_stats *stats, const struct block *old_block,
                                  const struct block *block, stack_id stack);

/* Dispatches EVENT_FREEING, and makes the live `block` freed. Protects its pages if `may_protect`
   is set and that is possible, or else poisons its slot. Returns 0, and changes nothing, if
   another thread has freed `block` since the caller found it live. */
DBG_INLINE int shadow_mark_freed(struct thread_stats *stats, const struct block *block,
                                 int may_protect, stack_id stack);

/* Stops verifying the freed `block`, so that its slot can be reused. */
DBG_INLINE void shadow_mark_released(const struct block *block);

/* Tests the poison of the freed `block`. */
DBG_INLINE int shadow_poison_is_intact(const struct block *block);

#if PORT_PAGED
/* Tests the redzones of the live `block`. */
DBG_INLINE int shadow_redzones_are_intact(const struct block *block);
#else
/* Tests the fill patterns of a `block` in any state. Can yield. */
INTERNAL int shadow_block_is_intact(const struct block *block);
#endif

/* Returns whether a range holds FILL_FREED. */
INTERNAL DBG_HOT int shadow_range_is_poisoned(const u8 *start, size_t size);

/* Returns the expected value at `address`, which is in a redzone or in a freed slot of `block`. */
INTERNAL u8 shadow_get_expected_byte(const struct block *block, const u8 *address);

/* Return whether any pool has existed, and whether a range may hold a pool's handle or blocks.
   They take no lock, and may be called outside the runtime. */
DBG_INLINE int shadow_has_pools(void);
DBG_INLINE int shadow_may_overlap_pool(const void *start, size_t size);

/* Finds the innermost block that holds `address`: a pool's block in preference to the heap's. */
INTERNAL enum lookup_result shadow_find(const void *address, struct block *block);

/* Sets `*block` to the next block at `cursor`. Returns 0 after the last. Requires paused threads. */
INTERNAL DBG_HOT int shadow_find_next(struct block_cursor *cursor, struct block *block);

/* corruption.c. These functions report corrupted fill patterns and repair them. `stack` is that of
   the current call. Unless stated otherwise, they return the number of findings. */

/* Must precede any error with on_error=continue. A small target without that option does not link
   the repair. */
#if PORT_COMPACT
INTERNAL void verify_enable_repair(void);
#else
#define verify_enable_repair() ((void)0)
#endif

/* Verifies the live `block`. */
DBG_INLINE int verify_redzones(const struct block *block, enum detection_point detection_point,
                               stack_id stack);

/* Verifies `block` in any state. */
INTERNAL DBG_HOT int verify_block(const struct block *block, enum detection_point detection_point,
                                  stack_id stack);

#if PORT_PAGED
/* Verifies the poison of any previous block in the slot of the new `block`. */
DBG_INLINE void verify_reused_slot(const struct block *block, stack_id stack);
#endif

/* Verifies every block of the heap and of the pools. Requires paused threads. */
INTERNAL int verify_heap(enum detection_point detection_point, stack_id stack);

/* Like verify_heap(), for at most `max_block_count` blocks from `cursor`. Resets `cursor` after the
   last block. */
INTERNAL int verify_next_blocks(struct block_cursor *cursor, size_t max_block_count,
                                enum detection_point detection_point, stack_id stack);

/* invalid_free.c */

/* The size that a caller passes if the program does not state one. */
#define ANY_SIZE DBG_SIZE_MAX

/* The parameters of a free. */
struct free_request {
    const char *function; /* as the program spells it */
    void *pointer;
    enum block_family family;
    size_t size;
};

DBG_INLINE void init_free_request(struct free_request *request, const char *function, void *pointer,
                                  enum block_family family, size_t size);

/* Returns whether `request` may free `block`, or else reports why not. `block` holds the request's
   pointer, or is NULL if no block does. */
DBG_INLINE int validate_free(const struct free_request *request, const struct block *block,
                             stack_id stack);

/* Reports why `request` may not free `block`, which holds the request's pointer. */
INTERNAL DBG_NOINLINE void report_invalid_free(const struct free_request *request,
                                               const struct block *block, stack_id stack);

/* Reports a request whose pointer is in no block. `owner` classifies the pointer. */
INTERNAL DBG_NOINLINE void report_wild_free(const struct free_request *request,
                                            enum port_owner owner, stack_id stack);

#if PORT_STACKS
/* Returns the module of another copy of the library if `pointer`, which is outside the heap, looks
   like a block of that copy, or else NULL. Call it outside the runtime. */
INTERNAL const char *find_owning_copy(const void *pointer);
INTERNAL void report_other_copy_free(const struct free_request *request, const char *module,
                                     stack_id stack);
#else
#define find_owning_copy(pointer) NULL
#define report_other_copy_free(request, module, stack) ((void)0)
#endif

/* quarantine.c, or quarantine_list.c without PORT_PAGED: a FIFO of freed blocks, which delays reuse
   so that late writes can be detected. */

#if PORT_PAGED
struct quarantine_batch;

/* A thread's part of the quarantine. It starts zeroed. */
struct quarantine_cache {
    struct quarantine_batch *incoming; /* collects the thread's frees; may be NULL */
    struct quarantine_batch *recycled; /* an empty batch for reuse, or NULL */
    size_t max_batch_bytes;
    /* Times are measured in total enqueued bytes. */
    size_t now;
    size_t deadline; /* for verifying the blocks that this thread evicts */
    int sweep_all_arenas;
};

/* Returns whether `block` is so large that it would evict most other blocks. */
DBG_INLINE int quarantine_is_oversize(const struct block *block);
#else
/* The whole quarantine, since all callers share one thread state. It starts zeroed. */
struct quarantine_cache {
    struct block_link *oldest; /* NULL if the list is empty */
    struct block_link *newest;
    size_t queued_bytes;
    block_handle oversize_block; /* may be NULL */
    size_t oversize_age;         /* the bytes that have been enqueued after `oversize_block` */
};
#endif

/* Enqueues the freed `block`. May evict older blocks, each of which is verified before its memory
   is reused. `stack` is that of the current call. */
DBG_INLINE void quarantine_put(struct quarantine_cache *cache, struct thread_cache *heap_cache,
                               const struct block *block, stack_id stack);

/* Evicts and verifies every block in the shared queues and in `cache`, and flushes `heap_cache`.
   Requires paused threads. */
INTERNAL void quarantine_drain(struct quarantine_cache *cache, struct thread_cache *heap_cache,
                               stack_id stack);

#endif
