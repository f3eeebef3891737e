/* Connects each thread to its record in the thread registry: before the thread starts if the program
   creates it, or else at its first call of the library. */
#include "allocator.h"

#include "../../port/optional.h"
#include "../base/thread_registry.h"
#include "../report/report.h"

#if PORT_THREADS

#ifdef THREAD_LOCAL

/* It outlives the thread's state, which a late destructor can cause to be created again. */
static THREAD_LOCAL struct thread_record *own_thread_record;

/* Keeps the argument of the thread's start function reachable, as libc's own copy would. */
static THREAD_LOCAL void *volatile own_thread_argument;

/* Allocated from libc's heap, which the leak scan reads, and never freed. */
struct thread_launch {
    struct thread_record record;
    thread_function *start;
    void *volatile argument; /* NULL once the thread has started */
};

INTERNAL struct thread_launch *thread_launch_create(const struct call *call, thread_function *start,
                                                    void *argument)
{
    int saved_errno = port_save_errno();
    struct thread_launch *launch =
        thread_registry_is_full() ? NULL : port_system_realloc(NULL, sizeof *launch);
    struct thread *creator = launch ? runtime_enter() : NULL;

    port_restore_errno(saved_errno);
    if (!creator) {
        port_system_free(launch);
        return NULL;
    }
    memset(launch, 0, sizeof *launch);
    launch->start = start;
    launch->argument = argument;
    launch->record.creator_number = creator->stats.thread_number;
    launch->record.creation_stack = stack_depot_capture(&creator->stack_cache, call);
    thread_registry_add(&launch->record);
    runtime_leave(creator);
    return launch;
}

INTERNAL void thread_launch_cancel(struct thread_launch *launch)
{
    launch->argument = NULL;
}

/* An optimised root ends in a tail call, and so adds no frame to the thread's stacks. */
INTERNAL DBG_HOT void *thread_launch_run(void *argument)
{
    struct thread_launch *launch = argument;

    own_thread_record = &launch->record;
    own_thread_argument = launch->argument;
    launch->argument = NULL;
    return launch->start(own_thread_argument);
}

#define GET_OWN_THREAD_RECORD() own_thread_record
#define SET_OWN_THREAD_RECORD(record) (own_thread_record = (record))

#else

#define GET_OWN_THREAD_RECORD() NULL
#define SET_OWN_THREAD_RECORD(record) ((void)0)

#endif

/* Numbers the calling `thread`, whose creation is unknown. Returns NULL if out of memory or numbers. */
LOCAL struct thread_record *create_own_thread_record(struct thread *thread)
{
    struct thread_record *record =
        thread_registry_is_full() ? NULL : metadata_allocate(sizeof *record);

    if (!record)
        return NULL;
    record->is_main = (u8)port_is_main_thread();
    if (!record->is_main)
        record->entry_stack = stack_depot_capture_entry(&thread->stack_cache);
    thread_registry_add(record);
    SET_OWN_THREAD_RECORD(record);
    return record;
}

LOCAL unsigned get_own_thread_number(void)
{
    const struct thread *thread = port_get_thread_state();

    return thread ? thread->stats.thread_number : 0;
}

INTERNAL void begin_thread_identity(struct thread *thread)
{
    struct thread_record *record = thread->record ? thread->record : GET_OWN_THREAD_RECORD();

    if (!record)
        record = create_own_thread_record(thread);
    report_hooks.get_thread_number = get_own_thread_number;
    thread->record = record;
    thread->stats.thread_number = thread->stats.paired_thread = record ? record->number : 0;
    if (record) {
        record->system_id = port_get_thread_id();
        record->is_running = 1;
    }
}

INTERNAL void end_thread_identity(struct thread *thread)
{
    if (thread->record)
        thread->record->is_running = 0;
    thread->record = NULL;
    thread->stats.thread_number = 0;
}

#endif
