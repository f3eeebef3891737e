/*
 * Finds the roots of the thread that runs the leak check. The frames of the runtime and of exit()
 * are excluded, since their unused words hold stale pointers from earlier calls. If unwinding
 * fails, more frames count as roots, which can hide a leak but cannot cause a false report.
 */
#include "mark.h"

#if PORT_STACKS
#include "../stack/unwind.h"
#endif

#if !PORT_STACKS

INTERNAL DBG_NOINLINE void find_caller_roots(struct port_thread_roots *roots,
                                             struct stack_cache *stack_cache,
                                             enum leak_trigger trigger)
{
    (void)stack_cache;
    (void)trigger;
    roots->sp = (uptr)__builtin_dwarf_cfa();
}

#elif PORT_CFI

/* Upper bounds on the distance from the leak check to the frame of exit(). */
#define MAX_FRAMES_TO_EXIT 24
#define MAX_WORDS_TO_EXIT 256

/* An upper bound on the code size of an exit() without unwind tables: 85 bytes in musl 1.2.6. */
#define MAX_EXIT_CODE_SIZE 128

LOCAL void copy_roots_from_cursor(struct port_thread_roots *roots,
                                  const struct unwind_cursor *cursor)
{
    roots->sp = cursor->sp;
    memcpy(roots->registers, cursor->registers, sizeof cursor->registers);
}

/* Searches the stack for a return address into exit(), for musl, which has no unwind tables. Raises
   `roots->sp` to that address, less the words in which the callee may have saved registers. */
LOCAL void search_stack_for_exit(struct port_thread_roots *roots,
                                 const struct stack_cache *stack_cache)
{
    const uptr *words = (const uptr *)roots->sp;
    uptr readable_size = stack_cache->top - roots->sp;
    size_t i;

    if (readable_size > stack_cache->depth)
        return;
    for (i = 0; i < MIN_OF(MAX_WORDS_TO_EXIT, readable_size / sizeof(uptr)); i++) {
        if (words[i] - port_get_exit_address() - 1 < MAX_EXIT_CODE_SIZE) {
            roots->sp = (uptr)&words[i - MIN_OF(i, REGISTER_COUNT - 1U)];
            return;
        }
    }
}

/* Unwinds past the frames of the runtime, and if `is_at_exit` past those of libc, and updates
   `*roots` after each. Returns 0 if unwinding fails first.

   In a static program libc is not a separate module, so its frames end with the frame of exit().
   tcc neither marks the runtime's code nor emits unwind tables, but always keeps frame pointers. */
LOCAL int unwind_to_program_frame(struct port_thread_roots *roots, struct unwind_cursor *cursor,
                                  int is_at_exit)
{
    struct module_hint hint = {NULL};
    int is_skipping = 1;
    int has_reached_libc = 0;
    int depth;

    for (depth = 0; depth < MAX_FRAMES_TO_EXIT; depth++) {
        const struct frame *frame = frame_lookup(cursor->registers[REGISTER_PC], &hint);
        int is_libc = is_at_exit && frame && frame->module->loaded.is_system;
        int is_exit = is_at_exit && frame && frame->rule.function == port_get_exit_address();
        int is_tcc_runtime = !PORT_MARKS_OWN_CODE && is_at_exit && !has_reached_libc && !is_libc;

        has_reached_libc |= is_libc;
        is_skipping &= frame && (frame->is_own || is_tcc_runtime || is_libc);
        if (!is_skipping && (!is_at_exit || has_reached_libc))
            return 1;
        if (!frame || (frame->rule.kind != RULE_KNOWN && !is_tcc_runtime) ||
            !unwind_cursor_step(cursor, &frame->rule, REGISTER_COUNT))
            return 0;
        if (is_skipping || is_exit)
            copy_roots_from_cursor(roots, cursor);
        if (is_exit)
            return 1;
    }
    return 0;
}

INTERNAL DBG_NOINLINE void find_caller_roots(struct port_thread_roots *roots,
                                             struct stack_cache *stack_cache,
                                             enum leak_trigger trigger)
{
    struct port_frame first_frame;
    struct unwind_cursor cursor;
    int is_at_exit = trigger == TRIGGER_EXIT;

    PORT_FRAME_HERE(first_frame);
    roots->sp = first_frame.sp;
    if (trigger == TRIGGER_SIGNAL)
        return;
    unwind_cursor_init(&cursor, stack_cache, &first_frame);
    copy_roots_from_cursor(roots, &cursor);
    if (!unwind_to_program_frame(roots, &cursor, is_at_exit) && is_at_exit &&
        cursor.sp == roots->sp && roots->sp != first_frame.sp)
        search_stack_for_exit(roots, stack_cache);
}

#else

/* The frames of exit() and of the caller of main(). Fewer mean that libc has no unwind tables. */
#define MIN_LIBC_FRAMES_AT_EXIT 3

/* Returns whether every frame from `first_frame` to the entry point is the runtime's or libc's. */
LOCAL DBG_NOINLINE int has_main_returned(struct stack_cache *stack_cache,
                                         const struct port_frame *first_frame)
{
    struct trace trace;
    size_t libc_frame_count = 0;
    size_t i;

    capture_trace(&trace, stack_cache, first_frame, MAX_STACK_DEPTH);
    for (i = 0; i < trace.count; i++) {
        const struct frame *frame = trace.frames[i];

        if (frame->module->loaded.is_system)
            libc_frame_count++;
        else if (!frame->is_own && !port_is_entry_point(frame->pc))
            return 0;
    }
    return libc_frame_count >= MIN_LIBC_FRAMES_AT_EXIT;
}

INTERNAL DBG_NOINLINE void find_caller_roots(struct port_thread_roots *roots,
                                             struct stack_cache *stack_cache,
                                             enum leak_trigger trigger)
{
    struct port_frame first_frame;

    PORT_FRAME_HERE(first_frame);
    if (trigger == TRIGGER_EXIT && has_main_returned(stack_cache, &first_frame))
        roots->sp = port_get_outermost_sp();
    if (!roots->sp)
        roots->sp = (uptr)&first_frame;
}

#endif
