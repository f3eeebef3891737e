/*
 * Chooses the context of each instrumented function. A function shares the context of its caller
 * only if that caller is instrumented too, and has made the call itself. Callbacks, signal handlers
 * and threads therefore start with a clean context, and no state needs to be unwound.
 */
#include "uninit.h"

#include "../../port/modules.h"

#if PORT_UNINIT

/* Frames are at least 16 bytes apart, so this factor keeps their contexts disjoint. */
#define CONTEXT_ADDRESS_SCALE 256

/* A call site's entry in `snapshots` caches the low bits of the pc that its callee's prologue has,
   or one of these values. */
enum {
    UNKNOWN_CALLEE,
    ANY_CALLEE,
    UNINSTRUMENTED_CALLEE
};

/* Identifies the running instrumented function that owns a frame record. It is stored in the origins
   of that record, which the program never poisons. */
struct frame_mark {
    uptr context_key;   /* for CONTEXT_OF(); never 0 */
    u32 hook_frame;     /* the low bits of an address; this value locates the stack pointer */
    u32 return_address; /* the low bits; this value tells a stale mark from a later frame's */
} __attribute__((__may_alias__, __packed__)); /* a stale frame pointer may be misaligned */

#define MARK_OF(frame)                                                                             \
    ((struct frame_mark *)(void *)(bit_shadow.origins + ((uptr)(frame) & bit_shadow.address_mask)))
#define CONTEXT_OF(key)                                                                            \
    ((struct call_context *)(void *)(bit_shadow.contexts + ((key) & bit_shadow.address_mask)))
#define CALLEE_OF(return_address) (*(vector4 *)(void *)SNAPSHOT_OF(return_address))

/* Returns the context key of the function that has the frame pointer `caller`, if that function is
   instrumented and has called the function whose frame record is at `callee_frame`. Otherwise
   returns 0. `caller` may be any value. */
DBG_INLINE uptr find_caller_context(const struct frame_link *caller, uptr callee_frame)
{
    const struct frame_mark *mark = MARK_OF(caller);

    return LIKELY(mark->hook_frame - (u32)callee_frame + PORT_FRAME_RECORD_SLACK <=
                      2 * PORT_FRAME_RECORD_SLACK &&
                  mark->context_key &&
                  mark->return_address == (u32)(uptr)GET_RETURN_ADDRESS(caller))
               ? mark->context_key
               : 0;
}

/* An uninstrumented function that makes a tail call leaves no frame, but was the target of the
   call. The target of an indirect call is unknown, and is assumed to be the function of `pc`. */
LOCAL int verify_call_target(const u8 *return_address, const u8 *pc)
{
    u32 callee = CALLEE_OF(return_address);

    if (callee == UNKNOWN_CALLEE) {
        int saved_errno = port_save_errno();
        const u8 *target = port_get_call_target(return_address);

        port_restore_errno(saved_errno);
        callee = !target                           ? ANY_CALLEE
                 : port_is_in_prologue(target, pc) ? (u32)(uptr)pc
                                                   : UNINSTRUMENTED_CALLEE;
        CALLEE_OF(return_address) = callee;
    }
    return callee == ANY_CALLEE || callee == (u32)(uptr)pc;
}

/* Implements context_enter() for the first call from a site, or an uninstrumented caller. Returns
   a context key. */
LOCAL DBG_NOINLINE uptr choose_context(const struct frame_link *hook_frame)
{
    const struct frame_link *frame = hook_frame->caller;
    uptr key;

    if (!ATOMIC_LOAD_ACQUIRE(bit_shadow.is_started))
        bit_shadow_start();
    key = find_caller_context(frame->caller, (uptr)frame);
    if (!key || !verify_call_target(GET_RETURN_ADDRESS(frame), GET_RETURN_ADDRESS(hook_frame))) {
        key = (uptr)frame * CONTEXT_ADDRESS_SCALE;
        memset(CONTEXT_OF(key)->argument_bits, 0, CONTEXT_SHADOW_SIZE);
        memset(CONTEXT_OF(key)->variadic_bits, 0, CONTEXT_SHADOW_SIZE);
        CONTEXT_OF(key)->variadic_stack_size = 0;
    }
    return key;
}

DBG_INLINE struct call_context *context_enter(const struct frame_link *hook_frame)
{
    const struct frame_link *frame = hook_frame->caller;
    struct frame_mark *mark;
    uptr key;

    if (UNLIKELY(
            !ATOMIC_LOAD_ACQUIRE(bit_shadow.is_started) ||
            (key = find_caller_context(frame->caller, (uptr)frame)) == 0 ||
            (CALLEE_OF(GET_RETURN_ADDRESS(frame)) != (u32)(uptr)GET_RETURN_ADDRESS(hook_frame) &&
             CALLEE_OF(GET_RETURN_ADDRESS(frame)) != ANY_CALLEE))) {
        key = choose_context(hook_frame);
        frame = hook_frame->caller; /* a reload is cheaper than saving a register */
    }
    mark = MARK_OF(frame);
    mark->context_key = key;
    mark->hook_frame = (u32)(uptr)hook_frame;
    mark->return_address = (u32)(uptr)GET_RETURN_ADDRESS(frame);
    return CONTEXT_OF(key);
}

DBG_INLINE void context_update_stack_pointer(const struct frame_link *hook_frame)
{
    MARK_OF(hook_frame->caller)->hook_frame = (u32)(uptr)hook_frame;
}

DBG_INLINE struct call_context *context_get_current(const struct frame_link *hook_frame)
{
    return CONTEXT_OF(MARK_OF(hook_frame->caller)->context_key);
}

INTERNAL struct call_context *context_find_for_call(const struct call *call, uptr *caller_frame)
{
    const u8 *return_address = (const u8 *)call->frame.pc;
    uptr key;
#if PORT_CFI && !PORT_LINK_REGISTER
    const struct frame_link *caller = (const struct frame_link *)call->frame.fp;
    uptr frame_address = call->frame.sp - sizeof *caller;
#else
    const struct frame_link *frame = __builtin_frame_address(0), *caller;
    uptr frame_address;

    for (; GET_RETURN_ADDRESS(frame) != return_address; frame = frame->caller)
        if ((uptr)frame->caller - (uptr)frame - 1 >= PORT_MAP_GRANULARITY)
            return NULL;
    caller = frame->caller;
    /* GCC puts the frame record below a wrapper's variables, so it cannot be compared. */
    frame_address = MARK_OF(caller)->hook_frame;
#endif
    *caller_frame = (uptr)caller;
    key = find_caller_context(caller, frame_address);
    if (key && CALLEE_OF(return_address) != ANY_CALLEE) {
        const u8 *target = port_get_call_target(return_address);

        if (target && !port_is_own_code((uptr)target))
            return NULL;
        CALLEE_OF(return_address) = ANY_CALLEE;
    }
    return key ? CONTEXT_OF(key) : NULL;
}

#endif
