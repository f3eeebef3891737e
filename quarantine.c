/*
 * The quarantine with PORT_PAGED. internal/verify/verify.h has the contracts.
 *
 * Blocks move in batches, so that the shared queues are locked once for hundreds of frees:
 *
 *   free -> the thread's incoming batch -> a shared queue -> the heap
 *
 * Each arena has a queue, and a thread prefers to evict blocks of its own arena, which keeps the
 * memory of different threads separate. Oversize blocks have a separate queue.
 *
 * An evicted block is verified at once, unless it is in a slab. A slab slot stays poisoned until
 * malloc reuses and verifies it, so that its memory is fetched only once. A sweep verifies the
 * slots that are not reused by their deadline.
 */
#include "internal/base/unit.h"
#ifdef DBGMALLOC_IN_UNIT

#include "internal/base/options.h"
#include "internal/verify/verify.h"

#if PORT_PAGED

#define BATCH_CAPACITY 508
#define MAX_BATCH_BYTES ((size_t)64 << 10)

/* Oversize blocks are protected, and so use no memory. */
#define MAX_OVERSIZE_BLOCKS 4

struct quarantine_batch {
    struct quarantine_batch *next;
    size_t enqueue_time;
    size_t total_bytes;
    size_t count;
    block_handle handles[BATCH_CAPACITY];
};

struct batch_queue {
    struct quarantine_batch *oldest;
    struct quarantine_batch *newest;
    size_t length;
};

/* Protected by LOCK_QUARANTINE. The byte counts exclude oversize blocks. */
static struct {
    size_t total_enqueued_bytes; /* serves as the clock, and may wrap */
    size_t queued_bytes;
    size_t last_full_sweep_time;
    struct batch_queue oversize_queue;
    struct batch_queue arena_queues[ARENA_COUNT];
} quarantine;

/* Where the program has locked its memory under a limit, the quarantine leaves most of that limit
   to the program, whose stacks and mappings could otherwise not grow. */
DBG_INLINE size_t get_quarantine_capacity(void)
{
    return MIN_OF(options.quarantine, port_get_locked_memory_limit() / 8);
}

LOCAL void enqueue_batch(struct batch_queue *queue, struct quarantine_batch *batch)
{
    batch->next = NULL;
    batch->enqueue_time = quarantine.total_enqueued_bytes;
    if (queue->oldest)
        queue->newest->next = batch;
    else
        queue->oldest = batch;
    queue->newest = batch;
    queue->length++;
}

LOCAL struct quarantine_batch *dequeue_batch(struct batch_queue *queue)
{
    struct quarantine_batch *batch = queue->oldest;

    queue->oldest = batch->next;
    queue->length--;
    return batch;
}

LOCAL size_t get_oldest_batch_age(const struct batch_queue *queue)
{
    return quarantine.total_enqueued_bytes - queue->oldest->enqueue_time;
}

/* Dequeues the oldest batch of all arenas, or that of `preferred_arena` if it is nearly as old. */
LOCAL struct quarantine_batch *dequeue_oldest_batch(unsigned preferred_arena)
{
    struct batch_queue *selected = &quarantine.arena_queues[preferred_arena];
    struct quarantine_batch *batch;
    size_t age =
        selected->oldest ? get_oldest_batch_age(selected) + get_quarantine_capacity() / 4 : 0;
    struct batch_queue *queue;

    for (queue = quarantine.arena_queues; queue < quarantine.arena_queues + ARENA_COUNT; queue++) {
        if (queue->oldest && (!selected->oldest || get_oldest_batch_age(queue) > age)) {
            selected = queue;
            age = get_oldest_batch_age(queue);
        }
    }
    batch = dequeue_batch(selected);
    quarantine.queued_bytes -= batch->total_bytes;
    return batch;
}

LOCAL size_t get_max_batch_bytes(void)
{
    return MIN_OF(get_quarantine_capacity() / 8, MAX_BATCH_BYTES);
}

DBG_INLINE int quarantine_is_oversize(const struct block *block)
{
    return !BLOCK_IS_SMALL(block) && block->slot_size > get_quarantine_capacity() / 4;
}

/* Verifies one block, and releases it to the heap. */
LOCAL void evict_block(struct thread_cache *heap_cache, block_handle handle, stack_id stack)
{
    struct block block;

    heap_resolve_handle(handle, &block);
    verify_block(&block, DETECTED_ON_EVICTION, stack);
    shadow_mark_released(&block);
    heap_release(heap_cache, &block);
}

