/*
 * The parts of the heap with PORT_PAGED. heap.h is the interface for other layers.
 *
 *   thread cache -> central cache -> slabs -> spans -> port_map()
 *                             large blocks -> spans
 *
 * A span is a run of granules, each of PORT_MAP_GRANULARITY bytes. The page map leads from any
 * address to its span.
 */
#ifndef DBGMALLOC_SLAB_HEAP_H
#define DBGMALLOC_SLAB_HEAP_H

#include "../base/block.h"
#include "size_class.h"

/* The address of a block's slot. */
typedef u8 *block_handle;

/* What a look-up needs to find a slot and its metadata. The leak scan reads the slab table, so no
   member may look like a pointer into a block. */
struct slab_info {
    uptr negated_start;
    size_t size;                     /* 0 in an unused entry of the slab table */
    struct block_metadata *metadata; /* an array, by slot index */
    u32 slot_size;
    u32 reciprocal; /* of `slot_size`, in fixed point */
};

/* One bit for each of SLOTS_PER_WORD adjacent slots. */
struct bitmap_word {
    size_t free;
    size_t unverified; /* a subset of `free`: the poison of these slots is still to be verified */
};

#define SLOTS_PER_WORD (sizeof(size_t) * CHAR_BIT)

/* A span that is divided into equal slots. Its arena's lock protects the second group of members,
   and the contents of `bitmap`. */
struct slab {
    struct slab_info info;
    struct bitmap_word *bitmap;
    struct size_class_bin *bin;
    u32 capacity;
    u32 arena;

    u32 high_water_mark; /* no slot at or above this index has been used */
    u32 free_count;
    u32 next_bucket_threshold; /* the `free_count` at which the slab changes its bucket */
    int needs_immediate_sweep;
    size_t sweep_deadline;
    struct span *sweep_previous;
    struct span *sweep_next; /* NULL unless the slab is in the sweep queue */
};

#define SLAB_WORD_COUNT(slab) (((slab)->capacity + SLOTS_PER_WORD - 1) / SLOTS_PER_WORD)

/* A block that has a span of its own. */
struct large_block {
    struct block_metadata metadata;
    struct block block;
    u8 is_resizable;
    u8 has_guard_page;
};

enum span_kind {
    SPAN_FREE,
    SPAN_SLAB,
    SPAN_LARGE
};

/* A span's descriptor is never unmapped, so a look-up without the lock cannot fault. */
struct span {
    u8 *start;
    u8 kind;
    u8 is_zeroed; /* the memory had never been used when the span was allocated */
    union {
        struct slab slab;
        struct large_block large;
    } as;
    size_t size;
    struct span *next;  /* in a list of free spans, or in an occupancy bucket */
    struct span **link; /* the pointer to this span in that list, or NULL if it is in none */
};

/*
 * page_map.c has two tables. The span map has two levels, and covers every address. The slab table
 * is direct-mapped by the low bits of the granule number, and needs one load. Distant granules
 * share an entry, which holds the first slab that was inserted. Changes require LOCK_HEAP; look-ups
 * take no lock.
 */

/* Extends both tables to a new mapping. Returns 0 if out of memory, or if the range is too high. */
INTERNAL int page_map_reserve(const u8 *start, size_t size);

/* Maps each granule of a reserved range to `span`, which may be NULL. */
INTERNAL void page_map_set(const u8 *start, size_t size, struct span *span);

/* Returns the span that holds `address`, or NULL if `address` is outside the heap. */
DBG_INLINE struct span *span_lookup(const void *address);

/* Like span_lookup(), for an `address` that is known to be in the heap. */
DBG_INLINE struct span *span_get(const void *address);

INTERNAL void slab_table_insert(const struct slab_info *info);
INTERNAL void slab_table_remove(const struct slab_info *info);

/* Returns the entry for `address`. It applies only if slab_info_contains() confirms it. */
DBG_INLINE const struct slab_info *slab_table_lookup(const void *address);

/* Returns whether the slab of `info` holds `address`, and stores the offset within the slab. */
DBG_INLINE int slab_info_contains(const struct slab_info *info, const void *address,
                                  size_t *offset);

/* Returns whether any granule that was ever reserved maps to `entry` of the slab table. */
DBG_INLINE int slab_table_is_reserved(const struct slab_info *entry);

/* span.c. Changes require LOCK_HEAP. */

/* Returns a span of at least `size` bytes with a zeroed `as`, or NULL if out of memory. It stays
   SPAN_FREE until the caller sets `kind`. `is_dense` says that most pages will be touched. */
INTERNAL struct span *span_allocate(size_t size, int is_dense);
INTERNAL void span_free(struct span *span);

/* Returns the start of the first mapping above `address`, or NULL. */
INTERNAL DBG_NOINLINE const u8 *span_find_next_mapping(const u8 *address);

/* These two require the lock that protects the list. */
DBG_INLINE void span_list_add(struct span **list, struct span *span);
DBG_INLINE void span_list_remove(struct span *span);

/* slab.c */

