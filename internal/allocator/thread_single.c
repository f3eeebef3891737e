/* The thread state without PORT_THREADS: all callers share one state under LOCK_WORLD. That lock is
   recursive, so a reentrant call acquires it and finds the state unavailable. */
#include "allocator.h"
#include "../../port/optional.h"
#include "../base/options.h"

/* A power of two. With this many steps, no hold of the lock exceeds 1,500 instructions. */
#define STEPS_PER_YIELD 8

static struct {
    u8 is_available; /* the library is initialised, and no caller is inside the runtime */
    u8 is_initialised;
    u8 step_count;
    u8 yield_disable_count;
    task_function leave_after_tasks; /* NULL if no task is pending */
    struct thread thread;
} single_thread;

static task_function pending_tasks[DEFERRED_TASK_COUNT];

LOCAL DBG_NOINLINE void release_world_lock(u8 is_available)
{
    single_thread.is_available = is_available;
    port_unlock(LOCK_WORLD);
}

/* Runs the pending tasks, and leaves the runtime. Only a program that can request a task links it. */
LOCAL void leave_after_tasks(void)
{
    unsigned task;

    single_thread.leave_after_tasks = NULL;
    for (task = 0; task < DEFERRED_TASK_COUNT; task++) {
        task_function function = pending_tasks[task];

        pending_tasks[task] = NULL;
        if (function)
            function();
    }
    release_world_lock(1);
}

LOCAL void set_pending_task(enum deferred_task task, task_function function)
{
    pending_tasks[task] = function;
    single_thread.leave_after_tasks = leave_after_tasks;
}

DBG_INLINE struct thread *runtime_enter(void)
{
    port_lock(LOCK_WORLD);
    if (UNLIKELY(PORT_IS_IN_INTERRUPT)) {
        port_unlock(LOCK_WORLD);
        return NULL;
    }
    if (LIKELY(single_thread.is_available)) {
        single_thread.is_available = 0;
    } else if (single_thread.is_initialised) {
        release_world_lock(0);
        return NULL;
    } else {
        single_thread.is_initialised = 1;
        runtime_init();
    }
#if PORT_HOSTED && !PORT_THREADS
    if (options.signal && port_validation_asked())
        set_pending_task(TASK_SIGNAL_CHECK, heap_check_on_signal);
#endif
    return &single_thread.thread;
}

DBG_INLINE void runtime_leave(struct thread *thread)
{
    (void)thread;
    if (UNLIKELY(single_thread.leave_after_tasks))
        single_thread.leave_after_tasks();
    else
        release_world_lock(1);
}

#if PORT_PREEMPTIBLE
INTERNAL void runtime_suspend(void)
{
    release_world_lock(1);
}

INTERNAL void runtime_resume(void)
{
    (void)runtime_enter();
}

INTERNAL int runtime_try_suspend(void)
{
    if (single_thread.yield_disable_count)
        return 0;
    runtime_suspend();
    return 1;
}

INTERNAL void runtime_yield(void)
{
    if (runtime_try_suspend())
        runtime_resume();
}

INTERNAL void runtime_count_step(void)
{
    if (++single_thread.step_count % STEPS_PER_YIELD == 0)
        runtime_yield();
}

DBG_INLINE void runtime_disable_yield(void)
{
    single_thread.yield_disable_count++;
}

DBG_INLINE void runtime_enable_yield(void)
{
    single_thread.yield_disable_count--;
}
#endif

INTERNAL struct thread *get_thread_if_inside(void)
{
    return single_thread.is_initialised && !single_thread.is_available ? &single_thread.thread
                                                                       : NULL;
}

INTERNAL struct thread *runtime_enter_exclusive(void)
{
    return runtime_enter();
}

INTERNAL void runtime_leave_exclusive(struct thread *thread)
{
    runtime_leave(thread);
}

INTERNAL void request_deferred_task(enum deferred_task task, task_function function)
{
    struct thread *thread = runtime_enter();

    set_pending_task(task, function);
    if (thread)
        runtime_leave(thread);
}

INTERNAL void for_each_thread(void (*visit)(struct thread *thread))
{
    visit(&single_thread.thread);
}
