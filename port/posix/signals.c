/*
 * Handles the signal that requests a heap check, and decides when handlers are installed.
 *
 * Prebuilt code often installs a handler only if the signal has none, and its query cannot be
 * redirected. Each of the library's handlers is therefore installed as late as possible.
 */
#include "../optional.h"

#include "posix.h"

#include <errno.h>

static struct {
    int validation_signal; /* or 0 */
    int are_handlers_installed;
} signal_state;

#if COMPILER_GNU && defined __ELF__

/* Functions that only these runtimes define. Other fuzzers also define libFuzzer's public ones. */
WEAK void
dbgmalloc_libfuzzer_marker(void) __asm__("_ZN6fuzzer6Fuzzer25StaticCrashSignalCallbackEv");
WEAK void dbgmalloc_rust_marker(void) __asm__("rust_eh_personality");
#define IS_LINKED(marker) ((marker) != NULL)

/* A shared library cannot see libFuzzer's marker, which is hidden. Few other fuzzers define both of
   these functions. */
#if defined __PIC__ && !defined __PIE__
WEAK void dbgmalloc_fuzzer_driver(void) __asm__("LLVMFuzzerRunDriver");
WEAK void dbgmalloc_fuzzer_hook(void) __asm__("__sanitizer_weak_hook_strcasestr");
#define HAS_LIBFUZZER_INTERFACE                                                                    \
    (IS_LINKED(dbgmalloc_fuzzer_driver) && IS_LINKED(dbgmalloc_fuzzer_hook))
#endif

#else
#define IS_LINKED(marker) 0
#endif

#ifndef HAS_LIBFUZZER_INTERFACE
#define HAS_LIBFUZZER_INTERFACE 0
#endif

INTERNAL int is_libfuzzer_linked(void)
{
    return IS_LINKED(dbgmalloc_libfuzzer_marker) || HAS_LIBFUZZER_INTERFACE;
}

INTERNAL int is_rust_linked(void)
{
    return IS_LINKED(dbgmalloc_rust_marker);
}

/* Linux uses only the first NSIG bits of the mask. musl leaves the other bits unchanged, and glibc
   copies uninitialised stack memory into them. */
INTERNAL void read_signal_action(int signal_number, struct sigaction *action)
{
    sigaction(signal_number, NULL, memset(action, 0, sizeof *action));
#ifdef __GLIBC__
    memset((u8 *)&action->sa_mask + NSIG / CHAR_BIT, 0, sizeof action->sa_mask - NSIG / CHAR_BIT);
#endif
}

INTERNAL int port_get_signal_number(size_t index)
{
    static const int signal_numbers[] = {SIGUSR1, SIGUSR2, SIGHUP, SIGINT,  SIGQUIT,
                                         SIGALRM, SIGTERM, SIGURG, SIGWINCH};

    return index < COUNT_OF(signal_numbers) ? signal_numbers[index] : 0;
}

LOCAL void handle_validation_signal(int signal_number)
{
    int saved_errno = errno;

    (void)signal_number;
    posix_events->heap_check_requested();
    errno = saved_errno;
}

/* Installs `new_handler` if `signal_number` is not 0 and currently has `expected_handler`. */
LOCAL void replace_signal_handler(int signal_number, void (*expected_handler)(int),
                                  void (*new_handler)(int))
{
    struct sigaction action;

    if (!signal_number || sigaction(signal_number, NULL, &action) != 0 ||
        action.sa_handler != expected_handler)
        return;
    action.sa_handler = new_handler;
    action.sa_flags = SA_RESTART;
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

INTERNAL void port_set_validation_signal(int signal_number)
{
    int saved_errno = errno;

    if (signal_number != signal_state.validation_signal &&
        (signal_state.are_handlers_installed || !is_libfuzzer_linked())) {
        replace_signal_handler(signal_state.validation_signal, handle_validation_signal, SIG_DFL);
        replace_signal_handler(signal_number, SIG_DFL, handle_validation_signal);
    }
    signal_state.validation_signal = signal_number;
    errno = saved_errno;
}

INTERNAL int port_is_validation_handler(void (*handler)(int))
{
    return handler == handle_validation_signal;
}

LOCAL int has_signal_handler(int signal_number)
{
    struct sigaction action;

    read_signal_action(signal_number, &action);
    return action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

/* libFuzzer installs its handlers after the target's constructors and LLVMFuzzerInitialize(), which
   may allocate. Its flags can turn off either of the two handlers that are tested. */
INTERNAL int port_install_deferred_handlers(void)
{
    if (is_process_exiting())
        return 1;
    if (is_libfuzzer_linked()) {
        if (!has_signal_handler(SIGALRM) && !has_signal_handler(SIGABRT))
            return 0;
        replace_signal_handler(signal_state.validation_signal, SIG_DFL, handle_validation_signal);
    }
    install_deferred_crash_signals();
    signal_state.are_handlers_installed = 1;
    return 1;
}
