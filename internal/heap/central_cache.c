/* Tracks the free slots of all slabs, selects the slab to allocate from, and sweeps the free slots
   that are not reused in time. */
#include "slab_heap.h"
#include "../base/base.h"

/* A bin that has this many slabs gets larger ones, so that recycling touches fewer descriptors. */
#define LARGE_SLAB_THRESHOLD 16
#define LARGE_SLAB_SIZE ((size_t)256 << 10)

/* The free slots of a slab that is mostly in use are scattered, and so have poor locality. For
   slots up to MAX_LOCALITY_SLOT_SIZE a new slab is preferred to those, until 1 / FREE_SLOT_DIVISOR
   of the bin's slots are free. */
#define MAX_LOCALITY_SLOT_SIZE 512
#define FREE_SLOT_DIVISOR 5

enum occupancy_bucket {
    BUCKET_NONE,        /* the slab is full, or is its bin's active slab */
    BUCKET_MOSTLY_FULL, /* at least one slot is free */
    BUCKET_PARTIAL,     /* at least an eighth of the slots are free */
    BUCKET_MOSTLY_FREE  /* at least half of the slots are free */
};

/* One arena's slabs of one size class. */
struct size_class_bin {
    struct span *buckets[BUCKET_MOSTLY_FREE + 1];
    struct span *active_slab; /* refills take its bitmap words in order */
    size_t next_word_index;
    size_t slab_count;
    size_t slot_count;
    size_t free_count;
};

/* The arena's lock protects this structure and the free slots of its slabs. */
struct heap_arena {
    struct span *sweep_queue; /* the head of a circular list */
    struct size_class_bin bins[SIZE_CLASS_COUNT];
};

static struct {
    struct heap_arena arenas[ARENA_COUNT];
    unsigned assignment_count;
    unsigned arena_count;
} central_cache;

#define ARENA_LOCK(arena) ((enum port_lock)(LOCK_ARENAS + (arena)))

INTERNAL DBG_NOINLINE unsigned assign_arena(void)
{
    unsigned arena;

    LOCK(LOCK_HEAP);
    arena = central_cache.assignment_count++ % ARENA_COUNT;
    ATOMIC_STORE_RELEASE(central_cache.arena_count, MAX_OF(central_cache.arena_count, arena + 1));
    UNLOCK(LOCK_HEAP);
    return arena;
}

DBG_INLINE unsigned central_cache_get_arena_count(void)
{
    return ATOMIC_LOAD_ACQUIRE(central_cache.arena_count);
}

/*
 * The sweep queue. A recycled slot is free but unverified. The thread that reuses the slot verifies
 * it, since that thread fetches the memory anyway. The sweep verifies the others. Invariants:
 *
 * - Every slab that has an unverified free slot is in its arena's queue.
 * - A slab keeps the deadline of the slot that put it in the queue, so later slots are swept early.
 * - Slabs that need an immediate sweep are at the head. The rest are in the order of their arrival.
 */

LOCAL DBG_NOINLINE void remove_from_sweep_queue(struct span *span)
{
    struct slab *slab = &span->as.slab;
    struct span **head = &central_cache.arenas[slab->arena].sweep_queue;

    if (!slab->sweep_next)
        return;
    slab->sweep_previous->as.slab.sweep_next = slab->sweep_next;
    slab->sweep_next->as.slab.sweep_previous = slab->sweep_previous;
    if (*head == span)
        *head = slab->sweep_next == span ? NULL : slab->sweep_next;
    slab->sweep_next = NULL;
}

LOCAL DBG_NOINLINE void append_to_sweep_queue(struct span *span, size_t deadline)
{
    struct slab *slab = &span->as.slab;
    struct span **head = &central_cache.arenas[slab->arena].sweep_queue;

    if (!*head)
        *head = slab->sweep_previous = span;
    slab->sweep_next = *head;
    slab->sweep_previous = slab->sweep_next->as.slab.sweep_previous;
    slab->sweep_previous->as.slab.sweep_next = slab->sweep_next->as.slab.sweep_previous = span;
    slab->sweep_deadline = deadline;
    slab->needs_immediate_sweep = 0;
}

