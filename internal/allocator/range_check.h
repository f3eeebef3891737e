/*
 * Checks whether the program may access a range of bytes, for libc wrappers and for access mode.
 * A range is valid if it lies within one live block, or in foreign memory: memory that belongs to
 * neither the heap nor a pool. In access mode with PORT_PAGED or PORT_RAM_SHADOW, variables and
 * poisoned ranges also have bounds. A query may underestimate those, and only a check decides.
 *
 * Call these functions outside the runtime. For a caller inside it, every check passes.
 */
#ifndef DBGMALLOC_RANGE_CHECK_H
#define DBGMALLOC_RANGE_CHECK_H

#include "../base/call.h"
#include "../base/hooks.h"
#include "../heap/heap.h"

enum range_access {
    RANGE_READ,
    RANGE_WRITE
};

/* The accessible size at an address in foreign memory. */
#define RANGE_UNBOUNDED DBG_SIZE_MAX

/* Queries, which report nothing. */

/* Like shadow_find(), for a caller outside the runtime. */
DBG_INLINE enum lookup_result range_find_block(const void *address, struct block *block);

/* Returns the number of bytes from `start` to the end of its live block, RANGE_UNBOUNDED in foreign
   memory, or else 0. */
DBG_INLINE size_t range_get_accessible_size(const void *start);

/* Like range_get_accessible_size(), but ignores variables and poisoned ranges. */
INTERNAL DBG_HOT size_t range_get_heap_accessible_size(const void *start);

#if PORT_PAGED
/* Makes range_is_valid_fast() inconclusive from now on, since blocks may have inner bounds. */
INTERNAL void range_disable_fast_checks(void);

/* Takes no lock and makes no call. Returns where the `size` bytes at `start` lie if they are
   certainly valid, or else FAST_CHECK_INCONCLUSIVE, which is 0. */
DBG_INLINE enum fast_check_result range_is_valid_fast(const void *start, size_t size);

/* Returns whether range_is_valid_fast() accepts both ranges. Needs only one look-up if they share a
   block, as those of memmove usually do. */
DBG_INLINE int range_is_move_valid_fast(const void *destination, const void *source, size_t size);
#else
#define range_disable_fast_checks() ((void)0)
#define range_is_valid_fast(start, size) ((void)(start), (void)(size), FAST_CHECK_INCONCLUSIVE)
#define range_is_move_valid_fast(destination, source, size) 0
#endif

#if PORT_PAGED || PORT_RAM_SHADOW
/* Returns 1 if the range is valid and needs no write event, or 0 if that is not certain. */
#define range_is_initialised_fast(start, size)                                                     \
    (hooks.is_range_initialised && hooks.is_range_initialised(start, size))
#else
#define range_is_initialised_fast(start, size) 0
#endif

/* Like range_is_valid_fast(), but also resolves pool blocks and long foreign ranges. Without
   PORT_PAGED, a foreign range can still give 0, and only range_check_slow() can decide. */
INTERNAL DBG_HOT int range_is_valid(const void *start, size_t size);

/* Checks. Each returns 1 if the range is valid or its finding is suppressed. Otherwise it reports
   the access and returns 0. `call->name` is NULL for a load or a store. */

DBG_INLINE int range_check(const struct call *call, const void *start, size_t size,
                           enum range_access access);

/* Like range_check(), for a range that has already failed a query. Enters the runtime. */
INTERNAL DBG_NOINLINE int range_check_slow(const struct call *call, const void *start, size_t size,
                                           enum range_access access);

/* Like range_check_slow(), for a string of which `call` reads at least `size` bytes. */
INTERNAL int range_check_string(const struct call *call, const void *start, size_t size);

/* Dispatch EVENT_RANGE_SETTING, EVENT_RANGE_WRITTEN and EVENT_RANGE_COPYING. */
DBG_INLINE void range_notify_setting(void *start, size_t size);
DBG_INLINE void range_notify_written(void *start, size_t size);
DBG_INLINE void range_notify_copying(void *destination, const void *source, size_t size);

#endif
