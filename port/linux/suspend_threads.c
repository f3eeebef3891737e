/*
 * Suspends the other threads for a scan, without ptrace. Each thread records its roots in a signal
 * handler, and waits there.
 *
 * libc does not let a program block, handle or wait for SUSPEND_RESERVED_SIGNAL. A debugger may stop
 * for that signal, so a traced thread gets SUSPEND_PUBLIC_SIGNAL where possible. A thread that accepts
 * neither keeps running.
 *
 * The signal must not make a system call fail:
 *
 *   - A running thread gets it from a timer on its CPU time, which the kernel expires only when the
 *     thread returns to user mode.
 *   - A sleeping thread gets it directly if /proc shows the call, which the handler then restarts.
 *   - If the call is unknown at exit, the thread stays in the handler, as if the call had not ended.
 *     Before exit, such a thread gets no signal, and the scan is incomplete.
 */
#include "scan.h"

#include <errno.h>
#include <pthread.h>

#define SUSPEND_TIMEOUT_MS 2000
#define MAX_SUSPEND_ROUNDS 8

/* A thread whose call cannot be restarted may hold a lock that exit() needs. */
#define EXIT_WAIT_TIMEOUT_SECONDS 5

/* The argument of rt_sigaction, and the size of its signal mask. */
struct kernel_signal_action {
    uptr handler;
    uptr other_members[4];
};
#define KERNEL_SIGSET_SIZE ((size_t)8)

/* The argument of timer_create, SIGEV_THREAD_ID, and the clock of a thread's CPU time. */
struct kernel_signal_event {
    void *value;
    int signal_number;
    int method;
    int thread_id;
    int padding[12];
};
#define KERNEL_SIGEV_THREAD_ID 4
#define GET_THREAD_CPU_CLOCK(thread_id) (-8 * (thread_id) - 2)

/* qemu-user shifts the real-time signals. Only its own threads block this one. */
#define EMULATED_RESERVED_SIGNAL 35

/* The state that the signal handler shares with the scanning thread. */
static struct {
    struct scanned_thread *threads;
    size_t thread_count; /* 0 unless threads are being suspended */
    int generation;      /* a futex word, which is incremented to resume the threads */
    int is_at_exit;
    int is_emulated; /* /proc shows the emulator's system calls */
    int has_handlers;
    int has_reserved_handler;
    int may_have_pending_signals;
    sigset_t previous_mask;
    struct sigaction previous_public_action;
    struct kernel_signal_action previous_reserved_action;
} suspension;

/* Returns the entry for `thread_id`, or NULL. */
LOCAL struct scanned_thread *find_scanned_thread(long thread_id)
{
    size_t i;

    for (i = ATOMIC_LOAD_ACQUIRE(suspension.thread_count); i > 0; i--)
        if (suspension.threads[i - 1].id == thread_id)
            return &suspension.threads[i - 1];
    return NULL;
}

LOCAL void wait_for_process_exit(void)
{
    long timeout[2] = {EXIT_WAIT_TIMEOUT_SECONDS, 0};
    int word = 0;

    syscall(SYS_futex, &word, KERNEL_FUTEX_WAIT, 0, timeout);
}

/* A signal from any other sender is raised again after the wait, for its own handler. */
LOCAL void handle_suspend_signal(int signal_number, siginfo_t *info, void *context)
{
    int saved_errno = errno;
    int generation = ATOMIC_LOAD_ACQUIRE(suspension.generation);
    int is_from_scan = (info->si_code == SI_QUEUE || info->si_code == SI_TIMER) &&
                       info->si_value.sival_ptr == &suspension;
    struct scanned_thread *entry = find_scanned_thread(get_thread_id());
    struct scanned_thread thread; /* a copy, since the table is freed after the wait */

    memset(&thread, 0, sizeof thread);
    if (entry && !entry->descriptor) {
        entry->roots.sp = MIN_OF((uptr)info, (uptr)context); /* covers the saved registers */
        record_syscall_roots(entry, context);
        thread.blocked_call = entry->blocked_call;
        thread.was_sleeping = entry->was_sleeping;
        ATOMIC_STORE_RELEASE(entry->descriptor, (uptr)pthread_self());
    }
    while (ATOMIC_LOAD_ACQUIRE(suspension.thread_count) &&
           ATOMIC_LOAD_ACQUIRE(suspension.generation) == generation)
        syscall(SYS_futex, &suspension.generation, KERNEL_FUTEX_WAIT, generation, NULL);
    if (!is_from_scan)
        syscall(SYS_tgkill, getpid(), get_thread_id(), signal_number);
    else if (has_syscall_failed(&thread, context) &&
             !(thread.was_sleeping && restart_syscall(&thread, context)) && suspension.is_at_exit)
        wait_for_process_exit();
    errno = saved_errno;
}

