/*
 * Stores the chunks of all pools in one range set for each nesting level, and in their pool's
 * lists.
 *
 * Checks look up addresses from any thread and from signal handlers, so they cannot take a lock.
 * A look-up retries instead if a set changed meanwhile. It may have read a removed chunk by then,
 * so with PORT_THREADS chunks are recycled but never freed.
 */
#include "chunk.h"

/* Without a limit, a signal handler would wait forever for the change that it interrupted. */
#define MAX_CHUNK_LOOKUP_ATTEMPTS 1000

static struct {
    struct range_set sets[POOL_LEVEL_COUNT];
    unsigned level_count;
    struct chunk *free_list; /* linked by `older`; at most one chunk without PORT_THREADS */
} chunk_table;

DBG_INLINE size_t chunk_get_slot_size(const struct chunk *chunk)
{
    return OCCUPIED_SIZE(chunk->range.length);
}

DBG_INLINE void chunk_get_block(struct chunk *chunk, struct block *block)
{
    size_t length = ATOMIC_LOAD_ACQUIRE(chunk->range.length);
    size_t redzone = ATOMIC_LOAD_ACQUIRE(chunk->redzone);

    block->slot = ATOMIC_LOAD_ACQUIRE(chunk->range.node.start);
    block->slot_size = OCCUPIED_SIZE(length);
    block->user_begin = block->slot + redzone;
    block->size = length - 2 * redzone;
    block->metadata = &chunk->metadata;
    block->is_small = 0;
}

DBG_INLINE void append_to_chunk_list(struct chunk *chunk, enum chunk_state state)
{
    struct chunk_list *list = &chunk->pool->lists[state];

    chunk->newer = NULL;
    chunk->older = list->newest;
    *(chunk->older ? &chunk->older->newer : &list->oldest) = chunk;
    list->newest = chunk;
    list->count++;
    list->total_bytes += chunk_get_slot_size(chunk);
    ATOMIC_STORE_RELEASE(chunk->state, (u8)state);
}

DBG_INLINE void remove_from_chunk_list(const struct chunk *chunk)
{
    struct chunk_list *list = &chunk->pool->lists[chunk->state];

    DBG_ASSERT(list->count && list->total_bytes >= chunk_get_slot_size(chunk));
    *(chunk->older ? &chunk->older->newer : &list->oldest) = chunk->newer;
    *(chunk->newer ? &chunk->newer->older : &list->newest) = chunk->older;
    list->count--;
    list->total_bytes -= chunk_get_slot_size(chunk);
}

INTERNAL DBG_HOT void chunk_set_state(struct chunk *chunk, enum chunk_state state)
{
    DBG_ASSERT((int)state == chunk->state + 1);
    remove_from_chunk_list(chunk);
    append_to_chunk_list(chunk, state);
}

INTERNAL DBG_NOINLINE void *allocate_pool_metadata(size_t size)
{
    void *memory = metadata_allocate(size);

    if (!memory && !PORT_THREADS) {
        struct thread *thread = get_thread_if_inside();

        runtime_disable_yield();
        quarantine_drain(&thread->quarantine_cache, &thread->heap_cache, 0);
        runtime_enable_yield();
        memory = metadata_allocate(size);
    }
    return memory;
}

DBG_INLINE void recycle_chunk(struct chunk *chunk)
{
    if (!PORT_THREADS && chunk_table.free_list) {
        metadata_free(chunk, sizeof *chunk);
    } else {
        chunk->older = chunk_table.free_list;
        chunk_table.free_list = chunk;
    }
}

DBG_INLINE struct chunk *chunk_create(struct pool *pool, unsigned level, u8 *slot, size_t size,
                                      size_t redzone)
{
    struct chunk *chunk = chunk_table.free_list;

    DBG_ASSERT(level < POOL_LEVEL_COUNT && redzone <= MAX_POOL_REDZONE);
    if (!chunk)
        chunk = (struct chunk *)allocate_pool_metadata(sizeof *chunk);
    if (!chunk)
        return NULL;
    chunk_table.free_list = chunk->older;
    memset(&chunk->metadata, 0, sizeof chunk->metadata);
    chunk->level = (u8)level;
    ATOMIC_STORE_RELEASE(chunk->pool, pool);
    ATOMIC_STORE_RELEASE(chunk->range.node.start, slot);
    ATOMIC_STORE_RELEASE(chunk->range.length, size + 2 * redzone);
    ATOMIC_STORE_RELEASE(chunk->redzone, (u16)redzone);
    if (!range_set_insert(&chunk_table.sets[level], &chunk->range)) {
        recycle_chunk(chunk);
        return NULL;
    }
    append_to_chunk_list(chunk, CHUNK_LIVE);
    if (level >= chunk_table.level_count)
        ATOMIC_STORE_RELEASE(chunk_table.level_count, level + 1);
    return chunk;
}

