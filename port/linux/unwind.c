/* Stack unwinding on Linux. With PORT_CFI, finds the stack's top and a signal's frame. Otherwise,
   calls the compiler's unwinder. */
#include "../unwind.h"

#include "../optional.h"
#include "linux.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/auxv.h>

#if PORT_CFI

/* The AT_RANDOM bytes are above the main thread's frames. Any other thread's descriptor is at the
   top of its stack. */
INTERNAL uptr port_get_stack_top(void)
{
    return port_is_main_thread() ? getauxval(AT_RANDOM) : (uptr)pthread_self();
}

#if PORT_LINK_REGISTER

INTERNAL void port_get_signal_frame(const void *context, struct port_frame *frame)
{
    const mcontext_t *machine = &((const ucontext_t *)context)->uc_mcontext;

    frame->pc = (uptr)machine->pc + 1;
    frame->sp = (uptr)machine->sp;
    frame->fp = (uptr)machine->regs[29];
}

INTERNAL uptr port_get_signal_link(const void *context)
{
    return (uptr)((const ucontext_t *)context)->uc_mcontext.regs[30];
}

/* The instruction is XPACLRI, which does nothing on a processor without pointer authentication. Bit 55
   is clear in a user address. */
INTERNAL uptr port_get_code_address_mask(void)
{
    uptr mask = ((uptr)1 << 55) - 1;

    __asm__("mov x30, %0; hint #7; mov %0, x30" : "+r"(mask) : : "x30");
    return mask;
}

#else

INTERNAL void port_get_signal_frame(const void *context, struct port_frame *frame)
{
    const greg_t *registers = ((const ucontext_t *)context)->uc_mcontext.gregs;

    frame->pc = (uptr)registers[KERNEL_PC] + 1;
    frame->sp = (uptr)registers[KERNEL_SP];
    frame->fp = (uptr)registers[KERNEL_FP];
}

#endif

#else

#include <unwind.h>

#ifdef __arm__

/* ARM's unwinder finds its tables through linker symbols, so it is always usable. */
#define run_unwinder _Unwind_Backtrace

#else

/*
 * libgcc aborts if it has no unwind table for its own code. In a static program without
 * PT_GNU_EH_FRAME, the tables exist only between the constructor of crtbeginT.o, which registers
 * them, and its destructor, which deregisters them.
 */

#define UNWINDER_DRAIN_TIMEOUT_MS 1000

static struct {
    unsigned active_count; /* calls of run_unwinder() in progress */
    int is_exiting;        /* only `exiting_thread` may unwind */
    pthread_t exiting_thread;
} unwinder;

/* GCC's <unwind.h> lacks this function and Clang's has it, so it is declared under another name. */
const void *dbgmalloc_find_fde(void *pc, void *bases) __asm__("_Unwind_Find_FDE");

/* Returns whether libgcc can find the unwind table for the caller's code. */
LOCAL DBG_NOINLINE int has_unwind_tables(void)
{
    void *bases[3];

    return dbgmalloc_find_fde(__builtin_extract_return_addr(__builtin_return_address(0)), bases) !=
           NULL;
}

/* Returns whether the calling thread may enter libgcc's unwinder. */
LOCAL int is_unwinder_enabled(void)
{
    return !__atomic_load_n(&unwinder.is_exiting, __ATOMIC_SEQ_CST) ||
           pthread_equal(unwinder.exiting_thread, pthread_self());
}

/* Calls `visit` for each frame of the calling thread, or for none if libgcc could abort. */
LOCAL void run_unwinder(_Unwind_Trace_Fn visit, void *argument)
{
    if (!is_unwinder_enabled())
        return;
    __atomic_add_fetch(&unwinder.active_count, 1, __ATOMIC_SEQ_CST);
    if (is_unwinder_enabled() && has_unwind_tables())
        _Unwind_Backtrace(visit, argument);
    __atomic_sub_fetch(&unwinder.active_count, 1, __ATOMIC_SEQ_CST);
}

