/* Implements roots.h for bare metal, with the board's hooks. Task switches are suspended while a
   scan is open, but interrupts are not. */
#include "../frame.h"

#if PORT_LEAK_SCAN

#include "../../dbgmalloc.h"
#include "../roots.h"

/* The visitor empties the mark stack after each call, so small steps need little memory. */
#define ROOT_STEP_WORD_COUNT 8

struct port_scan {
    const struct port_scan_callbacks *callbacks;
    void *context;
    const void *stack_pointer;
};

static struct port_scan board_scan;

/* Calls a hook that may enable interrupts or switch tasks. */
LOCAL void call_scheduler_hook(void (*hook)(void))
{
    runtime_suspend();
    if (hook)
        hook();
    runtime_resume();
}

INTERNAL int port_has_roots(void)
{
    return dbgmalloc_board.visit_roots != NULL;
}

INTERNAL struct port_scan *port_scan_open(const struct port_scan_callbacks *callbacks,
                                          void *context)
{
    call_scheduler_hook(dbgmalloc_board.suspend_tasks);
    board_scan.callbacks = callbacks;
    board_scan.context = context;
    board_scan.stack_pointer = NULL;
    return &board_scan;
}

INTERNAL void port_scan_close(struct port_scan *scan)
{
    (void)scan;
    call_scheduler_hook(dbgmalloc_board.resume_tasks);
}

INTERNAL DBG_NOINLINE void port_scan_range(struct port_scan *scan, uptr start, uptr end)
{
    start = ROUND_UP(start, sizeof(uptr));
    end = ROUND_DOWN(end, sizeof(uptr));
    while (start < end) {
        size_t word_count = MIN_OF((end - start) / sizeof(uptr), ROOT_STEP_WORD_COUNT);

        scan->callbacks->visit_words(scan->context, start, (const uptr *)start, word_count);
        start += word_count * sizeof(uptr);
    }
}

/* Skips the heap's region, which is usually part of the static data. */
LOCAL void visit_board_root(const void *start, const void *end)
{
    runtime_resume();
    port_scan_range(&board_scan, (uptr)start,
                    MIN_OF((uptr)end, (uptr)dbgmalloc_board.region_start));
    port_scan_range(&board_scan, MAX_OF((uptr)start, (uptr)dbgmalloc_board.region_end), (uptr)end);
    runtime_suspend();
}

INTERNAL void port_scan_quick_roots(struct port_scan *scan,
                                    const struct port_thread_roots *caller_roots)
{
    scan->stack_pointer = (const void *)caller_roots->sp;
    runtime_suspend();
    dbgmalloc_board.visit_roots(visit_board_root, scan->stack_pointer);
    runtime_resume();
}

INTERNAL int port_is_excluded_word(const struct port_scan *scan, uptr address)
{
    return scan->stack_pointer && dbgmalloc_board.is_excluded &&
           dbgmalloc_board.is_excluded((const void *)address, scan->stack_pointer);
}

#endif