/* Returns a slab of at least `min_size` bytes with all slots free, or NULL if out of memory. These
   two functions take LOCK_HEAP. */
INTERNAL struct span *slab_create(size_t slot_size, size_t min_size);
INTERNAL void slab_destroy(struct span *span);

/* Returns the index of the slot that holds `address`. That may be the partial slot at the end of
   the slab, which has metadata too. */
DBG_INLINE size_t slab_get_slot_index(const struct span *span, const void *address);
DBG_INLINE u8 *slab_get_slot(const struct span *span, size_t index);

/* Sets the slot and metadata of `*block` for `address`, which is at `offset` in the slab. */
DBG_INLINE void slab_locate_slot(const struct slab_info *info, const void *address, size_t offset,
                                 struct block *block);

/* Completes `*block` from its metadata, after slab_locate_slot(). */
DBG_INLINE void slab_load_user_range(struct block *block);

/* Sets `*block` to the block in the slot at `index`. */
DBG_INLINE void slab_get_block(const struct span *span, size_t index, struct block *block);

/* Returns whether `size` bytes of adjacent slots are intact. Called with an arena's lock held. */
typedef int slot_verifier(const u8 *slots, size_t size);

/* Verifies the unverified slots of a slab. Returns the first corrupted slot, or NULL. */
INTERNAL DBG_HOT u8 *slab_verify_free_slots(const struct span *span, slot_verifier *is_intact);

/*
 * central_cache.c manages the free slots of all slabs. Threads are assigned to arenas, each with
 * its own slabs and lock, so that few threads share a cache line or contend. Deadlines are times on
 * the caller's clock, which may wrap. These functions take the arena's lock.
 */

#define ARENA_COUNT PORT_ARENA_COUNT
#define IS_EXPIRED(deadline, now) ((ptrdiff_t)((now) - (deadline)) >= 0)

/* Free slots that were removed from one bitmap word of a slab. */
struct cache_bin {
    struct bitmap_word bitmap;
    u8 *slots; /* the slot of bit 0 */
    struct block_metadata *metadata;
    size_t deadline; /* for verifying the unverified slots */
};

/* Returns the arena for a new thread, round-robin. */
INTERNAL DBG_NOINLINE unsigned assign_arena(void);

/* Returns the number of arenas that have been assigned. */
DBG_INLINE unsigned central_cache_get_arena_count(void);

/* Fills `*bin` with the next free slots in address order. Uses other arenas' slabs than those of
   `arena` only if no slab can be created. Returns 0 if out of memory. */
DBG_INLINE int central_cache_fetch(size_t slot_size, unsigned arena, struct cache_bin *bin);

/* Frees the slots left in `bin`, and schedules an immediate sweep of their slab. Unless `bin`
   has unverified slots, `bin->slots` need not be the first slot of its bitmap word. */
INTERNAL DBG_NOINLINE void central_cache_return_bin(const struct cache_bin *bin);

/* Implements heap_recycle(). */
INTERNAL DBG_HOTTEST size_t central_cache_recycle(u8 *const *slots, size_t count, size_t deadline);

/* Verifies the slabs of `arena` whose deadline has expired, and destroys those that are empty.
   Stops at a corrupted slot and returns it, no longer free; otherwise returns NULL. Unless
   `is_own_arena` is set, skips an arena whose lock is held. */
INTERNAL u8 *central_cache_sweep(unsigned arena, int is_own_arena, size_t now,
                                 slot_verifier *is_intact);

/* thread_cache.c lets most allocations run without a lock. */

struct thread_cache {
    struct cache_bin bins[SIZE_CLASS_COUNT];
    unsigned arena; /* 1 plus the arena's index, or 0 before the first refill */
    int has_unverified_slots;
    size_t earliest_deadline; /* valid if `has_unverified_slots` is set */
};

/* Refills the empty bin for `slot_size`. Returns 0 if out of memory. */
INTERNAL DBG_HOT int thread_cache_refill(struct thread_cache *cache, size_t slot_size);

/* Removes a slot from the non-empty `bin`. Needs `block->slot_size`, and sets the slot and the
   metadata of `*block`. */
DBG_INLINE void thread_cache_pop(struct cache_bin *bin, struct block *block);

/* Returns to the central cache each bin that has an unverified slot past its deadline. */
INTERNAL void thread_cache_return_expired(struct thread_cache *cache, size_t now);

/* Returns every bin to the central cache. */
INTERNAL void thread_cache_flush(struct thread_cache *cache);

/* large.c: blocks that are too large for a slab, or that have a guard page. */

enum guard_side {
    NO_GUARD,
    GUARD_PAGE_AFTER,
    GUARD_PAGE_BEFORE
};

/* Returns the span of a new block, or NULL if there is no memory or no guard page. */
INTERNAL DBG_NOINLINE struct span *large_allocate(const struct request *request, size_t redzone,
                                                  enum guard_side side);
INTERNAL void large_release(struct span *span);

/* Implement heap_protect() and heap_resize(). */
INTERNAL int large_protect(struct span *span);
INTERNAL int large_resize(struct span *span, size_t size, size_t min_redzone);

#endif
