/* Finds the live frames of the stack that the calling thread runs on. */
#include "variables.h"

#if STACK_CHECKS

#include "../stack/unwind.h"

struct stack_walker {
    struct stack_walk *walk;
    uptr address;
    struct port_stack_frame callee; /* the latest frame */
    uptr callee_of_callee_pc;
};

LOCAL void visit_stack_frame(void *context, const struct port_stack_frame *frame)
{
    struct stack_walker *walker = context;
    struct stack_walk *walk = walker->walk;

    if (frame->is_interrupted) {
        walk->has_signal_frame = 1;
    } else if (!walk->function && walker->address >= walker->callee.sp &&
               walker->address < frame->sp) {
        walk->frame_begin = walker->callee.sp;
        walk->frame_end = frame->sp;
        walk->function = walker->callee.function;
    }
    walker->callee_of_callee_pc = walker->callee.pc;
    walker->callee = *frame;
}

#if PORT_CFI

INTERNAL uptr find_enclosing_function(uptr pc)
{
    struct module_hint hint = {NULL};
    const struct frame *frame = frame_lookup(pc, &hint);

    return frame ? frame->rule.function : 0;
}

/* Visits the frames up to the first one that has no unwind table. Returns whether the last frame
   is marked as the outermost. */
LOCAL DBG_NOINLINE int visit_stack_frames(struct thread *thread, struct stack_walker *walker)
{
    struct module_hint hint = {NULL};
    struct port_stack_frame current = {0, 0, 0, 0};
    struct unwind_cursor cursor;
    struct port_frame first_frame;
    const struct frame *frame;

    PORT_FRAME_HERE(first_frame);
    unwind_cursor_init(&cursor, &thread->stack_cache, &first_frame);
    do {
        current.pc = cursor.registers[REGISTER_PC];
        current.sp = cursor.sp;
        frame = frame_lookup(current.pc, &hint);
        current.function = frame ? frame->rule.function : 0;
        visit_stack_frame(walker, &current);
        current.is_interrupted = frame && frame->rule.kind == RULE_SIGNAL;
    } while (frame && (frame->rule.kind != RULE_FRAME_POINTER || frame->is_own) &&
             unwind_cursor_step(&cursor, &frame->rule, REGISTER_OTHERS));
    return frame && frame->rule.kind == RULE_OUTERMOST;
}

#else

INTERNAL uptr find_enclosing_function(uptr pc)
{
    return port_find_enclosing_function(pc);
}

#define visit_stack_frames(thread, walker)                                                         \
    ((void)(thread), port_visit_stack_frames(visit_stack_frame, walker))

#endif

/* The outermost frame of a thread calls libc, whereas that of a coroutine calls the program. */
INTERNAL void walk_stack(struct thread *thread, const void *address, struct stack_walk *walk)
{
    struct module_hint hint = {NULL};
    struct stack_walker walker;

    memset(walk, 0, sizeof *walk);
    memset(&walker, 0, sizeof walker);
    walker.walk = walk;
    walker.address = (uptr)address;
    if (visit_stack_frames(thread, &walker)) {
        const struct module *module = module_lookup(walker.callee_of_callee_pc, &hint);

        walk->reaches_thread_start = module && module->loaded.is_system;
    }
    walk->outermost_sp = walker.callee.sp;
}

#endif