LOCAL void schedule_immediate_sweep(struct span *span)
{
    remove_from_sweep_queue(span);
    append_to_sweep_queue(span, span->as.slab.sweep_deadline);
    central_cache.arenas[span->as.slab.arena].sweep_queue = span;
    span->as.slab.needs_immediate_sweep = 1;
}

/* Occupancy */

/* Returns whether the bin of the empty `slab` has enough free slots without it. */
LOCAL int is_slab_surplus(const struct slab *slab)
{
    const struct size_class_bin *bin = slab->bin;

    return bin->free_count - slab->capacity >=
           MAX_OF(slab->capacity, bin->slot_count / FREE_SLOT_DIVISOR);
}

/* Moves a slab to the bucket for its free count. The next sweep destroys an empty surplus slab. */
LOCAL DBG_NOINLINE void update_occupancy_bucket(struct span *span)
{
    struct slab *slab = &span->as.slab;
    u32 upper_bounds[BUCKET_MOSTLY_FREE + 1] = {1, 0, 0, 0};
    unsigned bucket = BUCKET_NONE;

    upper_bounds[BUCKET_MOSTLY_FULL] = slab->capacity / 8;
    upper_bounds[BUCKET_PARTIAL] = slab->capacity / 2;
    upper_bounds[BUCKET_MOSTLY_FREE] = slab->capacity;
    while (bucket < BUCKET_MOSTLY_FREE && slab->free_count >= upper_bounds[bucket])
        bucket++;
    slab->next_bucket_threshold = upper_bounds[bucket];
    if (span->link)
        span_list_remove(span);
    if (bucket != BUCKET_NONE)
        span_list_add(&slab->bin->buckets[bucket], span);
    if (slab->free_count == slab->capacity && is_slab_surplus(slab))
        schedule_immediate_sweep(span);
}

DBG_INLINE void count_allocated_slots(struct slab *slab, unsigned count)
{
    DBG_ASSERT(count <= slab->free_count && slab->free_count <= slab->bin->free_count);
    slab->free_count -= count;
    slab->bin->free_count -= count;
}

DBG_INLINE void count_freed_slots(struct span *span, unsigned count)
{
    struct slab *slab = &span->as.slab;

    slab->bin->free_count += count;
    slab->free_count += count;
    DBG_ASSERT(slab->free_count <= slab->capacity);
    DBG_ASSERT(slab->bin->free_count <= slab->bin->slot_count);
    if (UNLIKELY(slab->free_count >= slab->next_bucket_threshold))
        update_occupancy_bucket(span);
}

/* Returns the bitmap word for `slot`, and stores the slot's bit in `*mask`. */
DBG_INLINE struct bitmap_word *get_slot_bit(const struct span *span, const u8 *slot, size_t *mask)
{
    size_t index = slab_get_slot_index(span, slot);

    *mask = (size_t)1 << index % SLOTS_PER_WORD;
    return span->as.slab.bitmap + index / SLOTS_PER_WORD;
}

/* Fetching */

/* Returns a new slab of `bin`, or NULL if out of memory. */
LOCAL struct span *add_slab(struct size_class_bin *bin, unsigned arena, size_t slot_size)
{
    struct span *span = slab_create(
        slot_size, bin->slab_count < LARGE_SLAB_THRESHOLD ? PORT_MAP_GRANULARITY : LARGE_SLAB_SIZE);

    if (span) {
        span->as.slab.bin = bin;
        span->as.slab.arena = arena;
        bin->slab_count++;
        bin->slot_count += span->as.slab.capacity;
        bin->free_count += span->as.slab.capacity;
    }
    return span;
}

/* Returns a slab from the highest non-empty bucket that is not below `min_bucket`, or NULL. */
LOCAL struct span *find_emptiest_slab(const struct size_class_bin *bin, unsigned min_bucket)
{
    unsigned bucket = BUCKET_MOSTLY_FREE;

    while (bucket > min_bucket && !bin->buckets[bucket])
        bucket--;
    return bin->buckets[bucket];
}

/* Selects the next active slab of `bin`. Creates a slab only if `may_grow` is set. Returns 0 if no
   slab has a free slot. */