/* Like sigaction(), which rejects SUSPEND_RESERVED_SIGNAL. Returns 0 on failure. */
LOCAL int exchange_kernel_action(int signal_number, const struct kernel_signal_action *action,
                                 struct kernel_signal_action *old_action)
{
    return syscall(SYS_rt_sigaction, signal_number, action, old_action, KERNEL_SIGSET_SIZE) == 0;
}

/* SUSPEND_RESERVED_SIGNAL gets the flags and restorer that libc chose for SUSPEND_PUBLIC_SIGNAL. */
LOCAL void install_suspend_handlers(void)
{
    struct kernel_signal_action kernel_action;
    struct sigaction action;

    memset(&action, 0, sizeof action);
    action.sa_sigaction = handle_suspend_signal;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    memset(&action.sa_mask, 0xff, sizeof action.sa_mask); /* sigfillset() omits libc's signals */
    read_signal_action(SUSPEND_PUBLIC_SIGNAL, &suspension.previous_public_action);
    sigaction(SUSPEND_PUBLIC_SIGNAL, &action, NULL);
    suspension.has_handlers = 1;
    suspension.has_reserved_handler =
        exchange_kernel_action(SUSPEND_PUBLIC_SIGNAL, NULL, &kernel_action);
    kernel_action.handler = (uptr)handle_suspend_signal;
    if (suspension.has_reserved_handler)
        exchange_kernel_action(SUSPEND_RESERVED_SIGNAL, &kernel_action,
                               &suspension.previous_reserved_action);
}

/* Ignoring a signal discards its pending instances. */
LOCAL void uninstall_suspend_handlers(void)
{
    struct kernel_signal_action ignore_action = {0, {0}};

    ignore_action.handler = (uptr)SIG_IGN;
    sigaction(SUSPEND_PUBLIC_SIGNAL, &suspension.previous_public_action, NULL);
    if (suspension.has_reserved_handler && suspension.may_have_pending_signals)
        exchange_kernel_action(SUSPEND_RESERVED_SIGNAL, &ignore_action, NULL);
    if (suspension.has_reserved_handler)
        exchange_kernel_action(SUSPEND_RESERVED_SIGNAL, &suspension.previous_reserved_action, NULL);
    suspension.has_handlers = suspension.may_have_pending_signals = 0;
}

/* Returns 0 on failure. */
LOCAL int send_suspend_signal(long thread_id, int signal_number)
{
    siginfo_t info;

    memset(&info, 0, sizeof info);
    info.si_code = SI_QUEUE;
    info.si_value.sival_ptr = &suspension;
    return syscall(SYS_rt_tgsigqueueinfo, getpid(), thread_id, signal_number, &info) == 0;
}

/* Changes `thread->request`, and deletes the timer of the previous request. */
LOCAL void set_suspend_request(struct scanned_thread *thread, enum suspend_request request)
{
    if (thread->request == REQUEST_TIMER)
        syscall(SYS_timer_delete, thread->timer_id);
    thread->request = request;
}

/* Has the kernel send `signal_number` once `thread` has run for a nanosecond. Returns 0 on failure. */
LOCAL int start_suspend_timer(struct scanned_thread *thread, int signal_number)
{
    static const long interval_and_expiry[4] = {0, 0, 0, 1};
    struct kernel_signal_event event;

    memset(&event, 0, sizeof event);
    event.value = &suspension;
    event.signal_number = signal_number;
    event.method = KERNEL_SIGEV_THREAD_ID;
    event.thread_id = (int)thread->id;
    if (syscall(SYS_timer_create, GET_THREAD_CPU_CLOCK(thread->id), &event, &thread->timer_id) != 0)
        return 0;
    thread->request = REQUEST_TIMER;
    return syscall(SYS_timer_settime, thread->timer_id, 0, interval_and_expiry, NULL) == 0;
}

