/* Initialises the library, and handles the port's process events: exit, fork and the heap check
   signal. */
#include "runtime.h"
#include "../../port/optional.h"
#include "../access/variables.h"
#include "../allocator/allocator.h"
#include "../crash/crash.h"
#include "../leak/leak.h"
#include "../libc/argument_rules.h"
#include "../report/report.h"

#if PORT_HOSTED

/* Checks the heap and reports leaks. Returns the exit status to force, or -1. Checks nothing if the
   program exits from inside the runtime, as a signal handler can. */
LOCAL int run_exit_checks(void)
{
    struct thread *thread;
    int status = -1;

    heap_check_all(NULL, DETECTED_AT_EXIT);
    if (lsan_prepare_exit_check())
        leak_check_at_exit();
    thread = runtime_enter();
    if (thread) {
        status = report_finish_run();
        runtime_leave(thread);
    }
    return status;
}

#endif

#if PORT_THREADS

/* The thread that has paused the other threads for a fork, or NULL. */
static struct thread *forking_thread;

/* Pauses the other threads, so that the child's heap is consistent. */
LOCAL void pause_threads_for_fork(void)
{
    struct thread *thread = runtime_enter_exclusive();

    if (thread)
        ATOMIC_STORE_RELEASE(forking_thread, thread);
}

/* Resumes no thread if pause_threads_for_fork() could not enter the runtime on the calling thread. */
LOCAL void resume_threads_after_fork(int is_child)
{
    struct thread *thread = ATOMIC_LOAD_ACQUIRE(forking_thread);

    if (!thread || thread != get_thread_if_inside()) {
        if (is_child)
            reset_unpaused_threads_after_fork();
        return;
    }
    ATOMIC_STORE_RELEASE(forking_thread, (struct thread *)NULL);
    if (is_child) {
        reset_threads_after_fork(thread);
        leak_check_after_fork();
        report_reset_after_fork();
    }
    runtime_leave_exclusive(thread);
}

LOCAL void handle_thread_exit(void)
{
    fake_stack_detach();
    detach_current_thread();
}

LOCAL void request_signal_heap_check(void)
{
    request_deferred_task(TASK_SIGNAL_CHECK, leak_check_on_signal);
}

static const struct port_events runtime_event_handlers = {
    run_exit_checks,        request_signal_heap_check, handle_thread_exit,
    pause_threads_for_fork, resume_threads_after_fork, check_streams_at_exit};

/* Triggers runtime_init(), so that signals and crashes are handled before the first allocation. */
CONSTRUCTOR LOCAL void init_runtime_before_main(void)
{
    struct thread *thread = runtime_enter();

    if (thread)
        runtime_leave(thread);
}

#elif PORT_HOSTED

static const struct port_events runtime_event_handlers = {run_exit_checks};

#endif

/* Applies DBGMALLOC_DEFAULTS and then the environment, which therefore takes precedence. */
LOCAL void apply_startup_options(void)
{
#if PORT_THREADS
    port_set_validation_signal(port_get_signal_number(0));
#endif
#ifdef DBGMALLOC_DEFAULTS
    (void)apply_options(DBGMALLOC_DEFAULTS);
#endif
#if PORT_HOSTED
    (void)apply_options(port_options());
#endif
}

INTERNAL void runtime_init(void)
{
#if PORT_THREADS
    static u8 is_initialised;

    if (is_initialised)
        return;
    is_initialised = 1;
#endif
#if PORT_HOSTED
    port_start(&runtime_event_handlers);
#endif
#if PORT_PAGED
    crash_analysis_init();
#endif
    port_output_init();
    apply_startup_options();
}
