/* Maps addresses to spans and to slabs. */
#include "slab_heap.h"
#include "../base/base.h"

/* The span map. On 64 bits it covers 48-bit addresses. */

#define GRANULES_PER_LEAF ((size_t)1 << 16)
#define LEAF_COUNT (sizeof(uptr) > 4 ? (size_t)1 << 16 : 1)
#define LEAF_INDEX(address) ((uptr)(address) / PORT_MAP_GRANULARITY / GRANULES_PER_LEAF)
#define INDEX_IN_LEAF(address) ((uptr)(address) / PORT_MAP_GRANULARITY % GRANULES_PER_LEAF)

struct span_map_leaf {
    struct span *spans[GRANULES_PER_LEAF];
};

static struct span_map_leaf *span_map[LEAF_COUNT];

DBG_INLINE struct span *span_lookup(const void *address)
{
    struct span_map_leaf *leaf = LIKELY(LEAF_INDEX(address) < LEAF_COUNT)
                                     ? ATOMIC_LOAD_ACQUIRE(span_map[LEAF_INDEX(address)])
                                     : NULL;

    return leaf ? ATOMIC_LOAD_ACQUIRE(leaf->spans[INDEX_IN_LEAF(address)]) : NULL;
}

DBG_INLINE struct span *span_get(const void *address)
{
    return span_map[LEAF_INDEX(address)]->spans[INDEX_IN_LEAF(address)];
}

INTERNAL void page_map_set(const u8 *start, size_t size, struct span *span)
{
    for (; size; start += PORT_MAP_GRANULARITY, size -= PORT_MAP_GRANULARITY)
        ATOMIC_STORE_RELEASE(span_map[LEAF_INDEX(start)]->spans[INDEX_IN_LEAF(start)], span);
}

/* Returns 0 if out of memory, or if the range is above the addresses that the map covers. */
LOCAL int allocate_span_map_leaves(const u8 *start, size_t size)
{
    size_t last_index = LEAF_INDEX((uptr)start + size - 1);
    size_t index;

    if (last_index >= LEAF_COUNT)
        return 0;
    for (index = LEAF_INDEX(start); index <= last_index; index++) {
        if (!span_map[index]) {
            struct span_map_leaf *leaf = metadata_allocate(sizeof *leaf);

            if (!leaf)
                return 0;
            ATOMIC_STORE_RELEASE(span_map[index], leaf);
        }
    }
    return 1;
}

/* The slab table. It has no collisions within 2 GB; a larger table could be given a huge page. */

#define SLAB_TABLE_SIZE ((size_t)1 << 15)

static struct slab_info slab_table[SLAB_TABLE_SIZE] ATTRIBUTE((__aligned__(CACHE_LINE)));

/* Where the entry size is a power of two, one shift and one mask give the byte offset. */
DBG_INLINE struct slab_info *get_slab_table_entry(uptr address)
{
    const size_t entry_size = sizeof *slab_table;
    size_t offset =
        PORT_MAP_GRANULARITY % sizeof *slab_table == 0
            ? address / (PORT_MAP_GRANULARITY / entry_size) & (SLAB_TABLE_SIZE - 1) * entry_size
            : address / PORT_MAP_GRANULARITY % SLAB_TABLE_SIZE * entry_size;
    struct slab_info *entry = (struct slab_info *)((uptr)slab_table + offset);

    KEEP_IN_REGISTER(entry);
    return entry;
}

DBG_INLINE const struct slab_info *slab_table_lookup(const void *address)
{
    return get_slab_table_entry((uptr)address);
}

DBG_INLINE int slab_info_contains(const struct slab_info *info, const void *address, size_t *offset)
{
    *offset = (uptr)address + ATOMIC_LOAD_RELAXED(info->negated_start);
    return (int)LIKELY(*offset < ATOMIC_LOAD_RELAXED(info->size));
}

DBG_INLINE int slab_table_is_reserved(const struct slab_info *entry)
{
    return ATOMIC_LOAD_RELAXED(entry->metadata) != NULL;
}

INTERNAL int page_map_reserve(const u8 *start, size_t size)
{
    static struct block_metadata reserved_marker;
    size_t index;

    if (!allocate_span_map_leaves(start, size))
        return 0;
    for (index = 0; index < MIN_OF(size / PORT_MAP_GRANULARITY, SLAB_TABLE_SIZE); index++) {
        struct slab_info *entry = get_slab_table_entry((uptr)start + index * PORT_MAP_GRANULARITY);

        if (!slab_table_is_reserved(entry))
            ATOMIC_STORE_RELEASE(entry->metadata, &reserved_marker);
    }
    return 1;
}

/* `size` is stored last, so that a concurrent look-up never matches a partly written entry. */
INTERNAL void slab_table_insert(const struct slab_info *info)
{
    size_t offset;

    for (offset = 0; offset < info->size; offset += PORT_MAP_GRANULARITY) {
        struct slab_info *entry = get_slab_table_entry(offset - info->negated_start);

        if (entry->size)
            continue;
        entry->slot_size = info->slot_size;
        entry->reciprocal = info->reciprocal;
        ATOMIC_STORE_RELEASE(entry->metadata, info->metadata);
        ATOMIC_STORE_RELEASE(entry->negated_start, info->negated_start);
        ATOMIC_STORE_RELEASE(entry->size, info->size);
    }
}

INTERNAL void slab_table_remove(const struct slab_info *info)
{
    size_t offset;

    for (offset = 0; offset < info->size; offset += PORT_MAP_GRANULARITY) {
        struct slab_info *entry = get_slab_table_entry(offset - info->negated_start);

        if (entry->negated_start == info->negated_start)
            ATOMIC_STORE_RELEASE(entry->size, (size_t)0);
    }
}
