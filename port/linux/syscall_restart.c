/*
 * Repeats a system call that the suspend signal made fail. SA_RESTART does not cover calls such as
 * nanosleep() and poll(). The result has overwritten a register that the call needs: its number on
 * x86, and its first argument on AArch64. The value comes from /proc, read before the signal.
 */
#include "scan.h"

#include <errno.h>

#if PORT_CFI || defined __aarch64__

#ifdef __aarch64__

#define SYSCALL_INSTRUCTION_SIZE 4
#define CONTEXT_PC(context) ((context)->uc_mcontext.pc)
#define CONTEXT_SP(context) ((context)->uc_mcontext.sp)
#define CONTEXT_RESULT(context) ((context)->uc_mcontext.regs[0])
#define GET_OVERWRITTEN_VALUE(call) ((call)->arguments[0])
#define decode_overwritten_value(pc, value) 0

static const u8 syscall_instruction[] = {0x01, 0x00, 0x00, 0xd4};

LOCAL int has_call_arguments(const ucontext_t *context, const struct blocked_syscall *call)
{
    return (long)context->uc_mcontext.regs[8] == call->number &&
           !memcmp(&context->uc_mcontext.regs[1], &call->arguments[1], 5 * sizeof(uptr));
}

/* The compiler may keep a pointer in d8 to d15 across a call. The vector registers follow a 16-byte
   header in the first record after the general registers. */
LOCAL void copy_context_registers(uptr *registers, const ucontext_t *context)
{
    const u8 *vectors = (const u8 *)&context->uc_mcontext.__reserved + 16;
    size_t i;

    memcpy(registers, context->uc_mcontext.regs, 31 * sizeof(uptr));
    for (i = 0; i < 8; i++)
        memcpy(&registers[31 + i], vectors + 16 * (8 + i), sizeof(uptr));
}

#else

#define SYSCALL_INSTRUCTION_SIZE 2
#define CONTEXT_PC(context) ((context)->uc_mcontext.gregs[KERNEL_PC])
#define CONTEXT_SP(context) ((context)->uc_mcontext.gregs[KERNEL_SP])
#define CONTEXT_RESULT(context) ((context)->uc_mcontext.gregs[KERNEL_RESULT])
#define GET_OVERWRITTEN_VALUE(call) ((uptr)(call)->number)
#define copy_context_registers(registers, context)                                                 \
    memcpy(registers, (context)->uc_mcontext.gregs, PORT_THREAD_REGISTERS * sizeof(uptr))

#ifdef __x86_64__
static const u8 syscall_instruction[] = {0x0f, 0x05};
static const u8 syscall_registers[] = {REG_RDI, REG_RSI, REG_RDX, REG_R10, REG_R8, REG_R9};
#else
static const u8 syscall_instruction[] = {0xcd, 0x80};
static const u8 syscall_registers[] = {REG_EBX, REG_ECX, REG_EDX, REG_ESI, REG_EDI, REG_EBP};
#endif

LOCAL int has_call_arguments(const ucontext_t *context, const struct blocked_syscall *call)
{
    size_t i;

    for (i = 0; i < COUNT_OF(syscall_registers); i++)
        if ((uptr)context->uc_mcontext.gregs[syscall_registers[i]] != call->arguments[i])
            return 0;
    return 1;
}

/* Stores the call's number if "mov $number, %eax" precedes the system call that ends at `pc`.
   Otherwise returns 0. */
LOCAL int decode_overwritten_value(uptr pc, uptr *number)
{
    const u8 *code = (const u8 *)pc - SYSCALL_INSTRUCTION_SIZE - 5;

    if (!port_is_readable((uptr)code) || code[0] != 0xb8 || code[3] || code[4])
        return 0;
    *number = code[1] | (uptr)code[2] << 8;
    return 1;
}

#endif

INTERNAL int is_syscall_restartable(const struct blocked_syscall *call)
{
    return call->pc != 0;
}

/* If the kernel restarts the call itself, it has already rewound the pc. */
LOCAL int is_at_blocked_call(const ucontext_t *context, const struct blocked_syscall *call)
{
    uptr rewound_size = call->pc - (uptr)CONTEXT_PC(context);

    return (rewound_size == 0 || rewound_size == SYSCALL_INSTRUCTION_SIZE) &&
           (uptr)CONTEXT_SP(context) == call->sp && has_call_arguments(context, call);
}

INTERNAL void record_syscall_roots(struct scanned_thread *thread, const void *context)
{
    const ucontext_t *user_context = context;

    if (is_at_blocked_call(user_context, &thread->blocked_call)) {
        copy_context_registers(thread->roots.registers, user_context);
        thread->roots.sp = (uptr)CONTEXT_SP(user_context);
    }
}

INTERNAL int has_syscall_failed(const struct scanned_thread *thread, const void *context)
{
    const ucontext_t *user_context = context;
    uptr instruction = (uptr)CONTEXT_PC(user_context) - SYSCALL_INSTRUCTION_SIZE;

    (void)thread;
    return (long)CONTEXT_RESULT(user_context) == -EINTR && port_is_readable(instruction) &&
           !memcmp((const void *)instruction, syscall_instruction, SYSCALL_INSTRUCTION_SIZE);
}

/* Returns whether a signal is pending that `context` does not block. */
LOCAL int has_deliverable_signal(const ucontext_t *context)
{
    sigset_t pending_signals;
    int signal_number;

    sigpending(&pending_signals);
    for (signal_number = 1; signal_number < NSIG; signal_number++)
        if (sigismember(&pending_signals, signal_number) == 1 &&
            sigismember(&context->uc_sigmask, signal_number) != 1)
            return 1;
    return 0;
}

/* Keeps the EINTR result if another signal is pending, since that signal would have caused it. */
INTERNAL int restart_syscall(const struct scanned_thread *thread, void *context)
{
    ucontext_t *user_context = context;
    uptr value = GET_OVERWRITTEN_VALUE(&thread->blocked_call);

    if (!decode_overwritten_value((uptr)CONTEXT_PC(user_context), &value) &&
        !is_at_blocked_call(user_context, &thread->blocked_call))
        return 0;
    if (!has_deliverable_signal(user_context)) {
        memcpy(&CONTEXT_RESULT(user_context), &value, sizeof value);
        CONTEXT_PC(user_context) -= SYSCALL_INSTRUCTION_SIZE;
    }
    return 1;
}

#else

/* On other processors, only the kernel restarts a call, as it does for a wait without a timeout. */
INTERNAL int is_syscall_restartable(const struct blocked_syscall *call)
{
    return call->pc && call->number == SYS_futex && !call->arguments[3];
}

INTERNAL void record_syscall_roots(struct scanned_thread *thread, const void *context)
{
    (void)thread;
    (void)context;
}

INTERNAL int has_syscall_failed(const struct scanned_thread *thread, const void *context)
{
    (void)context;
    return thread->was_sleeping && !is_syscall_restartable(&thread->blocked_call);
}

INTERNAL int restart_syscall(const struct scanned_thread *thread, void *context)
{
    (void)thread;
    (void)context;
    return 0;
}

#endif
