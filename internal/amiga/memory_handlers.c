/*
 * Wraps AddMemHandler and AllocAbs, whose callers expect freed memory to be available at
 * once, and not in quarantine.
 *
 * Once the program adds a low-memory handler, the library adds two of its own, which run before and
 * after all others. They are not added otherwise, since they would outlive a program that ends
 * without its destructors.
 */
#include "amiga.h"

#include "../../port/amiga/amiga.h"
#include "../redirect/amiga_wrappers.h"

/* Guarded by LOCK_WORLD. */
static struct {
    int are_added;
    struct Interrupt first;
    struct Interrupt last;
} memory_handlers;

LOCAL LONG release_memory_for_retry(void)
{
    ULONG available_size = AvailMem(MEMF_ANY);

    exec_release_unused_memory();
    return AvailMem(MEMF_ANY) > available_size ? MEM_TRY_AGAIN : MEM_DID_NOTHING;
}

LOCAL AMIGA_CALLBACK LONG run_first_memory_handler(void)
{
    amiga_is_memory_low = 1;
    return release_memory_for_retry();
}

LOCAL AMIGA_CALLBACK LONG run_last_memory_handler(void)
{
    amiga_is_memory_low = 0;
    return release_memory_for_retry();
}

LOCAL void add_memory_handler(struct Interrupt *handler, BYTE priority, LONG (*function)(void))
{
    static char name[] = "dbgmalloc";

    handler->is_Node.ln_Name = name;
    handler->is_Node.ln_Pri = priority;
    handler->is_Code = (void (*)(void))function;
    AddMemHandler(handler);
}

INTERNAL void exec_remove_low_memory_handlers(void)
{
    if (!memory_handlers.are_added)
        return;
    memory_handlers.are_added = 0;
    RemMemHandler(&memory_handlers.first);
    RemMemHandler(&memory_handlers.last);
    amiga_is_memory_low = 0;
}

PUBLIC void dbgmalloc_AddMemHandler(struct Interrupt *handler)
{
    AddMemHandler(handler);
    port_lock(LOCK_WORLD);
    if (!memory_handlers.are_added) {
        memory_handlers.are_added = 1;
        add_memory_handler(&memory_handlers.first, 127, run_first_memory_handler);
        add_memory_handler(&memory_handlers.last, -128, run_last_memory_handler);
    }
    port_unlock(LOCK_WORLD);
}

PUBLIC APTR dbgmalloc_AllocAbs(ULONG size, APTR address)
{
    APTR memory = AllocAbs(size, address);

    if (memory)
        return memory;
    exec_release_unused_memory();
    return AllocAbs(size, address);
}
