/* Creates slabs, converts between addresses and slots, and verifies a slab's free slots. */
#include "slab_heap.h"
#include "../base/base.h"

#define MIN_SLOTS_PER_SLAB 4

/* A reciprocal with this many fraction bits divides exactly within a slab of up to 1 MB. It is
   shifted in two halves, so that the code also compiles for 32 bits. */
#define RECIPROCAL_BITS 36

DBG_INLINE size_t divide_by_slot_size(const struct slab_info *info, size_t offset)
{
    if (sizeof offset <= 4)
        return offset / info->slot_size;
    return offset * info->reciprocal >> RECIPROCAL_BITS / 2 >> RECIPROCAL_BITS / 2;
}

DBG_INLINE size_t slab_get_slot_index(const struct span *span, const void *address)
{
    return divide_by_slot_size(&span->as.slab.info, (uptr)address - (uptr)span->start);
}

DBG_INLINE u8 *slab_get_slot(const struct span *span, size_t index)
{
    return span->start + index * span->as.slab.info.slot_size;
}

DBG_INLINE void slab_locate_slot(const struct slab_info *info, const void *address, size_t offset,
                                 struct block *block)
{
    size_t index = divide_by_slot_size(info, offset);

    block->slot_size = info->slot_size;
    block->slot = (u8 *)((uptr)address - offset) + index * block->slot_size;
    block->metadata = info->metadata + index;
}

DBG_INLINE void slab_load_user_range(struct block *block)
{
    block->user_begin = block->slot + ((size_t)1 << block->metadata->redzone_log2);
    block->size = block->metadata->small_size;
    block->is_small = block->metadata->redzone_log2 == SMALL_REDZONE_LOG2;
}

DBG_INLINE void slab_get_block(const struct span *span, size_t index, struct block *block)
{
    block->slot = slab_get_slot(span, index);
    block->slot_size = span->as.slab.info.slot_size;
    block->metadata = span->as.slab.info.metadata + index;
    slab_load_user_range(block);
}

/* Verification. Adjacent slots are verified as one range. Ranges may be far apart, so a batch of
   them is prefetched before the first is read. */

#define RANGES_PER_BATCH 32

struct slot_range {
    u8 *start;
    size_t size;
};

/* Stores and prefetches the ranges of unverified slots from the bitmap word `*word_index` on, and
   advances `*word_index`. Stops after the word that completes a batch. Returns the range count. */
DBG_INLINE size_t collect_unverified_ranges(const struct span *span, size_t *word_index,
                                            struct slot_range *ranges)
{
    const struct slab *slab = &span->as.slab;
    size_t count = 0;

    for (; *word_index < SLAB_WORD_COUNT(slab) && count < RANGES_PER_BATCH; ++*word_index) {
        size_t bits = slab->bitmap[*word_index].unverified;
        size_t first_bits = bits & ~(bits << 1);
        size_t last_bits = bits & ~(bits >> 1);

        for (; first_bits; first_bits &= first_bits - 1, last_bits &= last_bits - 1) {
            size_t first = find_lowest_bit(first_bits);
            u8 *start = slab_get_slot(span, *word_index * SLOTS_PER_WORD + first);
            size_t size = (find_lowest_bit(last_bits) - first + 1) * slab->info.slot_size;

            PREFETCH(start);
            PREFETCH(start + MIN_OF(size / 2, CACHE_LINE));
            PREFETCH(start + size - 1);
            ranges[count].start = start;
            ranges[count++].size = size;
        }
    }
    return count;
}

/* Returns the first corrupted slot of `range`, or its last slot if none is corrupted any more. */
LOCAL DBG_NOINLINE u8 *find_corrupted_slot(const struct slot_range *range, size_t slot_size,
                                           slot_verifier *is_intact)
{
    u8 *slot = range->start;

    while (slot + slot_size < range->start + range->size && is_intact(slot, slot_size))
        slot += slot_size;
    return slot;
}

