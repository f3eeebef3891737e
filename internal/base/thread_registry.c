/*
 * Numbers the threads, and encodes two of those numbers in a block's 16-bit `thread` member.
 *
 * A value up to MAX_THREAD_NUMBER is the thread that allocated the block, and that also freed it if
 * it is freed. A larger value is the ID of an interned pair: an allocating and a freeing thread.
 */
#include "thread_registry.h"

#include "hash_table.h"

#if PORT_THREADS

#define MAX_THREAD_PAIR_COUNT (USHRT_MAX - MAX_THREAD_NUMBER)

/* The low half of a pair is the freeing thread, and the high half is the allocating thread. */
#define PACK_THREAD_PAIR(allocating, freeing) ((u32)(allocating) << 16 | (freeing))
#define THREAD_PAIR_KEY(pair) HASH_COMBINE(0, (hash64)(pair))

/* Writes require LOCK_STATISTICS. */
static struct {
    struct thread_record *records; /* newest first */
    struct hash_table pair_ids;    /* by pair */
    struct hash_table pairs;       /* by ID */
    unsigned pair_count;
} thread_registry;

LOCAL unsigned get_last_thread_number(void)
{
    const struct thread_record *record = ATOMIC_LOAD_ACQUIRE(thread_registry.records);

    return record ? record->number : 0;
}

INTERNAL int thread_registry_is_full(void)
{
    return get_last_thread_number() == MAX_THREAD_NUMBER;
}

INTERNAL int thread_registry_has_several(void)
{
    return get_last_thread_number() > 1;
}

INTERNAL void thread_registry_add(struct thread_record *record)
{
    LOCK(LOCK_STATISTICS);
    if (!thread_registry_is_full()) {
        record->number = (u16)(get_last_thread_number() + 1);
        record->next = thread_registry.records;
        ATOMIC_STORE_RELEASE(thread_registry.records, record);
    }
    UNLOCK(LOCK_STATISTICS);
}

INTERNAL const struct thread_record *thread_registry_find(unsigned number)
{
    const struct thread_record *record = ATOMIC_LOAD_ACQUIRE(thread_registry.records);

    while (record && record->number != number)
        record = record->next;
    return record;
}

/* Returns the ID of `pair`, or 0 if out of memory or IDs. */
LOCAL DBG_NOINLINE u16 intern_thread_pair(u32 pair)
{
    uptr id;

    if (ATOMIC_LOAD_ACQUIRE(thread_registry.pair_count) == MAX_THREAD_PAIR_COUNT)
        return 0;
    LOCK(LOCK_STATISTICS);
    id = hash_table_find(&thread_registry.pair_ids, THREAD_PAIR_KEY(pair));
    if (!id && thread_registry.pair_count < MAX_THREAD_PAIR_COUNT) {
        ATOMIC_STORE_RELEASE(thread_registry.pair_count, thread_registry.pair_count + 1);
        id = MAX_THREAD_NUMBER + thread_registry.pair_count;
        if (!hash_table_insert(&thread_registry.pairs, THREAD_PAIR_KEY(id), pair) ||
            !hash_table_insert(&thread_registry.pair_ids, THREAD_PAIR_KEY(pair), id))
            id = 0;
    }
    UNLOCK(LOCK_STATISTICS);
    return (u16)id;
}

/* Loads the pair of `allocating_thread` and the thread with `stats` into that thread's cache. */
LOCAL DBG_HOT void cache_thread_pair(struct thread_stats *stats, u16 allocating_thread)
{
    u32 pair = PACK_THREAD_PAIR(allocating_thread, stats->thread_number);
    u16 id = (u16)hash_table_find(&thread_registry.pair_ids, THREAD_PAIR_KEY(pair));

    stats->paired_thread = allocating_thread;
    stats->pair_id = LIKELY(id) ? id : intern_thread_pair(pair);
}

DBG_INLINE void record_freeing_thread(struct block_metadata *metadata, struct thread_stats *stats)
{
    if (LIKELY(metadata->thread == stats->thread_number))
        return;
    if (UNLIKELY(metadata->thread != stats->paired_thread))
        cache_thread_pair(stats, metadata->thread);
    metadata->thread = stats->pair_id;
}

LOCAL u32 get_thread_pair(const struct block_metadata *metadata)
{
    u16 value = metadata->thread;

    return value <= MAX_THREAD_NUMBER
               ? PACK_THREAD_PAIR(value, value)
               : (u32)hash_table_find(&thread_registry.pairs, THREAD_PAIR_KEY(value));
}

INTERNAL unsigned get_allocating_thread(const struct block_metadata *metadata)
{
    return get_thread_pair(metadata) >> 16;
}

INTERNAL unsigned get_freeing_thread(const struct block_metadata *metadata)
{
    return get_thread_pair(metadata) & 0xffff;
}

#endif
