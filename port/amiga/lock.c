/*
 * Implements the lock with Forbid(), which is legal wherever exec's memory functions are.
 *
 * The owner can still lose the processor, by waiting for a report to be written. Another task then
 * waits for the lock, unless that would break its own Forbid() or Disable(). Such a task proceeds
 * without ownership, and finds the runtime entered, as an output callback does. An interrupt never
 * takes the lock.
 */
#include "amiga.h"

#include "../optional.h"

#define SUPERVISOR_FLAG 0x2000 /* in the status register */

/* exec's count of Forbid() calls, less 1. Incrementing it is all that Forbid() does. */
#define FORBID_NEST_COUNT (*(volatile BYTE *)&SysBase->TDNestCnt)

/* Lies on the stack of the waiting task. */
struct lock_waiter {
    struct lock_waiter *next;
    struct Task *task;
};

static volatile struct {
    struct Task *owner;
    int depth; /* the number of the owner's port_lock() calls; each counts as one Forbid() */
    struct lock_waiter *waiters;
} amiga_lock;

DEFINE_DATA volatile u8 amiga_interrupt_lock_depth;

/* Returns whether the program has called neither Forbid() nor Disable(), given that the library has
   called Forbid() `forbid_count` times. */
LOCAL int is_multitasking_allowed(int forbid_count)
{
    return FORBID_NEST_COUNT < forbid_count && SysBase->IDNestCnt < 0;
}

INTERNAL int amiga_may_wait(void)
{
    const struct Task *task = AMIGA_CURRENT_TASK;

    if (amiga_interrupt_lock_depth)
        return 0;
    return is_multitasking_allowed(amiga_lock.owner == task ? amiga_lock.depth : 0) ||
           (amiga_is_exiting() && amiga_is_main_process());
}

/* Waits until the lock has no owner. Wait() suspends the Forbid() of port_lock(). */
LOCAL void wait_for_lock(void)
{
    struct lock_waiter waiter;

    waiter.task = AMIGA_CURRENT_TASK;
    while (amiga_lock.owner) {
        waiter.next = amiga_lock.waiters;
        amiga_lock.waiters = &waiter;
        SetSignal(0, SIGF_SINGLE);
        Wait(SIGF_SINGLE);
    }
}

/* Interrupts run on the supervisor stack, so most calls need no SetSR(), which is slow. */
INTERNAL void port_lock(enum port_lock lock)
{
    struct Task *task = AMIGA_CURRENT_TASK;
    char stack_marker;

    (void)lock;
    if (UNLIKELY(!task || (uptr)&stack_marker >= (uptr)task->tc_SPUpper ||
                 (uptr)&stack_marker < (uptr)task->tc_SPLower) &&
        SetSR(0, 0) & SUPERVISOR_FLAG) {
        amiga_interrupt_lock_depth++;
        return;
    }
    FORBID_NEST_COUNT++;
    COMPILER_BARRIER();
    if (UNLIKELY(amiga_lock.owner) && amiga_lock.owner != task) {
        if (!is_multitasking_allowed(1))
            return;
        wait_for_lock();
    }
    amiga_lock.owner = task;
    amiga_lock.depth++;
    if (UNLIKELY(amiga_failed_task))
        amiga_stop_main_process();
}

DBG_INLINE void release_lock_ownership(void)
{
    amiga_lock.owner = NULL;
    amiga_lock.depth = 0;
    for (; UNLIKELY(amiga_lock.waiters); amiga_lock.waiters = amiga_lock.waiters->next)
        Signal(amiga_lock.waiters->task, SIGF_SINGLE);
}

INTERNAL void port_unlock(enum port_lock lock)
{
    (void)lock;
    if (UNLIKELY(amiga_interrupt_lock_depth)) {
        amiga_interrupt_lock_depth--;
        return;
    }
    if (LIKELY(amiga_lock.owner == AMIGA_CURRENT_TASK)) {
        if (UNLIKELY(amiga_deferred_output_length) && amiga_may_wait())
            amiga_flush_deferred_output();
        if (--amiga_lock.depth == 0)
            release_lock_ownership();
    }
    Permit();
}

INTERNAL void amiga_abandon_lock(void)
{
    if (amiga_lock.owner == AMIGA_CURRENT_TASK)
        release_lock_ownership();
}
