/* The life cycle of the process: start-up, fork and exit. */
#include "posix.h"

#include "../optional.h"
#include "../simd.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

DEFINE_DATA const struct port_events *posix_events;

static struct {
    int is_exiting;
    int is_fork_disabled;     /* `exiting_thread` holds `fork_mutex` until the process ends */
    pthread_t exiting_thread; /* valid if `is_fork_disabled` */
} process_state;

DEFINE_DATA struct initial_environment initial_environment;

/* Held across each fork(). */
static pthread_mutex_t fork_mutex = PTHREAD_MUTEX_INITIALIZER;

/* A set-user-ID or set-group-ID program ignores the variable. */
INTERNAL const char *port_options(void)
{
#ifdef __linux__
    return secure_getenv("DBGMALLOC_OPTIONS");
#else
    return issetugid() ? NULL : getenv("DBGMALLOC_OPTIONS");
#endif
}

/* Exit */

INTERNAL int is_process_exiting(void)
{
    return ATOMIC_LOAD_ACQUIRE(process_state.is_exiting);
}

/* Flushes stdout, unless another thread holds its lock. */
LOCAL void try_flush_stdout(void)
{
    if (ftrylockfile(stdout) == 0) {
        fflush(stdout);
        funlockfile(stdout);
    }
}

/* Flushes as exit() would. glibc's fflush(NULL) would wait for a thread that is blocked in a read. */
LOCAL void flush_all_streams(void)
{
#ifdef __GLIBC__
    fcloseall();
#else
    fflush(NULL);
#endif
}

/* Removes the crash handler from SIGABRT if the signal is fatal, since the handler's signal frame may
   not fit on the caller's stack. */
LOCAL void detach_fatal_abort_handler(void)
{
    struct sigaction action;

    if (port_detach_crash_handler(SIGABRT) && sigaction(SIGABRT, NULL, &action) == 0 &&
        action.sa_handler != SIG_DFL)
        port_attach_crash_handler(SIGABRT);
}

INTERNAL NO_RETURN void port_stop(int status)
{
    if (is_process_exiting())
        flush_all_streams();
    else
        try_flush_stdout();
    if (status >= 0)
        _exit(status);
    detach_fatal_abort_handler();
    abort();
}

LOCAL void dispatch_exit_event(void)
{
    int status;

    if (!posix_events)
        return;
    ATOMIC_STORE_RELEASE(process_state.is_exiting, 1);
    if (posix_events->before_flush)
        posix_events->before_flush();
    try_flush_stdout();
    status = posix_events->ended();
    if (status >= 0)
        port_stop(status);
}

/* The exit event must follow the program's exit handlers and destructors. In glibc, a handler that a
   destructor registers runs after the destructors of every module. */
DESTRUCTOR LOCAL void schedule_exit_event(void)
{
#ifdef __GLIBC__
    if (atexit(dispatch_exit_event) == 0)
        return;
#endif
    dispatch_exit_event();
}

#if COMPILER_GNU && defined __PIC__ && !defined __PIE__
#pragma weak dladdr
#pragma weak dlsym

/* Keeps a shared library that holds the heap and its handlers loaded after dlclose(). dlopen() is
   looked up at run time, since a reference to it makes a static link print a warning. */
CONSTRUCTOR LOCAL void pin_shared_library(void)
{
    void *(*open_library)(const char *, int);
    void *symbol = dlsym ? dlsym(RTLD_DEFAULT, "dlopen") : NULL;
    int saved_errno = errno;
    Dl_info module;

    memcpy(&open_library, &symbol, sizeof symbol);
    if (symbol && dladdr && dladdr(&process_state, &module))
        open_library(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    errno = saved_errno;
}
#endif

/* Fork */

/* Returns whether the calling thread has disabled fork(), and therefore holds `fork_mutex`. */
LOCAL int has_disabled_fork(void)
{
    return ATOMIC_LOAD_ACQUIRE(process_state.is_fork_disabled) &&
           pthread_equal(process_state.exiting_thread, pthread_self());
}

LOCAL void dispatch_before_fork(void)
{
    if (!has_disabled_fork())
        pthread_mutex_lock(&fork_mutex);
    posix_events->before_fork();
}

LOCAL void dispatch_after_fork(int is_child)
{
    posix_events->after_fork(is_child);
    if (!has_disabled_fork())
        pthread_mutex_unlock(&fork_mutex);
}

LOCAL void dispatch_fork_in_parent(void)
{
    dispatch_after_fork(0);
}

LOCAL void dispatch_fork_in_child(void)
{
    dispatch_after_fork(1);
}

#ifdef __GLIBC__

int __register_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void),
                      void *module);

/* Registers the handlers without a module. pthread_atfork() would remove them before the exit event,
   while other threads can still fork. */
LOCAL void register_fork_handlers(void)
{
    __register_atfork(dispatch_before_fork, dispatch_fork_in_parent, dispatch_fork_in_child, NULL);
}

#else

/* Once destructors run, musl's fork() blocks forever. Other threads must therefore block earlier,
   on `fork_mutex`, before their fork handler pauses the heap. */
LOCAL void disable_fork_in_other_threads(void)
{
    pthread_mutex_lock(&fork_mutex);
    process_state.exiting_thread = pthread_self();
    ATOMIC_STORE_RELEASE(process_state.is_fork_disabled, 1);
}

LOCAL void register_fork_handlers(void)
{
    pthread_atfork(dispatch_before_fork, dispatch_fork_in_parent, dispatch_fork_in_child);
    atexit(disable_fork_in_other_threads);
}

#endif

/* Start-up */

#ifdef PORT_CPU_FEATURES

#include <cpuid.h>

/* The bits of XCR0 that are set if the kernel saves the SSE and AVX registers. */
#define XCR0_SSE_AND_AVX 6

DEFINE_DATA struct cpu_features cpu_features;

LOCAL void detect_cpu_features(void)
{
    unsigned max_leaf, eax, ebx, ecx, edx;

    __cpuid(0, max_leaf, ebx, ecx, edx);
    __cpuid(1, eax, ebx, ecx, edx);
    if (max_leaf < 7 || !(ecx & bit_OSXSAVE))
        return;
    __asm__ __volatile__("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    if ((eax & XCR0_SSE_AND_AVX) != XCR0_SSE_AND_AVX)
        return;
    __cpuid_count(7, 0, eax, ebx, ecx, edx);
    cpu_features.has_avx2 = (ebx & bit_AVX2) != 0;
}

#else
#define detect_cpu_features() ((void)0)
#endif

LOCAL void save_initial_environment(void)
{
    const char *preloaded_libraries = getenv("LD_PRELOAD");
    const char *path = getenv("PATH");

    initial_environment.has_valgrind =
        preloaded_libraries && strstr(preloaded_libraries, "vgpreload");
    if (path)
        memcpy(initial_environment.path, path, strnlen(path, sizeof initial_environment.path - 1));
}

INTERNAL void port_start(const struct port_events *events)
{
    detect_cpu_features();
    save_initial_environment();
    posix_events = events;
    register_fork_handlers();
}
