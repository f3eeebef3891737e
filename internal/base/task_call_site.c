/*
 * Stores the pending call sites with PORT_TASKS, so that a task or an interrupt that preempts a
 * call cannot overwrite that call's record. A record belongs to a task and a slot. Interrupts that
 * the port cannot tell from the task nest on its stack, so the newest such record is the caller's.
 */
#include "call.h"

#if PORT_TASKS

/* A record takes an element only from its macro to its call, unless the callee is not the library,
   as in `ops->free(block)`. When the array is full, the oldest record is discarded. */
#define MAX_PENDING_SITES 16

struct pending_site {
    struct dbgmalloc_call_site site;
    const char *task_name;
    uptr stack_position;
};

/* Ordered from the oldest record. Guarded by LOCK_WORLD. */
static struct {
    size_t count;
    struct pending_site records[MAX_PENDING_SITES];
} pending_sites;

/* Returns the newest record of `task_name` in the slot of `function_id`, or NULL. */
LOCAL struct pending_site *find_pending_site(const char *task_name, unsigned long function_id)
{
    struct pending_site *record = pending_sites.records + pending_sites.count;

    while (record > pending_sites.records) {
        record--;
        if (record->task_name == task_name &&
            DBGMALLOC_GET_SLOT(DBGMALLOC_GET_FUNCTION(record->site.line_and_function)) ==
                DBGMALLOC_GET_SLOT(function_id))
            return record;
    }
    return NULL;
}

LOCAL void remove_pending_site(struct pending_site *record)
{
    const struct pending_site *last = pending_sites.records + --pending_sites.count;

    for (; record < last; record++)
        record[0] = record[1];
}

INTERNAL DBG_NOINLINE void store_task_call_site(uptr check_argument, const char *file,
                                                unsigned long line_and_function)
{
    const char *task_name = port_get_task_name();
    uptr stack_position = (uptr)__builtin_dwarf_cfa();
    struct pending_site *record;

    port_lock(LOCK_WORLD);
    /* A record that is not from an outer frame belongs to a call that has ended. */
    record = find_pending_site(task_name, DBGMALLOC_GET_FUNCTION(line_and_function));
    if (record && record->stack_position <= stack_position)
        remove_pending_site(record);
    else if (pending_sites.count == MAX_PENDING_SITES)
        remove_pending_site(pending_sites.records);
    record = &pending_sites.records[pending_sites.count++];
    record->site.file = file;
    record->site.check_argument = ~check_argument;
    record->site.line_and_function = line_and_function;
    record->task_name = task_name;
    record->stack_position = stack_position;
    port_unlock(LOCK_WORLD);
}

/* Consumes the caller's record if it is for `function_id`. Stores its site in `*call` if it also has
   `check_argument`; if it has another, leaves it pending. `call` may be NULL. */
LOCAL DBG_NOINLINE void take_pending_site(struct call *call, unsigned function_id,
                                          uptr check_argument)
{
    const char *task_name = port_get_task_name();
    struct pending_site *record;

    port_lock(LOCK_WORLD);
    record = find_pending_site(task_name, function_id);
    if (record && DBGMALLOC_GET_FUNCTION(record->site.line_and_function) == function_id &&
        (!call || record->site.check_argument == ~check_argument)) {
        if (call) {
            call->file = record->site.file;
            call->line = (int)(record->site.line_and_function >> DBGMALLOC_FUNCTION_BITS);
        }
        remove_pending_site(record);
    }
    port_unlock(LOCK_WORLD);
}

DBG_INLINE void discard_call_site(unsigned function_id)
{
    take_pending_site(NULL, function_id, 0);
}

DBG_INLINE void consume_call_site(struct call *call, unsigned slot, unsigned function_id,
                                  uptr check_argument)
{
    (void)slot;
    call->file = NULL;
    call->line = 0;
    take_pending_site(call, function_id, check_argument);
}

#endif
