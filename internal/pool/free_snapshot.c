/*
 * Detects the program's writes to released chunks.
 *
 * An allocator may store data anywhere in its free memory, so no fill pattern can be verified
 * there. Timing distinguishes the program's writes from the allocator's: the chunks are copied when
 * the allocator returns, and compared before it next runs, so it never follows a corrupted link. To
 * bound the work, a snapshot covers only the newest chunks, and the older of those only in their
 * first bytes, where allocators store links.
 *
 *   snapshot buffer   | entry 0 | entry 1 | ...    ... | bytes of entry 1 | bytes of entry 0 |
 */
#include "../report/report.h"
#include "chunk.h"

/* Each chunk may use half of the part of SNAPSHOT_BYTE_BUDGET that newer chunks left unused, and
   always SNAPSHOT_MIN_LENGTH bytes. */
#define SNAPSHOT_BYTE_BUDGET (PORT_LARGE_TABLES ? 4096 : 256)
#define SNAPSHOT_MIN_LENGTH (2 * sizeof(void *))

#define SNAPSHOT_MIN_CAPACITY 32

/* The part of one chunk that a snapshot covers. */
struct snapshot_entry {
    u8 *start;
    size_t length;
};

/* Returns how many bytes of `chunk` to copy, when newer chunks have taken `used_bytes`. */
DBG_INLINE size_t get_snapshot_length(const struct chunk *chunk, size_t used_bytes)
{
    size_t length = chunk_get_slot_size(chunk);

    if (UNLIKELY(length > SNAPSHOT_BYTE_BUDGET || used_bytes + 2 * length > SNAPSHOT_BYTE_BUDGET)) {
        size_t unused_bytes = SNAPSHOT_BYTE_BUDGET - MIN_OF(used_bytes, SNAPSHOT_BYTE_BUDGET);

        length = MIN_OF(length, MAX_OF(unused_bytes / 2, SNAPSHOT_MIN_LENGTH));
    }
#ifdef PORT_HAS_ALLOCATE
    /* Allocate() rounds sizes up, so its free-list node extends past the smallest blocks. */
    if (chunk->metadata.family == FAMILY_ALLOCATE)
        length = MAX_OF(length, SNAPSHOT_MIN_LENGTH);
#endif
    return length;
}

/* Fills the snapshot buffer of `pool`. Returns 0 if the buffer is too small. */
DBG_INLINE int copy_released_chunks(struct pool *pool)
{
    const struct chunk *chunk = pool->lists[CHUNK_RELEASED].newest;
    size_t entry_count = MIN_OF(pool->lists[CHUNK_RELEASED].count, MAX_SNAPSHOT_CHUNKS);
    struct snapshot_entry *entries = pool->snapshot;
    size_t capacity = pool->snapshot_capacity;
    size_t used_bytes = 0;
    size_t index;

    if (capacity < entry_count * sizeof *entries)
        return 0;
    for (index = 0; index < entry_count; index++, chunk = chunk->older) {
        size_t length = get_snapshot_length(chunk, used_bytes);

        used_bytes += length;
        if (used_bytes > capacity - entry_count * sizeof *entries)
            return 0;
        entries[index].start = chunk->range.node.start;
        entries[index].length = length;
        memcpy((u8 *)entries + (capacity - used_bytes), chunk->range.node.start, length);
    }
    pool->snapshot_entry_count = (unsigned)entry_count;
    return 1;
}

INTERNAL void snapshot_free(struct pool *pool)
{
    if (pool->snapshot)
        metadata_free(pool->snapshot, pool->snapshot_capacity);
}

/* Doubles the snapshot buffer of `pool`, and discards its contents. Returns 0 if out of memory. */
LOCAL DBG_NOINLINE int grow_snapshot_buffer(struct pool *pool)
{
    size_t capacity = MAX_OF(2 * pool->snapshot_capacity, SNAPSHOT_MIN_CAPACITY);
    struct snapshot_entry *buffer = (struct snapshot_entry *)metadata_allocate(capacity);

    if (!buffer)
        return 0;
    snapshot_free(pool);
    pool->snapshot = buffer;
    pool->snapshot_capacity = capacity;
    return 1;
}

INTERNAL DBG_HOT void snapshot_capture(struct pool *pool)
{
    pool->snapshot_entry_count = 0;
    while (!copy_released_chunks(pool) && grow_snapshot_buffer(pool)) {
    }
}

/* Reports that the memory of `entry` differs from `expected`, and restores it. */
LOCAL DBG_NOINLINE void
report_snapshot_mismatch(const struct pool *pool, const struct snapshot_entry *entry,
                         const u8 *expected, enum detection_point detection_point, stack_id stack)
{
    struct chunk *chunk = pool->lists[CHUNK_RELEASED].newest;
    struct finding finding;
    struct block block;
    size_t begin = 0;
    size_t end = entry->length;

    while (chunk->range.node.start != entry->start)
        chunk = chunk->older;
    chunk_get_block(chunk, &block);
    while (begin + 1 < end && block.slot[begin] == expected[begin])
        begin++;
    while (begin + 1 < end && block.slot[end - 1] == expected[end - 1])
        end--;
    init_finding(&finding, KIND_USE_AFTER_FREE, "%l written %w %b", stack);
    finding.detection_point = detection_point;
    finding.block = &block;
    finding.address = block.slot + begin;
    finding.length = end - begin;
    report_finding(&finding);
    memcpy(block.slot, expected, end);
}

INTERNAL DBG_HOT int snapshot_verify(const struct pool *pool, enum detection_point detection_point,
                                     stack_id stack)
{
    const struct snapshot_entry *entry = pool->snapshot;
    size_t offset = pool->snapshot_capacity;
    unsigned remaining_count;
    int finding_count = 0;

    if (POOL_IS_STALE(pool))
        return 0;
    for (remaining_count = pool->snapshot_entry_count; remaining_count; remaining_count--) {
        const u8 *expected;

        offset -= entry->length;
        expected = (const u8 *)pool->snapshot + offset;
        if (UNLIKELY(memcmp(entry->start, expected, entry->length) != 0)) {
            report_snapshot_mismatch(pool, entry, expected, detection_point, stack);
            finding_count++;
        }
        entry++;
    }
    return finding_count;
}

DBG_INLINE void snapshot_verify_and_discard(struct pool *pool, stack_id stack)
{
    if (pool->snapshot_entry_count)
        snapshot_verify(pool, DETECTED_ON_HEAP_CHECK, stack);
    pool->snapshot_entry_count = 0;
}