/* Sets `cache->deadline` to the current time plus half the capacity for each arena with a
   non-empty queue, since each arena reuses its slots at its own rate. Sets
   `cache->sweep_all_arenas` once every eighth of the capacity, so that idle arenas are swept
   too. Requires LOCK_QUARANTINE. */
LOCAL void update_sweep_deadline(struct quarantine_cache *cache)
{
    size_t delay_per_arena = MIN_OF(get_quarantine_capacity() / 2, DBG_SIZE_MAX / 8 / ARENA_COUNT);
    unsigned arena;

    cache->now = cache->deadline = quarantine.total_enqueued_bytes;
    for (arena = 0; arena < ARENA_COUNT; arena++)
        cache->deadline += quarantine.arena_queues[arena].oldest ? delay_per_arena : 0;
    cache->sweep_all_arenas = cache->now - quarantine.last_full_sweep_time >= delay_per_arena / 4;
    if (cache->sweep_all_arenas)
        quarantine.last_full_sweep_time = cache->now;
}

/* Makes the next sweep through `cache` verify every recycled slot. */
LOCAL void expire_sweep_deadlines(struct quarantine_cache *cache)
{
    cache->deadline = quarantine.total_enqueued_bytes;
    cache->now = quarantine.total_enqueued_bytes + DBG_SIZE_MAX / 4;
    cache->sweep_all_arenas = 1;
}

/* Recycles the slab slots of `batch` from `index` on. Returns the index of the first block that is
   not in a slab, or `batch->count`. */
LOCAL size_t recycle_slab_slots(const struct quarantine_cache *cache,
                                const struct quarantine_batch *batch, size_t index)
{
    return index + heap_recycle(batch->handles + index, batch->count - index, cache->deadline);
}

LOCAL void sweep_recycled_slots(const struct quarantine_cache *cache,
                                struct thread_cache *heap_cache, stack_id stack)
{
    block_handle corrupted;

    while ((corrupted = heap_sweep(heap_cache, cache->sweep_all_arenas, cache->now,
                                   shadow_range_is_poisoned)) != NULL)
        evict_block(heap_cache, corrupted, stack);
}

/* Evicts every block of `batch`, and keeps `batch` for reuse. */
LOCAL void evict_batch(struct quarantine_cache *cache, struct thread_cache *heap_cache,
                       struct quarantine_batch *batch, stack_id stack)
{
    size_t index = recycle_slab_slots(cache, batch, 0);

    for (; index < batch->count; index = recycle_slab_slots(cache, batch, index + 1))
        evict_block(heap_cache, batch->handles[index], stack);
    if (cache->recycled)
        metadata_free(cache->recycled, sizeof *cache->recycled);
    cache->recycled = batch;
}

/* Dequeues a batch that exceeds the quarantine's limits, or returns NULL. The size limit allows for
   one incoming batch. Requires LOCK_QUARANTINE. */
LOCAL struct quarantine_batch *dequeue_expired_batch(unsigned preferred_arena)
{
    struct batch_queue *oversize_queue = &quarantine.oversize_queue;

    if (oversize_queue->length > MAX_OVERSIZE_BLOCKS ||
        (oversize_queue->oldest &&
         get_oldest_batch_age(oversize_queue) >= get_quarantine_capacity()))
        return dequeue_batch(oversize_queue);
    if (quarantine.queued_bytes > get_quarantine_capacity() - get_max_batch_bytes())
        return dequeue_oldest_batch(preferred_arena);
    return NULL;
}

/* Adds `batch` to `queue`, and evicts the batches that then exceed the quarantine's limits. */
LOCAL DBG_NOINLINE void submit_batch(struct quarantine_cache *cache,
                                     struct thread_cache *heap_cache, struct batch_queue *queue,
                                     struct quarantine_batch *batch, stack_id stack)
{
    struct batch_queue expired = {NULL, NULL, 0};