/* Returns whether `call` is sigwait(), which would return SUSPEND_PUBLIC_SIGNAL to the program. */
LOCAL int is_sigwait_syscall(const struct blocked_syscall *call)
{
#ifdef SYS_rt_sigtimedwait_time64
    if (call->pc && call->number == SYS_rt_sigtimedwait_time64)
        return 1;
#endif
    return call->pc && call->number == SYS_rt_sigtimedwait;
}

/* Returns the signal with which to suspend a thread that has `status` and is in `call`, or 0. */
LOCAL int choose_suspend_signal(const struct thread_status *status,
                                const struct blocked_syscall *call)
{
    int can_use_reserved = suspension.has_reserved_handler && status->accepts_reserved_signal;
    int may_be_in_sigwait = is_sigwait_syscall(call) || (!call->pc && can_use_reserved &&
                                                         status->activity == ACTIVITY_SLEEPING);

    if (status->accepts_public_signal && !may_be_in_sigwait &&
        (status->is_traced || !can_use_reserved))
        return SUSPEND_PUBLIC_SIGNAL;
    return can_use_reserved ? SUSPEND_RESERVED_SIGNAL : 0;
}

/* Takes the next step to suspend `thread`. A thread that blocks both signals is abandoned if
   `is_last_attempt`, or at exit once it sleeps. Only the arguments of its system call then stand for
   its registers. */
LOCAL void request_suspension(struct scanned_thread *thread, int is_last_attempt)
{
    struct thread_status status;
    struct blocked_syscall call;
    int signal_number;
    int is_sleeping;

    procfs_read_thread_status(
        thread->id, suspension.is_emulated ? EMULATED_RESERVED_SIGNAL : SUSPEND_RESERVED_SIGNAL,
        &status);
    if (status.activity == ACTIVITY_EXITED) {
        set_suspend_request(thread, REQUEST_NONE);
        memset(thread, 0, sizeof *thread);
    }
    if (status.activity <= ACTIVITY_EXITED || thread->request >= REQUEST_SIGNAL)
        return;
    memset(&call, 0, sizeof call);
    if (!suspension.is_emulated)
        procfs_read_blocked_syscall(thread->id, &call);
    is_sleeping = call.pc || status.activity == ACTIVITY_SLEEPING;
    signal_number = choose_suspend_signal(&status, &call);
    if (ATOMIC_LOAD_ACQUIRE(thread->descriptor))
        return;
    if (!signal_number) {
        /* libc blocks every signal for a moment when it starts or ends a thread. */
        if ((is_sleeping && suspension.is_at_exit) || is_last_attempt) {
            set_suspend_request(thread, REQUEST_ABANDONED);
            thread->roots.sp = call.sp;
            memcpy(thread->roots.registers, call.arguments, sizeof call.arguments);
        }
        return;
    }
    if (is_sleeping
            ? !is_syscall_restartable(&call) && !suspension.is_at_exit
            : thread->request == REQUEST_TIMER || start_suspend_timer(thread, signal_number))
        return;
    suspension.may_have_pending_signals |= thread->request == REQUEST_TIMER;
    set_suspend_request(thread, REQUEST_SIGNAL);
    if (ATOMIC_LOAD_ACQUIRE(thread->descriptor))
        return;
    thread->blocked_call = call;
    thread->was_sleeping = is_sleeping;
    if (!send_suspend_signal(thread->id, signal_number))
        thread->request = REQUEST_NONE;
}

/* Adds `thread_id` to the scan in `context`, unless it is listed already. */
LOCAL void add_scanned_thread(long thread_id, void *context)
{
    struct port_scan *scan = context;

    if (find_scanned_thread(thread_id))
        return;
    if (suspension.thread_count == scan->thread_capacity) {
        scan->is_incomplete = 1;
        return;
    }
    if (!suspension.has_handlers)
        install_suspend_handlers();
    suspension.threads[suspension.thread_count].id = thread_id;
    ATOMIC_STORE_RELEASE(suspension.thread_count, suspension.thread_count + 1);
}

LOCAL int is_suspension_pending(const struct scanned_thread *thread)
{
    return thread->id && thread->request != REQUEST_ABANDONED &&
           !ATOMIC_LOAD_ACQUIRE(thread->descriptor);
}

