/* Implements the calls with which coroutine libraries and garbage collectors describe or inspect
   stacks. A thread's coroutines share its fake stack, so a switch needs no announcement. */
#include "variables.h"

#include "asan_interface.h"

#ifdef DBGMALLOC_POSIX

struct fiber_stack {
    uptr bottom;
    uptr top; /* 0 if unknown */
};

static THREAD_LOCAL_IF_SUPPORTED struct {
    struct fiber_stack current;
    struct fiber_stack next;
    int is_current_ending;
} fibers;

/* Announces a switch to the stack of `size` bytes at `bottom`. `saved_fake_stack` is NULL if the
   current fiber will never run again. */
DEFINE_HOOK(void __sanitizer_start_switch_fiber(void **saved_fake_stack, const void *bottom,
                                                size_t size))
{
    FORWARD_TO_ASAN(__sanitizer_start_switch_fiber, (saved_fake_stack, bottom, size));
    if (!fibers.current.top)
        (void)port_get_thread_stack(&fibers.current.bottom, &fibers.current.top);
    fibers.next.bottom = (uptr)bottom;
    fibers.next.top = (uptr)bottom + size;
    fibers.is_current_ending = !saved_fake_stack;
    if (saved_fake_stack)
        *saved_fake_stack = fake_stack_get_current();
}

/* Completes the switch, and stores the bounds of the previous stack unless the pointers are NULL. */
DEFINE_HOOK(void __sanitizer_finish_switch_fiber(void *saved_fake_stack, const void **old_bottom,
                                                 size_t *old_size))
{
    struct fiber_stack old = fibers.current;

    FORWARD_TO_ASAN(__sanitizer_finish_switch_fiber, (saved_fake_stack, old_bottom, old_size));
    fibers.current = fibers.next;
    /* The new stack may be an array within the old stack. */
    if (fibers.is_current_ending && (uptr)&old - old.bottom >= old.top - old.bottom)
        fake_stack_release_frames(old.bottom, old.top);
    if (old_bottom)
        *old_bottom = (const void *)old.bottom;
    if (old_size)
        *old_size = old.top - old.bottom;
}

DEFINE_HOOK(void *__asan_get_current_fake_stack(void))
{
    RETURN_FROM_ASAN(__asan_get_current_fake_stack, ());
    return fake_stack_get_current();
}

/* If `address` is in a live fake frame, stores the frame's bounds unless the pointers are NULL, and
   returns an address in the real stack of its function. Otherwise returns NULL. The frame may be in
   the fake stack of any thread on which the caller's fiber has run. */
DEFINE_HOOK(void *__asan_addr_is_in_fake_stack(void *fake_stack, void *address, void **begin,
                                               void **end))
{
    struct fake_frame frame = {NULL, 0, 0};

    RETURN_FROM_ASAN(__asan_addr_is_in_fake_stack, (fake_stack, address, begin, end));
    if (!fake_stack || !fake_stack_find_frame(address, &frame) || !frame.real_sp)
        return NULL;
    if (begin)
        *begin = frame.begin;
    if (end)
        *end = frame.begin + frame.size;
    return (void *)frame.real_sp;
}

DEFINE_HOOK(void __asan_suppress_fake_stack(void))
{
    FORWARD_TO_ASAN(__asan_suppress_fake_stack, ());
    fake_stack_suppress(1);
}

DEFINE_HOOK(void __asan_unsuppress_fake_stack(void))
{
    FORWARD_TO_ASAN(__asan_unsuppress_fake_stack, ());
    fake_stack_suppress(-1);
}

#endif