    LOCK(LOCK_QUARANTINE);
    if (queue != &quarantine.oversize_queue) {
        quarantine.total_enqueued_bytes += batch->total_bytes;
        quarantine.queued_bytes += batch->total_bytes;
    }
    enqueue_batch(queue, batch);
    while ((batch = dequeue_expired_batch(heap_get_cache_arena(heap_cache))) != NULL)
        enqueue_batch(&expired, batch);
    update_sweep_deadline(cache);
    UNLOCK(LOCK_QUARANTINE);
    while (expired.oldest)
        evict_batch(cache, heap_cache, dequeue_batch(&expired), stack);
    sweep_recycled_slots(cache, heap_cache, stack);
}

/* Returns an empty batch, or NULL if out of memory. */
LOCAL DBG_NOINLINE struct quarantine_batch *create_batch(struct quarantine_cache *cache)
{
    struct quarantine_batch *batch =
        cache->recycled ? cache->recycled : metadata_allocate(sizeof *batch);

    cache->recycled = NULL;
    cache->max_batch_bytes = get_max_batch_bytes();
    if (batch)
        batch->total_bytes = batch->count = 0;
    return batch;
}

DBG_INLINE void append_to_batch(struct quarantine_batch *batch, block_handle handle,
                                size_t slot_size)
{
    batch->handles[batch->count++] = handle;
    batch->total_bytes += slot_size;
}

/* Puts one block in the oversize queue. Evicts the block at once if out of memory. */
LOCAL DBG_NOINLINE void quarantine_put_unbatched(struct quarantine_cache *cache,
                                                 struct thread_cache *heap_cache,
                                                 block_handle handle, size_t slot_size,
                                                 stack_id stack)
{
    struct quarantine_batch *batch = create_batch(cache);

    if (!batch) {
        evict_block(heap_cache, handle, stack);
        return;
    }
    append_to_batch(batch, handle, slot_size);
    submit_batch(cache, heap_cache, &quarantine.oversize_queue, batch, stack);
}

/* Submits the incoming batch to the arena of its first block. A thread mostly frees blocks of one
   arena: its own, or its producer's. */
DBG_INLINE void flush_incoming_batch(struct quarantine_cache *cache,
                                     struct thread_cache *heap_cache, stack_id stack)
{
    struct quarantine_batch *batch = cache->incoming;
    unsigned arena = heap_get_block_arena(heap_cache, batch->handles[0]);

    cache->incoming = NULL;
    submit_batch(cache, heap_cache, &quarantine.arena_queues[arena], batch, stack);
}

/* Returns the memory that the freed `block` keeps in use. For a protected block that is only a span
   descriptor and page table entries. With 32-bit addresses, its address space is scarcer. */
DBG_INLINE size_t get_quarantine_cost(const struct block *block)
{
    if (BLOCK_IS_SMALL(block) || LIKELY(!BLOCK_IS_PROTECTED(block)))
        return block->slot_size;
    return sizeof(uptr) > 4 ? 512 + block->slot_size / 512 : block->slot_size;
}

DBG_INLINE void quarantine_put(struct quarantine_cache *cache, struct thread_cache *heap_cache,
                               const struct block *block, stack_id stack)
{
    struct quarantine_batch *batch = cache->incoming;

    if (UNLIKELY(!batch))
        batch = cache->incoming = create_batch(cache);
    if (UNLIKELY(!batch || quarantine_is_oversize(block))) {
        quarantine_put_unbatched(cache, heap_cache, heap_get_handle(block), block->slot_size,
                                 stack);
        return;
    }
    append_to_batch(batch, heap_get_handle(block), get_quarantine_cost(block));
    if (UNLIKELY(batch->count == BATCH_CAPACITY || batch->total_bytes >= cache->max_batch_bytes))
        flush_incoming_batch(cache, heap_cache, stack);
}

INTERNAL void quarantine_drain(struct quarantine_cache *cache, struct thread_cache *heap_cache,
                               stack_id stack)
{
    expire_sweep_deadlines(cache);
    while (quarantine.oversize_queue.oldest)
        evict_batch(cache, heap_cache, dequeue_batch(&quarantine.oversize_queue), stack);
    while (quarantine.queued_bytes)
        evict_batch(cache, heap_cache, dequeue_oldest_batch(0), stack);
    if (cache->incoming)
        evict_batch(cache, heap_cache, cache->incoming, stack);
    if (cache->recycled)
        metadata_free(cache->recycled, sizeof *cache->recycled);
    cache->incoming = cache->recycled = NULL;
    heap_flush_cache(heap_cache);
    sweep_recycled_slots(cache, heap_cache, stack);
}

#endif
#endif
