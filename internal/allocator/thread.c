/*
 * Thread states and the pause protocol, with PORT_THREADS.
 *
 * Entering the runtime takes no lock and no fence: a thread stores its state, and then loads
 * `is_paused`. A thread that pauses the others pays for the ordering instead. It takes LOCK_WORLD,
 * sets `is_paused`, fences all threads, and waits until none is inside. A thread that finds
 * `is_paused` set blocks on LOCK_WORLD.
 *
 * `is_paused` also stays set until the port has installed its deferred signal handlers, so that the
 * first allocation installs them without a test of its own.
 */
#include "allocator.h"
#include "../../port/optional.h"

enum thread_state {
    THREAD_OUTSIDE,
    THREAD_INSIDE,
    THREAD_BLOCKED /* waiting for LOCK_WORLD, with no change to the heap in progress */
};

/* A thread that a signal handler has interrupted inside the runtime may never leave it. */
#define PAUSE_TIMEOUT_MS 5000
#define SPIN_COUNT_BEFORE_SLEEP 2000

/* Protected by LOCK_WORLD, except for the first two members. */
static struct {
    int is_paused;
    task_function pending_tasks[DEFERRED_TASK_COUNT];
    struct thread *all;
    struct thread *idle; /* states of exited threads, whose caches new threads take over */
    size_t running_count;
    u8 has_entered; /* runtime_enter() has been called */
    u8 has_signal_handlers;
} threads;

DBG_INLINE void set_thread_state(struct thread *thread, enum thread_state state)
{
    COMPILER_BARRIER();
    ATOMIC_STORE_RELEASE(thread->state, (int)state);
    COMPILER_BARRIER();
}

/* Acquires LOCK_WORLD, and leaves `thread` inside the runtime. */
LOCAL void lock_world(struct thread *thread)
{
    set_thread_state(thread, THREAD_BLOCKED);
    LOCK(LOCK_WORLD);
    set_thread_state(thread, THREAD_INSIDE);
}

/* Registration. These functions require LOCK_WORLD. */

/* Returns an idle or a new thread state, or NULL if out of memory. */
LOCAL struct thread *allocate_thread(void)
{
    struct thread *thread = threads.idle;

    if (thread) {
        threads.idle = thread->next_idle;
        stack_cache_reset(&thread->stack_cache);
        return thread;
    }
    thread = metadata_allocate(sizeof *thread);
    if (thread) {
        thread->next = threads.all;
        threads.all = thread;
    }
    return thread;
}

LOCAL void make_thread_idle(struct thread *thread)
{
    end_thread_identity(thread);
    ATOMIC_STORE_RELEASE(thread->state, (int)THREAD_OUTSIDE);
    thread->next_idle = threads.idle;
    threads.idle = thread;
}

/* Gives the calling thread a state and returns it, or returns NULL if out of memory. */
LOCAL struct thread *register_thread(void)
{
    struct thread *thread = allocate_thread();

    if (thread) {
        threads.running_count++;
        port_set_thread_state(thread);
    }
    return thread;
}

LOCAL void unregister_thread(struct thread *thread)
{
    stats_flush(&thread->stats);
    make_thread_idle(thread);
    threads.running_count--;
    port_set_thread_state(NULL);
}

/* Pausing */

/* Waits until `thread` leaves the runtime. Spins first, then sleeps in 1 ms steps and subtracts
   each from `*timeout_ms`. Returns 1 on success, or 0 if `*timeout_ms` reaches 0. */
LOCAL int wait_until_quiescent(const struct thread *thread, unsigned *timeout_ms)
{
    unsigned spin_count = 0;

    while (ATOMIC_LOAD_ACQUIRE(thread->state) == THREAD_INSIDE) {
        if (++spin_count < SPIN_COUNT_BEFORE_SLEEP)
            continue;
        if (!*timeout_ms)
            return 0;
        --*timeout_ms;
        port_sleep_one_ms();
    }
    return 1;
}

/* Pauses all threads except `self`, and flushes every thread's statistics. Returns 0 if the wait
   for any thread timed out. Requires LOCK_WORLD. */
