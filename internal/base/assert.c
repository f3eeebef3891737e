/* Reports a failed assertion, and asserts the lock order. It bypasses the reporter, whose own state
   may be what is inconsistent. */
#include "base.h"

#ifdef DBGMALLOC_ASSERTIONS
INTERNAL DBG_NOINLINE NO_RETURN void fail_assertion(const char *location, const char *condition)
{
    static const char separator[] = ": dbgmalloc: assertion failed: ";

    port_write(location, strlen(location));
    port_write(separator, sizeof separator - 1);
    port_write(condition, strlen(condition));
    port_write("\n", 1);
    port_stop(-1);
}
#endif

#ifdef ASSERTS_LOCK_ORDER
/* Bit n is set while the calling thread holds lock n. */
static THREAD_LOCAL u32 held_lock_mask;

INTERNAL DBG_NOINLINE void lock_in_order(enum port_lock lock)
{
    DBG_ASSERT(held_lock_mask >> lock == 0);
    port_lock(lock);
    held_lock_mask |= 1U << lock;
}

/* An attempt that does not block cannot deadlock, so any order is allowed. */
INTERNAL DBG_NOINLINE int try_lock_in_order(enum port_lock lock)
{
    if (!port_try_lock(lock))
        return 0;
    held_lock_mask |= 1U << lock;
    return 1;
}

INTERNAL DBG_NOINLINE void unlock_in_order(enum port_lock lock)
{
    DBG_ASSERT(held_lock_mask >> lock & 1);
    held_lock_mask &= ~(1U << lock);
    port_unlock(lock);
}
#endif
