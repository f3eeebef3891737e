/* The heap's totals, and the allocation IDs that threads reserve in ranges. */
#include "base.h"
#include "../../dbgmalloc.h"

static struct thread_stats total_stats;

#if PORT_THREADS
/* A thread reserves this many IDs at a time, and flushes after at most this many frees. */
#define STATS_FLUSH_PERIOD 512

/* Requires LOCK_STATISTICS. */
LOCAL void stats_add_to_totals(struct thread_stats *stats)
{
    total_stats.peak_bytes =
        MAX_OF(total_stats.peak_bytes, total_stats.live_bytes + stats->peak_bytes);
    total_stats.live_bytes += stats->live_bytes;
    total_stats.allocated_bytes += stats->allocated_bytes;
    total_stats.allocation_count += stats->allocation_count;
    total_stats.free_count += stats->free_count;
    stats->live_bytes = stats->peak_bytes = 0;
    stats->allocated_bytes = stats->allocation_count = stats->free_count = 0;
}

/* Adds `stats` to the totals, and reserves more allocation IDs if the thread has none left. */
LOCAL DBG_NOINLINE void stats_synchronize(struct thread_stats *stats)
{
    LOCK(LOCK_STATISTICS);
    stats_add_to_totals(stats);
    if (stats->last_id == stats->last_reserved_id) {
        stats->last_id = total_stats.last_reserved_id;
        stats->last_reserved_id = total_stats.last_reserved_id += STATS_FLUSH_PERIOD;
    }
    UNLOCK(LOCK_STATISTICS);
}

INTERNAL void stats_flush(struct thread_stats *stats)
{
    LOCK(LOCK_STATISTICS);
    stats_add_to_totals(stats);
    if (stats->last_reserved_id == total_stats.last_reserved_id)
        total_stats.last_reserved_id = stats->last_id;
    stats->last_id = stats->last_reserved_id = 0;
    UNLOCK(LOCK_STATISTICS);
}

INTERNAL u32 stats_get_next_allocation_id(void)
{
    return total_stats.last_reserved_id + 1;
}

DBG_INLINE u32 stats_assign_allocation_id(struct thread_stats *stats)
{
    if (UNLIKELY(stats->last_id == stats->last_reserved_id))
        stats_synchronize(stats);
    return ++stats->last_id;
}

#define STATS_COUNTERS(stats) (stats)
#else
INTERNAL void stats_flush(struct thread_stats *stats)
{
    (void)stats;
}

INTERNAL u32 stats_get_next_allocation_id(void)
{
    return (u32)total_stats.allocation_count + 1;
}

DBG_INLINE ALWAYS_INLINE size_t stats_get_free_count(void)
{
    return *(volatile size_t *)&total_stats.free_count;
}

#define stats_assign_allocation_id(stats) stats_get_next_allocation_id()
#define STATS_COUNTERS(stats) ((void)(stats), &total_stats)
#endif

DBG_INLINE ALWAYS_INLINE u32 stats_count_allocation(struct thread_stats *stats, size_t size)
{
    u32 allocation_id = stats_assign_allocation_id(stats);
    struct thread_stats *counters = STATS_COUNTERS(stats);

    counters->allocation_count++;
    counters->allocated_bytes += size;
    counters->live_bytes += (ptrdiff_t)size;
    counters->peak_bytes = MAX_OF(counters->peak_bytes, counters->live_bytes);
    return allocation_id;
}

DBG_INLINE void stats_count_free(struct thread_stats *stats, size_t size)
{
    struct thread_stats *counters = STATS_COUNTERS(stats);

    counters->live_bytes -= (ptrdiff_t)size;
    counters->free_count++;
#if PORT_THREADS
    if (UNLIKELY(stats->free_count >= STATS_FLUSH_PERIOD))
        stats_synchronize(stats);
#endif
}

INTERNAL void stats_get_totals(struct dbgmalloc_statistics *statistics)
{
    LOCK(LOCK_STATISTICS);
    statistics->live_bytes = (size_t)MAX_OF(total_stats.live_bytes, 0);
    statistics->live_blocks =
        total_stats.allocation_count - MIN_OF(total_stats.free_count, total_stats.allocation_count);
    statistics->peak_bytes = (size_t)total_stats.peak_bytes;
    statistics->total_bytes = total_stats.allocated_bytes;
    statistics->total_allocations = total_stats.allocation_count;
    statistics->total_frees = total_stats.free_count;
    UNLOCK(LOCK_STATISTICS);
}