/* Keeps the other threads of a static program out of libgcc while its tables are deregistered. A
   destructor without a priority runs before that of crtbeginT.o. The wait has a timeout because a
   signal handler may have called exit() during an unwind. */
ATTRIBUTE((__destructor__)) LOCAL void disable_unwinder_at_exit(void)
{
    int saved_errno = errno;
    unsigned timeout_ms = UNWINDER_DRAIN_TIMEOUT_MS;

    if (getauxval(AT_BASE) == 0) {
        unwinder.exiting_thread = pthread_self();
        __atomic_store_n(&unwinder.is_exiting, 1, __ATOMIC_SEQ_CST);
        while (__atomic_load_n(&unwinder.active_count, __ATOMIC_SEQ_CST) != 0 && timeout_ms-- > 0)
            port_sleep_one_ms();
    }
    errno = saved_errno;
}

#endif

struct backtrace {
    uptr first_pc;
    uptr *pcs;
    size_t max_count;
    size_t count;
};

LOCAL _Unwind_Reason_Code append_backtrace_pc(struct _Unwind_Context *context, void *argument)
{
    struct backtrace *backtrace = argument;
    int is_interrupted = 0;
#ifdef __arm__
    uptr pc = _Unwind_GetIP(context);
#else
    uptr pc = _Unwind_GetIPInfo(context, &is_interrupted);
#endif

    if (backtrace->count || (backtrace->first_pc ? pc == backtrace->first_pc : is_interrupted))
        backtrace->pcs[backtrace->count++] = pc + (is_interrupted != 0);
    return backtrace->count < backtrace->max_count ? _URC_NO_REASON : _URC_END_OF_STACK;
}

INTERNAL DBG_NOINLINE size_t port_capture_backtrace(uptr first_pc, uptr *pcs, size_t max_count)
{
    int saved_errno = errno;
    struct backtrace backtrace;

    backtrace.first_pc = pcs[0] = first_pc;
    backtrace.pcs = pcs;
    backtrace.max_count = max_count;
    backtrace.count = 0;
    run_unwinder(append_backtrace_pc, &backtrace);
    errno = saved_errno;
    return backtrace.count ? backtrace.count : first_pc != 0;
}

#if PORT_SHADOW

struct frame_visit {
    port_frame_visitor *visit;
    void *context;
    int has_passed_outermost;
};

/* libgcc passes a pc of 0 after a frame whose return address is undefined. */
LOCAL _Unwind_Reason_Code visit_unwound_frame(struct _Unwind_Context *context, void *argument)
{
    struct frame_visit *request = argument;
    struct port_stack_frame frame;

    frame.pc = _Unwind_GetIPInfo(context, &frame.is_interrupted);
    frame.sp = _Unwind_GetCFA(context);
    frame.function = _Unwind_GetRegionStart(context);
    request->has_passed_outermost = !frame.pc;
    if (frame.pc)
        request->visit(request->context, &frame);
    return _URC_NO_REASON;
}

INTERNAL int port_visit_stack_frames(port_frame_visitor *visit, void *context)
{
    int saved_errno = errno;
    struct frame_visit request;

    request.visit = visit;
    request.context = context;
    request.has_passed_outermost = 0;
    run_unwinder(visit_unwound_frame, &request);
    errno = saved_errno;
    return request.has_passed_outermost;
}

INTERNAL uptr port_find_enclosing_function(uptr pc)
{
    return (uptr)_Unwind_FindEnclosingFunction((void *)pc);
}

#endif

LOCAL _Unwind_Reason_Code record_frame_sp(struct _Unwind_Context *context, void *sp)
{
    *(uptr *)sp = _Unwind_GetIP(context) ? _Unwind_GetCFA(context) : *(uptr *)sp;
    return _URC_NO_REASON;
}

INTERNAL uptr port_get_outermost_sp(void)
{
    uptr sp = 0;

    run_unwinder(record_frame_sp, &sp);
    return sp;
}

#endif
