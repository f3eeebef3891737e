/* The wrappers of the calls in calls.def. Each declares its libc function again by symbol, with
   untyped pointers, so that no feature macro or header changes which function it calls. */
#include "argument_rules.h"
#include "libc.h"

#include "../allocator/allocator.h"

#include <errno.h>
#include <glob.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <regex.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/sysinfo.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/utsname.h>
#include <termios.h>
#include <time.h>
#include <utime.h>
#include <wchar.h>

/* clang-format off */
#define END_OF_RULES {RULE_END, 0, 0, 0}
/* clang-format on */

#define BEGIN_DESCRIBED_CALL(state, name, rules)                                                   \
    (CALL_BEGIN_AT((state).call, name, NULL, 0), begin_described_call(&(state), rules))

/* Reads the mode of open(). If the caller passed none, libc ignores the value. */
#define GET_OPTIONAL_ARGUMENT(argument, previous_argument)                                         \
    do {                                                                                           \
        va_list list;                                                                              \
        va_start(list, previous_argument);                                                         \
        (argument) = va_arg(list, unsigned);                                                       \
        va_end(list);                                                                              \
    } while (0)

#include "generated/call_wrappers.h"

/* Also records the call as the new thread's creation, for reports. */
DEFINE_WRAPPER(int dbgmalloc_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                                            thread_function *start, void *argument))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_t), 1},
                                                 {RULE_READ, 1, sizeof(pthread_attr_t), 1},
                                                 END_OF_RULES};
    struct described_call state;
    struct thread_launch *launch;
    int result;

    state.arguments[0] = (uptr)thread;
    state.arguments[1] = (uptr)attributes;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_create", rules))
        return EFAULT;
    launch = thread_launch_create(&state.call, start, argument);
    if (!launch)
        return pthread_create(thread, attributes, start, argument);
    result = pthread_create(thread, attributes, thread_launch_run, launch);
    if (result != 0)
        thread_launch_cancel(launch);
    return result;
}

typedef int address_resolver(const char *node, const char *service, const struct addrinfo *hints,
                             struct addrinfo **list);

DEFINE_WRAPPER(int dbgmalloc_resolve(address_resolver *resolve, const char *node,
                                     const char *service, const struct addrinfo *hints,
                                     struct addrinfo **list))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1},
                                                 {RULE_STRING, 1, 1, 1},
                                                 {RULE_READ, 2, sizeof(struct addrinfo), 1},
                                                 {RULE_ACQUIRE, 3, 0, 0},
                                                 END_OF_RULES};
    struct described_call state;
    int result;

    state.arguments[0] = (uptr)node;
    state.arguments[1] = (uptr)service;
    state.arguments[2] = (uptr)hints;
    state.arguments[3] = (uptr)list;
    if (!BEGIN_DESCRIBED_CALL(state, "getaddrinfo", rules))
        return EAI_SYSTEM;
    result = resolve(node, service, hints, list);
    end_described_call(&state, 0, result == 0);
    return result;
}