LOCAL int pause_threads(const struct thread *self)
{
    unsigned timeout_ms = PAUSE_TIMEOUT_MS;
    struct thread *thread;
    int all_are_paused = 1;

    ATOMIC_STORE_RELEASE(threads.is_paused, 1);
    if (threads.running_count > 1)
        port_fence_all_threads();
    for (thread = threads.all; thread; thread = thread->next) {
        thread->pause_timed_out = thread != self && !wait_until_quiescent(thread, &timeout_ms);
        if (thread->pause_timed_out)
            all_are_paused = 0;
        else
            stats_flush(&thread->stats);
    }
    return all_are_paused;
}

INTERNAL void pause_other_threads(struct thread *self)
{
    lock_world(self);
    pause_threads(self);
}

INTERNAL void resume_other_threads(void)
{
    ATOMIC_STORE_RELEASE(threads.is_paused, !threads.has_signal_handlers);
    UNLOCK(LOCK_WORLD);
}

INTERNAL int has_pause_timed_out(void)
{
    const struct thread *thread = threads.all;

    while (thread && !thread->pause_timed_out)
        thread = thread->next;
    return thread != NULL;
}

INTERNAL void for_each_thread(void (*visit)(struct thread *thread))
{
    struct thread *thread;

    for (thread = threads.all; thread; thread = thread->next) {
        if (!thread->pause_timed_out)
            visit(thread);
    }
}

/* Releases every lock after LOCK_WORLD, for owners that do not exist in a new child. */
LOCAL void release_inherited_locks(void)
{
    int lock;

    for (lock = LOCK_WORLD + 1; lock < LOCK_COUNT; lock++) {
        (void)port_try_lock((enum port_lock)lock);
        port_unlock((enum port_lock)lock);
    }
}

/* The state of a thread that was still inside the runtime may be inconsistent, and is dropped. */
INTERNAL void reset_threads_after_fork(struct thread *self)
{
    struct thread **link = &threads.all;
    struct thread *thread;

    threads.idle = NULL;
    threads.running_count = 1;
    ATOMIC_STORE_RELEASE(threads.pending_tasks[TASK_SIGNAL_CHECK], (task_function)NULL);
    while ((thread = *link) != NULL) {
        if (thread->pause_timed_out) {
            *link = thread->next;
            release_inherited_locks();
            continue;
        }
        if (thread != self)
            make_thread_idle(thread);
        else
            begin_thread_identity(thread);
        link = &thread->next;
    }
}

/* The caller's own locks are released too, which is harmless while it is the only thread. */
INTERNAL void reset_unpaused_threads_after_fork(void)
{
    struct thread *self = port_get_thread_state();
    struct thread *thread;

    for (thread = threads.all; thread; thread = thread->next)
        thread->pause_timed_out = thread != self;
    reset_threads_after_fork(self);
    (void)port_try_lock(LOCK_WORLD);
    port_unlock(LOCK_WORLD);
}

/* Deferred tasks */

DBG_INLINE int has_pending_tasks(void)
{
    return ((uptr)ATOMIC_LOAD_ACQUIRE(threads.pending_tasks[TASK_SIGNAL_CHECK]) |
            (uptr)ATOMIC_LOAD_ACQUIRE(threads.pending_tasks[TASK_PERIODIC_CHECK])) != 0;
}

/* Requires paused threads. */
LOCAL void run_pending_tasks(void)
{
    unsigned task;

    for (task = 0; task < DEFERRED_TASK_COUNT; task++) {
        task_function function = ATOMIC_LOAD_ACQUIRE(threads.pending_tasks[task]);

        if (function) {
            ATOMIC_STORE_RELEASE(threads.pending_tasks[task], (task_function)NULL);
            function();
        }
    }
}

/* Runs the pending tasks for `thread`, which is outside the runtime. */
LOCAL DBG_NOINLINE void pause_and_run_tasks(struct thread *thread)
{
    while (has_pending_tasks()) {
        pause_other_threads(thread);
        run_pending_tasks();
        resume_other_threads();
        set_thread_state(thread, THREAD_OUTSIDE);
    }
}

/*
 * Like pause_and_run_tasks(), for a signal handler. Requires blocked signals. The interrupted code
 * may hold a libc lock that a fork or an output callback is waiting for. So this function never
 * waits for LOCK_WORLD, and runs no task after a pause has timed out. The thread that it would have
 * waited for runs the tasks when it leaves the runtime.
 */
