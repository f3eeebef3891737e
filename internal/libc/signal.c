/* Wraps sigaction() and signal(). The program sees and changes only its own actions, and the crash
   handler stays in front of them, so that a crash is reported before the program's handler runs. */
#include "../../port/optional.h"

#include <signal.h>

typedef void (*signal_handler)(int signal_number);

int dbgmalloc_sigaction(int signal_number, const struct sigaction *action,
                        struct sigaction *old_action);
signal_handler dbgmalloc_signal(int signal_number, signal_handler handler);

WEAK PUBLIC int dbgmalloc_sigaction(int signal_number, const struct sigaction *action,
                                    struct sigaction *old_action)
{
    int should_attach = port_detach_crash_handler(signal_number);
    int result = sigaction(signal_number, action, old_action);

    if (should_attach)
        port_attach_crash_handler(signal_number);
    if (result == 0 && old_action && port_is_validation_handler(old_action->sa_handler)) {
        old_action->sa_handler = SIG_DFL;
        old_action->sa_flags = 0;
    }
    return result;
}

WEAK PUBLIC signal_handler dbgmalloc_signal(int signal_number, signal_handler handler)
{
    int should_attach = port_detach_crash_handler(signal_number);
    signal_handler old_handler = signal(signal_number, handler);

    if (should_attach)
        port_attach_crash_handler(signal_number);
    return port_is_validation_handler(old_handler) ? SIG_DFL : old_handler;
}