/* After this time, the wait continues only for threads that have a signal or a timer. */
#define REQUEST_TIMEOUT_MS (suspension.is_at_exit ? 50U : 500U)

/* Suspends the threads from `first_index` on, and subtracts the time from `*timeout_ms`. */
LOCAL void suspend_listed_threads(size_t first_index, unsigned *timeout_ms)
{
    unsigned elapsed_ms;

    for (elapsed_ms = 0; *timeout_ms > 0; elapsed_ms++, --*timeout_ms) {
        int is_last_attempt = elapsed_ms >= REQUEST_TIMEOUT_MS;
        int should_wait = 0;
        size_t i;

        for (i = first_index; i < suspension.thread_count; i++) {
            struct scanned_thread *thread = &suspension.threads[i];

            if (is_suspension_pending(thread))
                request_suspension(thread, is_last_attempt);
            should_wait |= is_suspension_pending(thread) &&
                           (thread->request != REQUEST_NONE || !is_last_attempt);
        }
        if (!should_wait)
            return;
        port_sleep_one_ms();
    }
}

/* A thread can create another before it is suspended. The table therefore has spare capacity, and
   the threads are listed repeatedly until no new thread appears. */
INTERNAL int port_suspend_threads(struct port_scan *scan,
                                  const struct port_thread_roots *caller_roots, int is_at_exit)
{
    size_t listed_count = procfs_count_threads();
    unsigned timeout_ms = SUSPEND_TIMEOUT_MS;
    struct blocked_syscall own_call;
    size_t known_count = 0;
    sigset_t all_signals;
    unsigned round;
    size_t i;

    if (!listed_count || scan->is_incomplete)
        return 0;
    scan->thread_capacity = 2 * listed_count + 16;
    scan->threads = scan->callbacks->allocate_memory(scan->thread_capacity * sizeof *scan->threads);
    if (!scan->threads)
        return 0;
    scan->threads[0].id = get_thread_id();
    scan->threads[0].roots = *caller_roots;
    scan->threads[0].descriptor = (uptr)pthread_self();
    procfs_read_blocked_syscall(scan->threads[0].id, &own_call);
    suspension.is_emulated = own_call.pc && own_call.number != SYS_read;
    suspension.is_at_exit = is_at_exit;
    suspension.threads = scan->threads;
    ATOMIC_STORE_RELEASE(suspension.thread_count, (size_t)1);
    sigfillset(&all_signals);
    pthread_sigmask(SIG_SETMASK, &all_signals, &suspension.previous_mask);
    for (round = 0; round < MAX_SUSPEND_ROUNDS && known_count < suspension.thread_count; round++) {
        known_count = suspension.thread_count;
        procfs_for_each_thread(add_scanned_thread, scan);
        suspend_listed_threads(known_count, &timeout_ms);
    }
    scan->thread_count = suspension.thread_count;
    for (i = 0; i < scan->thread_count; i++) {
        const struct scanned_thread *thread = &scan->threads[i];

        scan->has_unsuspended_threads |= thread->id && !ATOMIC_LOAD_ACQUIRE(thread->descriptor);
        scan->is_incomplete |= is_suspension_pending(thread);
    }
    return 1;
}

/* The thread table is never freed if a late handler may still write to it. */
INTERNAL void port_resume_threads(struct port_scan *scan)
{
    int has_late_handlers = 0;
    size_t i;

    for (i = 0; i < scan->thread_count; i++) {
        struct scanned_thread *thread = &scan->threads[i];

        has_late_handlers |= is_suspension_pending(thread) && thread->request != REQUEST_NONE;
        set_suspend_request(thread, REQUEST_NONE);
    }
    suspension.may_have_pending_signals |= has_late_handlers;
    if (suspension.has_handlers)
        uninstall_suspend_handlers();
    ATOMIC_STORE_RELEASE(suspension.thread_count, (size_t)0);
    ATOMIC_STORE_RELEASE(suspension.generation, suspension.generation + 1);
    syscall(SYS_futex, &suspension.generation, KERNEL_FUTEX_WAKE, INT_MAX);
    pthread_sigmask(SIG_SETMASK, &suspension.previous_mask, NULL);
    if (!has_late_handlers)
        scan->callbacks->free_memory(scan->threads, scan->thread_capacity * sizeof *scan->threads);
}