INTERNAL DBG_HOT u8 *slab_verify_free_slots(const struct span *span, slot_verifier *is_intact)
{
    const struct slab *slab = &span->as.slab;
    size_t collected_word_count = 0;
    size_t verified_word_count = 0;

    while (verified_word_count < SLAB_WORD_COUNT(slab)) {
        struct slot_range ranges[RANGES_PER_BATCH + SLOTS_PER_WORD / 2];
        size_t range_count = collect_unverified_ranges(span, &collected_word_count, ranges);
        size_t index;

        for (index = 0; index < range_count; index++) {
            if (UNLIKELY(!is_intact(ranges[index].start, ranges[index].size)))
                return find_corrupted_slot(&ranges[index], slab->info.slot_size, is_intact);
        }
        while (verified_word_count < collected_word_count)
            slab->bitmap[verified_word_count++].unverified = 0;
    }
    return NULL;
}

/* Creation */

/* The extra element is for the partial slot at the end of the slab. */
#define SLAB_METADATA_SIZE(slab) (((slab)->capacity + (size_t)1) * sizeof(struct block_metadata))

/* The padding prevents false sharing with the bitmap of another arena's slab. */
#define SLAB_BITMAP_SIZE(slab) (SLAB_WORD_COUNT(slab) * sizeof(struct bitmap_word) + 2 * CACHE_LINE)

/* Allocates the metadata and the bitmap of `slab`, with all slots free. They are separate
   allocations, so that the bitmaps of many slabs share a page. Returns 0 if out of memory. */
LOCAL int allocate_slab_tables(struct slab *slab)
{
    size_t index;

    slab->bitmap = metadata_allocate(SLAB_BITMAP_SIZE(slab));
    if (!slab->bitmap)
        return 0;
    slab->info.metadata = metadata_allocate(SLAB_METADATA_SIZE(slab));
    if (!slab->info.metadata) {
        metadata_free(slab->bitmap, SLAB_BITMAP_SIZE(slab));
        return 0;
    }
    for (index = 0; index < SLAB_WORD_COUNT(slab); index++)
        slab->bitmap[index].free = DBG_SIZE_MAX;
    slab->bitmap[index - 1].free >>= index * SLOTS_PER_WORD - slab->capacity;
    slab->free_count = slab->capacity;
    return 1;
}

/* Makes the first `size` bytes of `span` a slab. Returns 0 if out of memory. Requires LOCK_HEAP. */
LOCAL int init_slab(struct span *span, size_t size, size_t slot_size)
{
    struct slab *slab = &span->as.slab;

    slab->info.negated_start = 0 - (uptr)span->start;
    slab->info.size = size;
    slab->info.slot_size = (u32)slot_size;
    slab->info.reciprocal =
        (u32)(((size_t)1 << RECIPROCAL_BITS / 2 << RECIPROCAL_BITS / 2) / slot_size + 1);
    slab->capacity = (u32)(size / slot_size);
    if (!allocate_slab_tables(slab))
        return 0;
    slab_table_insert(&slab->info);
    ATOMIC_STORE_RELEASE(span->kind, (u8)SPAN_SLAB);
    return 1;
}

INTERNAL struct span *slab_create(size_t slot_size, size_t min_size)
{
    size_t size = ROUND_UP(MAX_OF(MIN_SLOTS_PER_SLAB * slot_size, min_size), PORT_MAP_GRANULARITY);
    struct span *span;

    LOCK(LOCK_HEAP);
    span = span_allocate(size, 1);
    if (span && !init_slab(span, size, slot_size)) {
        span_free(span);
        span = NULL;
    }
    UNLOCK(LOCK_HEAP);
    return span;
}

INTERNAL void slab_destroy(struct span *span)
{
    struct slab slab = span->as.slab;

    DBG_ASSERT(slab.free_count == slab.capacity && !slab.sweep_next);
    LOCK(LOCK_HEAP);
    span_free(span);
    UNLOCK(LOCK_HEAP);
    metadata_free(slab.info.metadata, SLAB_METADATA_SIZE(&slab));
    metadata_free(slab.bitmap, SLAB_BITMAP_SIZE(&slab));
}
