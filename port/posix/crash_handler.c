/* Catches the signals of a crash, describes each crash to the runtime, and then forwards the signal
   to the program's action. */
#include "../optional.h"

#include "posix.h"

#include <errno.h>
#include <stdlib.h>

/* SIGSEGV comes first, since only its handler is needed before a block exists. */
static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGTRAP};

static struct {
    int (*on_crash)(const struct crash *crash);
    size_t installed_count; /* of the first `crash_signals`; the others are deferred */
    struct sigaction program_actions[COUNT_OF(crash_signals)];
} crash_handler;

#if defined __linux__ && (defined __x86_64__ || defined __i386__)

#define X86_STACK_POINTER_NUMBER 4
#define X86_TRAP_PAGE_FAULT 14
#define X86_PAGE_FAULT_IS_WRITE 2

LOCAL void read_crash_registers(struct crash *crash, const ucontext_t *context)
{
    /* The context's index of each register, in order of instruction encoding, and then of the pc. */
#ifdef __x86_64__
    static const u8 indexes[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                 REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                 REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP};
#else
    static const u8 indexes[] = {REG_EAX, REG_ECX, REG_EDX, REG_EBX, REG_ESP,
                                 REG_EBP, REG_ESI, REG_EDI, REG_EIP};
#endif
    const greg_t *registers = context->uc_mcontext.gregs;
    size_t i;

    crash->register_count = COUNT_OF(indexes) - 1;
    for (i = 0; i < crash->register_count; i++)
        crash->registers[i] = (uptr)registers[indexes[i]];
    crash->pc = (const u8 *)(uptr)registers[indexes[i]];
    crash->sp = (const u8 *)crash->registers[X86_STACK_POINTER_NUMBER];
    if (registers[REG_TRAPNO] == X86_TRAP_PAGE_FAULT)
        crash->access = registers[REG_ERR] & X86_PAGE_FAULT_IS_WRITE ? CRASH_WRITE : CRASH_READ;
}

#elif defined __linux__ && defined __aarch64__

LOCAL void read_crash_registers(struct crash *crash, const ucontext_t *context)
{
    size_t i;

    crash->register_count = COUNT_OF(context->uc_mcontext.regs);
    for (i = 0; i < crash->register_count; i++)
        crash->registers[i] = (uptr)context->uc_mcontext.regs[i];
    crash->pc = (const u8 *)(uptr)context->uc_mcontext.pc;
    crash->sp = (const u8 *)(uptr)context->uc_mcontext.sp;
}

#else
#define read_crash_registers(crash, context) ((void)0)
#endif

/* Returns whether a call such as kill() sent the signal, so that no instruction raises it again. */
LOCAL int is_user_sent_signal(const siginfo_t *info)
{
#ifdef SI_LWP
    if (info->si_code == SI_LWP) /* FreeBSD's code for raise(), which is positive */
        return 1;
#endif
    return info->si_code <= 0 || info->si_code == SI_USER || info->si_code == SI_QUEUE;
}

LOCAL enum crash_cause get_crash_cause(const siginfo_t *info)
{
    if (info->si_signo == SIGABRT)
        return CRASH_ABORT;
    if (info->si_signo != SIGSEGV && info->si_signo != SIGBUS)
        return CRASH_TRAP;
#ifdef SI_KERNEL
    if (info->si_code == SI_KERNEL)
        return CRASH_BAD_POINTER;
#endif
    return CRASH_AT_ADDRESS;
}

/* Calls `on_crash` for a fault or an abort. Returns whether to retry the faulting instruction. */
LOCAL int dispatch_crash_event(const siginfo_t *info, const void *context, int is_fatal)
{
    struct crash crash;
    int saved_errno = errno;
    int should_retry;

    memset(&crash, 0, sizeof crash);
    crash.cause = get_crash_cause(info);
    crash.is_fatal = is_fatal;
    crash.context = context;
    if (crash.cause == CRASH_AT_ADDRESS)
        crash.address = (u8 *)info->si_addr;
    read_crash_registers(&crash, (const ucontext_t *)context);
    should_retry = (crash.cause == CRASH_ABORT || !is_user_sent_signal(info)) &&
                   crash_handler.on_crash(&crash);
    errno = saved_errno;
    return should_retry;
}

