/* Starts and finishes the library: around main(), or with DBGMALLOC_NO_STARTUP when the program
   asks. The start reads options and their files, which a later call might not be allowed to do. */
#include "../../dbgmalloc.h"

#include "../../port/amiga/amiga.h"
#include "../allocator/allocator.h"
#include "../base/options.h"
#include "amiga.h"

LOCAL void start_runtime(void)
{
    struct thread *thread = runtime_enter();

    if (thread)
        runtime_leave(thread);
}

/* Returns the exit status to force, or -1. */
LOCAL int finish_runtime(void)
{
    exec_untrack_process_locks();
    exec_remove_low_memory_handlers();
    return amiga_finish();
}

#ifdef DBGMALLOC_NO_STARTUP

PUBLIC void dbgmalloc_start(long segments)
{
    options.on_error = ON_ERROR_CONTINUE; /* since there is no exit() to call */
    amiga_set_segments(segments);
    start_runtime();
}

PUBLIC int dbgmalloc_finish(void)
{
    int status = finish_runtime();

    return MAX_OF(status, 0);
}

#else

AMIGA_CONSTRUCTOR
{
    start_runtime();
}

AMIGA_DESTRUCTOR
{
    int status = finish_runtime();

    if (status >= 0)
        AMIGA_EXIT_IMMEDIATELY(status);
}

#endif
