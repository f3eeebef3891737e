/* Implements frame.h for bare metal: finds the running task, and selects a source of callers. */
#include "../frame.h"

#include "../../dbgmalloc.h"
#include "exception_index.h"

#if PORT_SHORT_STACKS

/* The bounds of the stack are unknown, so frame pointers are followed only this many bytes up. */
#define MAX_FRAME_CHAIN_SIZE 4096

/* The most frames that the library has between the program and the `get_callers` hook. */
#define MAX_OWN_FRAME_COUNT 10

INTERNAL const char *port_get_task_name(void)
{
    return dbgmalloc_board.get_task_name ? dbgmalloc_board.get_task_name() : NULL;
}

INTERNAL uptr port_get_stack_end(void)
{
#ifdef DBGMALLOC_FRAME_POINTERS
    if (!dbgmalloc_board.get_callers)
        return (uptr)__builtin_frame_address(0) + MAX_FRAME_CHAIN_SIZE;
#endif
    return 0;
}

INTERNAL int port_is_return_address(uptr address)
{
    return address != 0;
}

/* Implements port_get_callers() with the board's hook. A hook that reads a shadow stack has no entry
   for `frame`, and then all of its addresses are callers. */
LOCAL DBG_NOINLINE size_t get_callers_from_board(const struct port_frame *frame, uptr *addresses,
                                                 size_t capacity)
{
    void *trace[MAX_OWN_FRAME_COUNT + PORT_MAX_SHORT_STACK_DEPTH];
    size_t trace_length = dbgmalloc_board.get_callers(trace, MAX_OWN_FRAME_COUNT + capacity);
    size_t first_index = 0;
    size_t count;

    /* Some unwinders clear the Thumb bit. */
    while (first_index < trace_length && ((uptr)trace[first_index] ^ frame->pc) > 1)
        first_index++;
    first_index = first_index < trace_length ? first_index + 1 : 0;
    for (count = 0; count < MIN_OF(capacity, trace_length - first_index); count++)
        addresses[count] = (uptr)trace[first_index + count];
    return count;
}

INTERNAL size_t port_get_callers(const struct port_frame *frame, uptr *addresses, size_t capacity)
{
    if (dbgmalloc_board.get_callers)
        return get_callers_from_board(frame, addresses, capacity);
#ifdef DBGMALLOC_UNWIND_TABLES
    return unwind_with_exception_index(frame, addresses, capacity);
#else
    return 0;
#endif
}

#endif