LOCAL void try_run_tasks(void)
{
    struct thread *own_state = port_get_thread_state();
    int is_exclusive = 1;

    while (is_exclusive && has_pending_tasks()) {
        struct thread *thread;

        port_fence_all_threads();
        if (!TRY_LOCK(LOCK_WORLD))
            return;
        thread = own_state ? own_state : register_thread();
        is_exclusive = thread && pause_threads(thread);
        if (is_exclusive) {
            set_thread_state(thread, THREAD_INSIDE);
            run_pending_tasks();
            set_thread_state(thread, THREAD_OUTSIDE);
        }
        if (thread != own_state)
            unregister_thread(thread);
        resume_other_threads();
    }
}

INTERNAL void request_deferred_task(enum deferred_task task, task_function function)
{
    ATOMIC_STORE_RELEASE(threads.pending_tasks[task], function);
    if (!get_thread_if_inside())
        port_call_with_signals_blocked(try_run_tasks);
}

/* Entering and leaving */

/* Requires blocked signals. */
LOCAL void attach_thread(void)
{
    struct thread *thread;

    if (port_get_thread_state())
        return;
    LOCK(LOCK_WORLD);
    thread = register_thread();
    if (thread) {
        set_thread_state(thread, THREAD_INSIDE);
        begin_thread_identity(thread);
        runtime_init();
        set_thread_state(thread, THREAD_OUTSIDE);
    }
    resume_other_threads();
}

/* Returns the calling thread's new state, or NULL if out of memory. */
LOCAL DBG_NOINLINE struct thread *attach_current_thread(void)
{
    port_call_with_signals_blocked(attach_thread);
    return port_get_thread_state();
}

/* Requires blocked signals. */
LOCAL void detach_thread(void)
{
    struct thread *thread = port_get_thread_state();

    lock_world(thread);
    unregister_thread(thread);
    UNLOCK(LOCK_WORLD);
    try_run_tasks();
}

INTERNAL void detach_current_thread(void)
{
    port_call_with_signals_blocked(detach_thread);
}

/* Returns the calling thread's state, which is created if needed. Returns NULL if the thread is
   inside the runtime, or if out of memory. */
DBG_INLINE struct thread *get_thread_if_outside(void)
{
    struct thread *thread = port_get_thread_state();

    if (UNLIKELY(!thread))
        thread = attach_current_thread();
    return LIKELY(thread && ATOMIC_LOAD_ACQUIRE(thread->state) == THREAD_OUTSIDE) ? thread : NULL;
}

INTERNAL struct thread *get_thread_if_inside(void)
{
    struct thread *thread = port_get_thread_state();

    return thread && ATOMIC_LOAD_ACQUIRE(thread->state) != THREAD_OUTSIDE ? thread : NULL;
}

/* The first entry is normally that of the library's constructor, and installs no handler. */
LOCAL DBG_NOINLINE void wait_until_resumed(struct thread *thread)
{
    lock_world(thread);
    if (threads.has_entered && !threads.has_signal_handlers)
        threads.has_signal_handlers = (u8)port_install_deferred_handlers();
    threads.has_entered = 1;
    resume_other_threads();
}

DBG_INLINE struct thread *runtime_enter(void)
{
    struct thread *thread = get_thread_if_outside();

    if (LIKELY(thread)) {
        set_thread_state(thread, THREAD_INSIDE);
        if (UNLIKELY(ATOMIC_LOAD_ACQUIRE(threads.is_paused)))
            wait_until_resumed(thread);
    }
    return thread;
}

DBG_INLINE void runtime_leave(struct thread *thread)
{
    set_thread_state(thread, THREAD_OUTSIDE);
    if (UNLIKELY(has_pending_tasks()))
        pause_and_run_tasks(thread);
}

INTERNAL struct thread *runtime_enter_exclusive(void)
{
    struct thread *thread = get_thread_if_outside();

    if (thread)
        pause_other_threads(thread);
    return thread;
}

INTERNAL void runtime_leave_exclusive(struct thread *thread)
{
    resume_other_threads();
    runtime_leave(thread);
}