/* Calls the program's handler as the kernel would. The mask and flags of `program_action` are
   already in effect, since the crash handler is installed with them. */
LOCAL void call_program_handler(struct sigaction *program_action, siginfo_t *info, void *context)
{
    struct sigaction action = *program_action;

    if ((unsigned)action.sa_flags & (unsigned)SA_RESETHAND)
        program_action->sa_handler = SIG_DFL;
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(info->si_signo, info, context);
    else
        action.sa_handler(info->si_signo);
}

/* Returns the saved action of `signal_number`, or NULL unless that is an installed crash signal. */
LOCAL struct sigaction *get_program_action(int signal_number)
{
    size_t i;

    for (i = 0; i < ATOMIC_LOAD_ACQUIRE(crash_handler.installed_count); i++)
        if (crash_signals[i] == signal_number)
            return &crash_handler.program_actions[i];
    return NULL;
}

/* For the default action, a fault recurs when the handler returns. Other signals are raised again.
   libFuzzer leaves SIGSEGV to the handler that it replaced, and saves its input on SIGABRT. */
LOCAL void handle_crash_signal(int signal_number, siginfo_t *info, void *context)
{
    struct sigaction *program_action = get_program_action(signal_number);
    struct sigaction current_action;

    if (dispatch_crash_event(info, context, program_action->sa_handler == SIG_DFL))
        return;
    if (program_action->sa_handler != SIG_DFL) {
        call_program_handler(program_action, info, context);
        return;
    }
    sigaction(signal_number, program_action, &current_action);
    if (is_libfuzzer_linked() && current_action.sa_sigaction != handle_crash_signal &&
        signal_number == SIGSEGV)
        abort();
    if (is_user_sent_signal(info) || signal_number == SIGTRAP)
        raise(signal_number);
}

INTERNAL void port_attach_crash_handler(int signal_number)
{
    struct sigaction action;

    read_signal_action(signal_number, &action);
    if (action.sa_handler == SIG_IGN || action.sa_sigaction == handle_crash_signal)
        return;
    *get_program_action(signal_number) = action;
    action.sa_flags &= SA_NODEFER | SA_RESTART | SA_ONSTACK;
    action.sa_flags |= SA_SIGINFO | (action.sa_handler == SIG_DFL ? SA_ONSTACK : 0);
    action.sa_sigaction = handle_crash_signal;
    sigaction(signal_number, &action, NULL);
}

INTERNAL int port_detach_crash_handler(int signal_number)
{
    const struct sigaction *program_action = get_program_action(signal_number);
    struct sigaction action;

    if (!program_action)
        return 0;
    sigaction(signal_number, NULL, &action);
    if (action.sa_sigaction != handle_crash_signal)
        return action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN;
    sigaction(signal_number, program_action, NULL);
    return 1;
}

/* Installs the handler for those of the first `count` crash signals that are still deferred. */
LOCAL void install_crash_signals(size_t count)
{
    size_t i;

    for (i = crash_handler.installed_count; i < count; i++) {
        ATOMIC_STORE_RELEASE(crash_handler.installed_count, i + 1);
        port_attach_crash_handler(crash_signals[i]);
    }
}

INTERNAL void install_deferred_crash_signals(void)
{
    install_crash_signals(COUNT_OF(crash_signals));
}

/* Rust's main() installs its handler for stack overflows only if SIGSEGV has the default action. */
INTERNAL void port_install_crash_handler(int (*on_crash)(const struct crash *crash))
{
    crash_handler.on_crash = on_crash;
    install_crash_signals(is_rust_linked() ? 0 : 1);
}