DBG_INLINE void chunk_destroy(struct chunk *chunk)
{
    remove_from_chunk_list(chunk);
    range_set_remove(&chunk_table.sets[chunk->level], &chunk->range);
    recycle_chunk(chunk);
}

DBG_INLINE unsigned chunk_get_level_count(void)
{
    return ATOMIC_LOAD_ACQUIRE(chunk_table.level_count);
}

DBG_INLINE struct chunk *chunk_find_containing(unsigned level, const void *address)
{
    return (struct chunk *)range_set_find_first(&chunk_table.sets[level], (uptr)address,
                                                (uptr)address);
}

DBG_INLINE struct chunk *chunk_find_next(unsigned level, uptr previous, uptr last)
{
    return (struct chunk *)range_set_find_next(&chunk_table.sets[level], previous, last);
}

/* Like chunk_find_containing(), with no lock. Sets `*block` if it returns a chunk. */
DBG_INLINE struct chunk *find_chunk_lock_free(unsigned level, const void *address,
                                              struct block *block)
{
    unsigned attempt;

    for (attempt = 0; attempt < MAX_CHUNK_LOOKUP_ATTEMPTS; attempt++) {
        unsigned version = range_set_get_version();
        struct chunk *chunk;

        if (version & 1)
            continue;
        chunk = (struct chunk *)range_set_find(&chunk_table.sets[level], address);
        if (chunk)
            chunk_get_block(chunk, block);
        if (version == range_set_get_version())
            return chunk;
    }
    return NULL;
}

INTERNAL DBG_HOT enum lookup_result find_pool_block(const void *address, struct block *block)
{
    unsigned level = chunk_get_level_count();

    while (level--) {
        const struct chunk *chunk = find_chunk_lock_free(level, address, block);

        if (!chunk || (ATOMIC_LOAD_ACQUIRE(chunk->state) == CHUNK_RELEASED &&
                       ATOMIC_LOAD_ACQUIRE(ATOMIC_LOAD_ACQUIRE(chunk->pool)->open_count)))
            continue;
        if (chunk->metadata.state != BLOCK_UNUSED && !POOL_IS_STALE(chunk->pool))
            return LOOKUP_BLOCK;
    }
    return LOOKUP_FOREIGN;
}

INTERNAL enum lookup_result find_pool_block_at_level(const void *address, unsigned level,
                                                     struct block *block)
{
    struct chunk *chunk;

    if (level >= chunk_get_level_count())
        return LOOKUP_FOREIGN;
    chunk = chunk_find_containing(level, address);
    if (!chunk)
        return LOOKUP_UNALLOCATED;
    chunk_get_block(chunk, block);
    return LOOKUP_BLOCK;
}

/* `cursor->pool_position` is the level plus 1, and `cursor->address` is the last address of the
   previous chunk. Released chunks are skipped because they need not hold FILL_FREED. */
INTERNAL int find_next_pool_block(struct block_cursor *cursor, struct block *block)
{
    while ((unsigned)cursor->pool_position <= chunk_table.level_count) {
        struct chunk *chunk = chunk_find_next((unsigned)cursor->pool_position - 1,
                                              (uptr)cursor->address, DBG_SIZE_MAX);

        cursor->address = chunk ? (const u8 *)RANGE_LAST_ADDRESS(&chunk->range) : NULL;
        if (!chunk) {
            cursor->pool_position++;
        } else if (chunk->state != CHUNK_RELEASED && !POOL_IS_STALE(chunk->pool)) {
            chunk_get_block(chunk, block);
            return 1;
        }
    }
    return 0;
}
