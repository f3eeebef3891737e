/* Operations on a table that has one byte for each granule of the program's memory. The shadow map
   and the uninit bitmap are such tables. */
#ifndef DBGMALLOC_GRANULE_H
#define DBGMALLOC_GRANULE_H

#include "../../port/port.h"
#include "../../port/simd.h"

#define GRANULE_SIZE 8

/* A slot with more granules than this is not in a slab, so the next slot is not adjacent. */
#define MAX_PREFETCHED_GRANULES 4096

/* Sets `count` entries to `value`. `count` is at least 1. Most blocks have so few entries that two
   overlapping stores cover them. */
DBG_INLINE void granules_set(u8 *entries, size_t count, u8 value)
{
#if PORT_VECTORS
    if (LIKELY(count <= 16)) {
        size_t word = DBG_SIZE_MAX / 0xff * value;

        if (count >= 8) {
            *(vector8 *)(void *)entries = word;
            *(vector8 *)(void *)(entries + count - 8) = word;
        } else if (count >= 4) {
            *(vector4 *)(void *)entries = (u32)word;
            *(vector4 *)(void *)(entries + count - 4) = (u32)word;
        } else {
            entries[0] = entries[count / 2] = entries[count - 1] = value;
        }
        return;
    }
#endif
    memset(entries, value, count);
}

/* Prefetches the entries of the slot that follows the slot at `entries`, since a slab mostly
   allocates its slots in address order. */
DBG_INLINE void granules_prefetch_next_slot(const u8 *entries, size_t slot_size)
{
    size_t count = slot_size / GRANULE_SIZE;
    uptr next = (uptr)entries + count;

    PREFETCH((void *)(next + CACHE_LINE));
    PREFETCH((void *)(next + count));
    if (LIKELY(count <= 2 * CACHE_LINE) || count > MAX_PREFETCHED_GRANULES)
        return;
    for (; count > 2 * CACHE_LINE; count -= CACHE_LINE)
        PREFETCH((void *)(next + count - CACHE_LINE));
}

/* Returns whether any of `count` entries has a bit of `mask`. `count` is at most 8, and 8 entries
   must be readable. */
DBG_INLINE int granules_have_bits(const u8 *entries, size_t count, u8 mask)
{
#if PORT_VECTORS
    static const u8 leading_ones[16] = {1, 1, 1, 1, 1, 1, 1, 1};

    return (*(const vector8 *)(const void *)entries &
            *(const vector8 *)(const void *)(leading_ones + 8 - count) * mask) != 0;
#else
    while (count > 0 && !(entries[count - 1] & mask))
        count--;
    return count > 0;
#endif
}

#endif
