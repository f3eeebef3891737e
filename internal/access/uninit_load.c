/*
 * Reports loads of uninitialised bytes. Correct programs load such bytes in order to copy them, so
 * the use of the loaded value decides:
 *
 *   load                                   is reported
 *   a scalar, fully uninitialised          unless it is only copied, or is a bit-field update
 *   a larger value, fully uninitialised    if the value is known to be used
 *   partly uninitialised, as with padding  if the whole value is known to be compared
 */
#include "access.h"

#include "../../dbgmalloc.h"
#include "../allocator/allocator.h"
#include "../allocator/range_check.h"
#include "../base/options.h"
#include "../libc/libc.h"
#include "../report/report.h"
#include "x86/x86.h"

#define MAX_SCALAR_SIZE 8

/* A smaller store may match the fill by chance, so it always initialises its destination. */
#define MIN_TRACKED_COPY_SIZE 4

/* A cache entry is a load's address, with the low bits replaced by an `enum load_use` or by
   LOAD_ALREADY_REPORTED. */
#define LOAD_USE_MASK ((uptr)7)
#define LOAD_ALREADY_REPORTED (USE_COMPARISON + 1)

static uptr load_use_cache[PORT_LARGE_TABLES ? 4096 : 8];

/* The size of the thread's latest load, if that load copies uninitialised bytes and its store is
   still to come. Otherwise 0. */
static THREAD_LOCAL_IF_SUPPORTED size_t pending_copy_size;

#define LOAD_USE_ENTRY(pc) load_use_cache[(pc) % COUNT_OF(load_use_cache)]

/* Caches `use` for the load at `pc`, and returns `use`. */
DBG_INLINE unsigned cache_load_use(uptr pc, unsigned use)
{
    ATOMIC_STORE_RELEASE(LOAD_USE_ENTRY(pc), (pc & ~LOAD_USE_MASK) | use);
    return use;
}

/* Returns the use of the load of `size` bytes that `frame` checks, or LOAD_ALREADY_REPORTED. */
DBG_INLINE unsigned get_load_use(const struct port_frame *frame, size_t size)
{
    uptr entry = ATOMIC_LOAD_ACQUIRE(LOAD_USE_ENTRY(frame->pc));

    if (LIKELY((entry ^ frame->pc) <= LOAD_USE_MASK))
        return (unsigned)(entry & LOAD_USE_MASK);
    return cache_load_use(frame->pc, x86_analyse_load_use(frame, size));
}

/* Returns how many leading bytes of `size` bytes at `start` have their bit set. */
LOCAL DBG_NOINLINE size_t count_leading_uninit_bytes(const u8 *start, size_t size)
{
    size_t count = 0;

    while (count < size && bitmap_find_first_set(start + count, 1) == 0)
        count++;
    return count;
}

DBG_INLINE int is_fully_uninit(const u8 *start, size_t size)
{
    size_t offset = (uptr)start % GRANULE_SIZE;
    const u8 *bits = bitmap_find_bits(start);

    if (bits && offset + size <= GRANULE_SIZE)
        return (~(unsigned)*bits & BITMAP_MASK(offset, size)) == 0;
    return count_leading_uninit_bytes(start, size) == size;
}

/* Applies the table above to a load whose `use` is at least USE_UNKNOWN. */
LOCAL DBG_HOT int is_reportable_load(unsigned use, const u8 *start, size_t size)
{
    int is_scalar = size <= MAX_SCALAR_SIZE && (size & (size - 1)) == 0;

    if (use == USE_COMPARISON && is_scalar)
        return bitmap_find_first_set(start, size) < size;
    return (is_scalar || use >= USE_COMPUTATION) && is_fully_uninit(start, size);
}

LOCAL DBG_NOINLINE void report_uninit_load(const struct call *call, const struct block *block,
                                           const u8 *start, size_t size)
{
    size_t offset = bitmap_find_first_set(start, size);
    struct finding finding;

    report_enable_deduplication();
    init_finding(&finding, KIND_UNINIT, "%l read before initialisation, at %o of %b", 0);
    finding.block = block;
    finding.address = start + offset;
    finding.length = count_leading_uninit_bytes(finding.address, size - offset);
    if (report_call_finding(call, &finding))
        cache_load_use(call->frame.pc, LOAD_ALREADY_REPORTED);
}

/* Reports a reportable load, unless uninstrumented code has initialised its bytes. */
LOCAL DBG_NOINLINE void confirm_uninit_load(const struct call *call, unsigned use, const u8 *start,
                                            size_t size)
{
    struct block block;

    if (range_find_block(start, &block) != LOOKUP_BLOCK || block.metadata->state != BLOCK_LIVE)
        return;
    uninit_tracker_sync_with_memory(&block, start, size);
    if (options.uninit == UNINIT_READS && is_reportable_load(use, start, size))
        report_uninit_load(call, &block, start, size);
}

INTERNAL DBG_HOT void uninit_load_check(const struct call *call, const u8 *start, size_t size)
{
    unsigned use = get_load_use(&call->frame, size);

    if (use == USE_BITFIELD_UPDATE) {
        /* The compiler omits the check of a store to the address that it has just loaded from. */
        uninit_tracker_mark_initialised(start, size);
    } else if (use == USE_COPY) {
        if (size >= MIN_TRACKED_COPY_SIZE && size <= MAX_SCALAR_SIZE &&
            is_fully_uninit(start, size))
            pending_copy_size = size;
    } else if (use != LOAD_ALREADY_REPORTED && is_reportable_load(use, start, size)) {
        confirm_uninit_load(call, use, start, size);
    }
}

DBG_INLINE int uninit_load_consume_copy(size_t size)
{
    size_t copy_size = pending_copy_size;

    if (LIKELY(copy_size == 0))
        return 0;
    pending_copy_size = 0;
    return copy_size == size;
}

PUBLIC void dbgmalloc_mark_initialised(void *start, size_t length)
{
    size_t accessible_size = range_get_heap_accessible_size(start);

    uninit_erase_fill(start, length);
    range_notify_written(start, MIN_OF(length, accessible_size));
}