LOCAL DBG_NOINLINE int activate_slab(struct size_class_bin *bin, unsigned arena, size_t slot_size,
                                     int may_grow)
{
    int prefers_locality = slot_size <= MAX_LOCALITY_SLOT_SIZE &&
                           bin->free_count < bin->slot_count / FREE_SLOT_DIVISOR;
    struct span *span =
        find_emptiest_slab(bin, prefers_locality ? BUCKET_MOSTLY_FREE : BUCKET_MOSTLY_FULL);

    if (!span && may_grow)
        span = add_slab(bin, arena, slot_size);
    if (!span)
        span = find_emptiest_slab(bin, BUCKET_MOSTLY_FULL);
    if (!span)
        return 0;
    if (span->link)
        span_list_remove(span);
    span->as.slab.next_bucket_threshold = UINT_MAX;
    bin->active_slab = span;
    bin->next_word_index = 0;
    return 1;
}

/* Moves the active slab's next non-empty bitmap word to `*result`. At the end of the slab,
   deactivates it and returns 0. */
DBG_INLINE int fetch_next_word(struct size_class_bin *bin, struct cache_bin *result)
{
    struct span *span = bin->active_slab;
    struct slab *slab = &span->as.slab;
    size_t index = bin->next_word_index;

    while (index < SLAB_WORD_COUNT(slab) && !slab->bitmap[index].free)
        index++;
    if (index == SLAB_WORD_COUNT(slab)) {
        bin->active_slab = NULL;
        update_occupancy_bucket(span);
        return 0;
    }
    result->bitmap = slab->bitmap[index];
    result->slots = slab_get_slot(span, index * SLOTS_PER_WORD);
    result->metadata = slab->info.metadata + index * SLOTS_PER_WORD;
    result->deadline = slab->sweep_deadline;
    slab->bitmap[index].free = slab->bitmap[index].unverified = 0;
    bin->next_word_index = ++index;
    count_allocated_slots(slab, count_bits(result->bitmap.free));
    if (index * SLOTS_PER_WORD > slab->high_water_mark)
        ATOMIC_STORE_RELEASE(slab->high_water_mark,
                             (u32)MIN_OF(index * SLOTS_PER_WORD, slab->capacity));
    if (!slab->free_count)
        remove_from_sweep_queue(span);
    return 1;
}

DBG_INLINE int fetch_from_arena(unsigned arena, size_t slot_size, int may_grow,
                                struct cache_bin *result)
{
    struct size_class_bin *bin = &central_cache.arenas[arena].bins[get_size_class(slot_size)];

    while (!bin->active_slab || !fetch_next_word(bin, result)) {
        if (!activate_slab(bin, arena, slot_size, may_grow))
            return 0;
    }
    return 1;
}

DBG_INLINE int central_cache_fetch(size_t slot_size, unsigned arena, struct cache_bin *bin)
{
    int is_filled = 0;
    unsigned attempt;

    for (attempt = 0; !is_filled && attempt < ARENA_COUNT; attempt++) {
        LOCK(ARENA_LOCK(arena));
        is_filled = fetch_from_arena(arena, slot_size, attempt == 0, bin);
        UNLOCK(ARENA_LOCK(arena));
        arena = (arena + 1) % ARENA_COUNT;
    }
    return is_filled;
}

/* Freeing */

INTERNAL DBG_NOINLINE void central_cache_return_bin(const struct cache_bin *bin)
{
    struct span *span = span_get(bin->slots);
    unsigned arena = span->as.slab.arena;
    size_t mask;
    struct bitmap_word *word = get_slot_bit(span, bin->slots, &mask);

    LOCK(ARENA_LOCK(arena));
    mask = bin->bitmap.free * mask & ~word->free; /* shifts bit 0 to the position of `slots` */
    word->free |= mask;
    word->unverified |= bin->bitmap.unverified & mask;
    count_freed_slots(span, count_bits(mask));
    schedule_immediate_sweep(span);
    UNLOCK(ARENA_LOCK(arena));
}

