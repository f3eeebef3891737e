/*
 * Implements start-up, exit and the options variable.
 *
 * AmigaOS reclaims no resources, so an error ends the program through exit(): the exit handlers
 * close what the program has opened, and the library's memory is freed last. After an error the
 * runtime stays entered, so later calls bypass the checks.
 */
#include "amiga.h"

#include "../optional.h"

#define MAX_OPTIONS_LENGTH 510

enum amiga_phase {
    AMIGA_RUNNING,
    AMIGA_FAILED_IN_OTHER_TASK, /* the main process has not yet handled the error */
    AMIGA_FAILED,
    AMIGA_EXITING
};

static struct {
    struct Process *main_process;
    BPTR segments;
    const struct port_events *events;
    enum amiga_phase phase;
    int exit_status;
    LONG options_length;
    char options[MAX_OPTIONS_LENGTH + 2];
} amiga;

DEFINE_DATA struct Task *amiga_failed_task;
DEFINE_DATA void (*amiga_cleanup_callback)(void);

/* Reads DBGMALLOC_OPTIONS. Disables requesters, since dos.library opens one if ENV: is missing. */
LOCAL void read_options_variable(void)
{
    APTR saved_window = amiga.main_process->pr_WindowPtr;
    LONG saved_error = IoErr();

    amiga.main_process->pr_WindowPtr = (APTR)-1;
    amiga.options_length =
        GetVar((CONST_STRPTR) "DBGMALLOC_OPTIONS", (STRPTR)amiga.options, sizeof amiga.options, 0);
    amiga.main_process->pr_WindowPtr = saved_window;
    SetIoErr(saved_error);
}

LOCAL BPTR get_process_segments(const struct Process *process)
{
    if (process->pr_CLI)
        return ((const struct CommandLineInterface *)BADDR(process->pr_CLI))->cli_Module;
    return ((const BPTR *)BADDR(process->pr_SegList))[3];
}

INTERNAL void amiga_set_segments(BPTR segments)
{
    amiga.segments = segments;
}

INTERNAL BPTR amiga_get_segments(void)
{
    return amiga.segments;
}

INTERNAL struct Process *amiga_get_main_process(void)
{
    return amiga.main_process;
}

INTERNAL int amiga_is_main_process(void)
{
    return AMIGA_CURRENT_TASK == (struct Task *)amiga.main_process;
}

INTERNAL struct Process *amiga_get_current_process(void)
{
    struct Task *task = AMIGA_CURRENT_TASK;

    return task->tc_Node.ln_Type == NT_PROCESS && DOSBase ? (struct Process *)task : NULL;
}

INTERNAL int amiga_is_exiting(void)
{
    return amiga.phase == AMIGA_EXITING;
}

INTERNAL void port_start(const struct port_events *events)
{
    amiga.events = events;
    if (amiga.segments)
        return;
    amiga.main_process = (struct Process *)AMIGA_CURRENT_TASK;
    amiga.segments = get_process_segments(amiga.main_process);
    if (DOSBase)
        read_options_variable();
}

INTERNAL const char *port_options(void)
{
    static const char message[] = "dbgmalloc: DBGMALLOC_OPTIONS is ignored: it is longer than 510 "
                                  "characters\n";

    if (amiga.options_length <= MAX_OPTIONS_LENGTH)
        return amiga.options_length > 0 ? amiga.options : NULL;
    port_write(message, sizeof message - 1);
    return NULL;
}

/* Only the main process is tested, since other tasks may use the Ctrl-F signal for other
   purposes. */
INTERNAL int port_validation_asked(void)
{
    const struct Task *task = AMIGA_CURRENT_TASK;

    return task->tc_SigRecvd & SIGBREAKF_CTRL_F && amiga_is_main_process() &&
           SetSignal(0, SIGBREAKF_CTRL_F);
}

INTERNAL void port_set_errno(enum port_error error)
{
    AMIGA_ERRNO = error == PORT_NO_MEMORY ? ENOMEM : EINVAL;
}

/* Removes the task that reported an error, unless the program already has. A plain task's structure
   is in the program's memory, and must not stay on exec's wait list. A process's structure belongs
   to the system, so a process can stay blocked. */
LOCAL void remove_failed_task(void)
{
    if (amiga_failed_task && amiga_is_task_in_list(&SysBase->TaskWait, amiga_failed_task) &&
        amiga_failed_task->tc_Node.ln_Type == NT_TASK)
        RemTask(amiga_failed_task);
}

LOCAL int release_resources(const void *unused)
{
    (void)unused;
    amiga_flush_deferred_output();
    if (amiga.main_process)
        remove_failed_task();
    if (amiga_cleanup_callback)
        amiga_cleanup_callback();
    amiga_free_puddles();
    return 0;
}

INTERNAL int amiga_finish(void)
{
    int has_failed = amiga.phase != AMIGA_RUNNING;
    int status;

    if (!amiga.events || amiga.phase == AMIGA_EXITING)
        return -1;
    amiga.phase = AMIGA_EXITING;
    AMIGA_FLUSH_STDIO();
    status = has_failed ? amiga.exit_status : amiga.events->ended();
    port_call_on_alternate_stack(release_resources, NULL);
    return status;
}

/* Suspends a task that cannot call exit(). The main process exits at its next library call, and
   Ctrl-C may wake it to make that call. */
LOCAL NO_RETURN void suspend_failed_task(void)
{
    amiga.phase = AMIGA_FAILED_IN_OTHER_TASK;
    amiga_failed_task = AMIGA_CURRENT_TASK;
    Forbid();
    if (amiga.main_process)
        Signal(&amiga.main_process->pr_Task, SIGBREAKF_CTRL_C);
    for (;;)
        Wait(0);
}

INTERNAL void amiga_stop_main_process(void)
{
#ifndef DBGMALLOC_NO_STARTUP
    if (amiga.phase == AMIGA_FAILED_IN_OTHER_TASK && amiga_is_main_process() && amiga_may_wait())
        port_stop(amiga.exit_status);
#endif
}

/* The main process first ends any Forbid() and Disable(), which the Shell would inherit. */
LOCAL NO_RETURN void stop_current_task(void)
{
    amiga_abandon_lock();
#ifndef DBGMALLOC_NO_STARTUP
    if (amiga_is_main_process()) {
        while (SysBase->IDNestCnt >= 0)
            Enable();
        while (SysBase->TDNestCnt >= 0)
            Permit();
        if (amiga.phase == AMIGA_EXITING) {
            port_call_on_alternate_stack(release_resources, NULL);
            AMIGA_EXIT_IMMEDIATELY(amiga.exit_status);
        }
        amiga.phase = AMIGA_FAILED;
        AMIGA_EXIT(amiga.exit_status);
    }
#endif
    suspend_failed_task();
}

INTERNAL NO_RETURN void port_stop(int status)
{
    amiga.exit_status = status < 0 ? RETURN_FAIL : status;
    amiga_flush_deferred_output();
    amiga_leave_alternate_stack(stop_current_task);
    stop_current_task();
}
