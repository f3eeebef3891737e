/* Stores the pending call sites that internal/redirect/call_site.h describes. Where threads share
   this storage, an overwritten record fails to match, and the stack trace gives the location. */
#include "call.h"

#if PORT_TASKS
#undef DBGMALLOC_STORE_SITE
#define DBGMALLOC_STORE_SITE store_task_call_site
#else
#ifdef DBGMALLOC_THREAD_LOCAL_SITES
ATTRIBUTE((__used__))
#endif
DBGMALLOC_SITE_STORAGE struct dbgmalloc_call_site dbgmalloc_call_sites[DBGMALLOC_SLOT_COUNT];
#endif

PUBLIC size_t dbgmalloc_record_site(size_t argument, const char *file,
                                    unsigned long line_and_function)
{
    DBGMALLOC_STORE_SITE(argument, file, line_and_function);
    return argument;
}

PUBLIC void *dbgmalloc_record_site_address(size_t argument, const char *file,
                                           unsigned long line_and_function)
{
    DBGMALLOC_STORE_SITE(argument, file, line_and_function);
    return (void *)argument;
}

PUBLIC char *dbgmalloc_record_site_text(const char *argument, const char *file,
                                        unsigned long line_and_function)
{
    if (DBGMALLOC_GET_FUNCTION(line_and_function) != DBGMALLOC_NO_FUNCTION)
        DBGMALLOC_STORE_SITE((uptr)argument, file, line_and_function);
    return (char *)(uptr)argument;
}

#if !PORT_TASKS

DBG_INLINE void discard_call_site(unsigned function_id)
{
    dbgmalloc_call_sites[DBGMALLOC_GET_SLOT(function_id)].line_and_function = DBGMALLOC_NO_FUNCTION;
}

DBG_INLINE void consume_call_site(struct call *call, unsigned slot, unsigned function_id,
                                  uptr check_argument)
{
    volatile struct dbgmalloc_call_site *site = &dbgmalloc_call_sites[slot];
    unsigned long line_and_function = site->line_and_function;

    if (DBGMALLOC_GET_FUNCTION(line_and_function) == function_id &&
        site->check_argument == ~check_argument) {
        call->file = site->file;
        call->line = (int)(line_and_function >> DBGMALLOC_FUNCTION_BITS);
        site->line_and_function = DBGMALLOC_NO_FUNCTION;
    } else {
        call->file = NULL;
        call->line = 0;
    }
}

#endif