/* Marks `slot` free and unverified. */
DBG_INLINE void recycle_slot(struct span *span, const u8 *slot, size_t deadline)
{
    size_t mask;
    struct bitmap_word *word = get_slot_bit(span, slot, &mask);

    DBG_ASSERT(!(word->free & mask));
    word->free |= mask;
    COMPILER_BARRIER(); /* one vector update of both members would delay the word's next slot */
    word->unverified |= mask;
    if (UNLIKELY(!span->as.slab.sweep_next))
        append_to_sweep_queue(span, deadline);
    count_freed_slots(span, 1);
}

/* Recycles the leading slots of [slots, end) that belong to `arena`, whose lock is held. Returns
   the first element that it did not recycle. */
DBG_INLINE u8 *const *recycle_into_arena(unsigned arena, u8 *const *slots, u8 *const *end,
                                         size_t deadline)
{
    for (; slots < end; slots++) {
        struct span *span = span_get(*slots);

        if (UNLIKELY(span->kind != SPAN_SLAB || span->as.slab.arena != arena))
            break;
        recycle_slot(span, *slots, deadline);
    }
    return slots;
}

INTERNAL DBG_HOTTEST size_t central_cache_recycle(u8 *const *slots, size_t count, size_t deadline)
{
    u8 *const *cursor = slots;

    while (cursor < slots + count && span_get(*cursor)->kind == SPAN_SLAB) {
        unsigned arena = span_get(*cursor)->as.slab.arena;

        LOCK(ARENA_LOCK(arena));
        cursor = recycle_into_arena(arena, cursor, slots + count, deadline);
        UNLOCK(ARENA_LOCK(arena));
    }
    return (size_t)(cursor - slots);
}

/* Sweeping */

/* Marks the free `slot` as allocated, so that no thread reuses it before it is reported. */
LOCAL void reserve_corrupted_slot(struct span *span, const u8 *slot)
{
    size_t mask;
    struct bitmap_word *word = get_slot_bit(span, slot, &mask);

    word->free &= ~mask;
    word->unverified &= ~mask;
    count_allocated_slots(&span->as.slab, 1);
    if (span->link)
        update_occupancy_bucket(span);
}

LOCAL void remove_slab(struct span *span)
{
    struct size_class_bin *bin = span->as.slab.bin;

    bin->slab_count--;
    bin->slot_count -= span->as.slab.capacity;
    bin->free_count -= span->as.slab.capacity;
    if (bin->active_slab == span)
        bin->active_slab = NULL;
    else
        span_list_remove(span);
    slab_destroy(span);
}

#ifdef DBGMALLOC_ASSERTIONS
LOCAL size_t count_free_bits(const struct slab *slab)
{
    size_t count = 0;
    size_t index;

    for (index = 0; index < SLAB_WORD_COUNT(slab); index++)
        count += count_bits(slab->bitmap[index].free);
    return count;
}
#endif

/* Returns the first corrupted slot of a slab. If there is none, dequeues the slab, destroys it if
   it is empty, and returns NULL. */
LOCAL u8 *sweep_slab(struct span *span, slot_verifier *is_intact)
{
    u8 *corrupted = slab_verify_free_slots(span, is_intact);

    DBG_ASSERT(count_free_bits(&span->as.slab) == span->as.slab.free_count);
    if (corrupted) {
        reserve_corrupted_slot(span, corrupted);
        return corrupted;
    }
    remove_from_sweep_queue(span);
    if (span->as.slab.free_count == span->as.slab.capacity)
        remove_slab(span);
    return NULL;
}

INTERNAL u8 *central_cache_sweep(unsigned arena, int is_own_arena, size_t now,
                                 slot_verifier *is_intact)
{
    struct span *span;
    u8 *corrupted = NULL;

    if (is_own_arena)
        LOCK(ARENA_LOCK(arena));
    else if (!TRY_LOCK(ARENA_LOCK(arena)))
        return NULL;
    while (!corrupted && (span = central_cache.arenas[arena].sweep_queue) != NULL &&
           (span->as.slab.needs_immediate_sweep || IS_EXPIRED(span->as.slab.sweep_deadline, now)))
        corrupted = sweep_slab(span, is_intact);
    UNLOCK(ARENA_LOCK(arena));
    return corrupted;
}
