/* Implements port.h for bare metal, with the hooks that the program defines in
   `dbgmalloc_board`. */
#include "../port.h"

#include "../../dbgmalloc.h"
#include "region.h"

INTERNAL NO_RETURN void port_stop(int status)
{
    (void)status;
    if (dbgmalloc_board.stop) {
        runtime_suspend(); /* so that a buffered UART can finish the report */
        dbgmalloc_board.stop();
    }
    for (;;)
        COMPILER_BARRIER();
}

/* Does nothing, since errno would link libc's thread-local storage. */
INTERNAL void port_set_errno(enum port_error error)
{
    (void)error;
}

INTERNAL void port_write(const char *text, size_t length)
{
    if (dbgmalloc_board.write)
        dbgmalloc_board.write(text, length);
}

/* A flag rather than a counter, so that a race between tasks cannot leave it set. */
static volatile u8 is_lock_hook_running;

INTERNAL int port_is_locking(void)
{
    return is_lock_hook_running;
}

DBG_INLINE ALWAYS_INLINE void call_lock_hook(void (*hook)(void))
{
    is_lock_hook_running = 1;
    if (hook)
        hook();
    is_lock_hook_running = 0;
}

INTERNAL void port_lock(enum port_lock lock)
{
    (void)lock;
    call_lock_hook(dbgmalloc_board.lock);
}

INTERNAL void port_unlock(enum port_lock lock)
{
    (void)lock;
    call_lock_hook(dbgmalloc_board.unlock);
}

INTERNAL size_t port_get_slack(void)
{
    return dbgmalloc_board.allocate ? PORT_ALIGNMENT - sizeof(void *) : 0;
}

LOCAL void *allocate_board_memory(enum region_end end, size_t size)
{
    if (dbgmalloc_board.allocate) {
        runtime_yield();
        return dbgmalloc_board.allocate(size);
    }
    if (!port_region.size)
        region_init((u8 *)dbgmalloc_board.region_start, (u8 *)dbgmalloc_board.region_end);
    return region_allocate(end, size);
}

LOCAL void free_board_memory(enum region_end end, void *start, size_t size)
{
    if (dbgmalloc_board.allocate) {
        runtime_yield();
        port_system_free(start);
    } else {
        region_free(end, start, size);
    }
}

INTERNAL void *port_take(size_t size, u32 attributes)
{
    (void)attributes;
    return allocate_board_memory(REGION_HIGH, size);
}

INTERNAL void port_give(void *start, size_t size, int family)
{
    (void)family;
    free_board_memory(REGION_HIGH, start, size);
}

INTERNAL void *port_take_private(size_t size)
{
    return allocate_board_memory(REGION_LOW, size);
}

INTERNAL void port_give_private(void *start, size_t size)
{
    free_board_memory(REGION_LOW, start, size);
}

INTERNAL enum port_owner port_owner_of(const void *pointer)
{
    return dbgmalloc_board.owns && dbgmalloc_board.owns(pointer) ? OWNER_SYSTEM : OWNER_NOBODY;
}

INTERNAL void *port_system_realloc(void *pointer, size_t size)
{
    return dbgmalloc_board.reallocate ? dbgmalloc_board.reallocate(pointer, size) : NULL;
}

INTERNAL void port_system_free(void *pointer)
{
    if (dbgmalloc_board.release)
        dbgmalloc_board.release(pointer);
}

INTERNAL size_t port_system_size(void *pointer)
{
    (void)pointer;
    return 0;
}
