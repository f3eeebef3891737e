/* Locks, fences, and the state of each thread: errno, cancellation, signal mask and runtime state. */
#include "../optional.h"

#include "posix.h"

#include <errno.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/syscall.h>
#endif

/* errno, cancellation and the signal mask */

INTERNAL void port_set_errno(enum port_error error)
{
    errno = (int)error;
}

INTERNAL int port_save_errno(void)
{
    return errno;
}

INTERNAL void port_restore_errno(int saved_errno)
{
    errno = saved_errno;
}

INTERNAL void save_thread_state(struct saved_thread_state *state)
{
    state->error_number = errno;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state->cancel_state);
}

INTERNAL void restore_thread_state(const struct saved_thread_state *state)
{
    int old_cancel_state;

    pthread_setcancelstate(state->cancel_state, &old_cancel_state);
    errno = state->error_number;
}

INTERNAL void port_call_with_signals_blocked(void (*function)(void))
{
    int saved_errno = errno;
    sigset_t all_signals;
    sigset_t previous_mask;

    sigfillset(&all_signals);
    pthread_sigmask(SIG_SETMASK, &all_signals, &previous_mask);
    function();
    pthread_sigmask(SIG_SETMASK, &previous_mask, NULL);
    errno = saved_errno;
}

/* Locks */

/* Most locks are held for much less time than a thread needs to sleep and wake. */
#define LOCK_SPIN_COUNT 200

#define UNLOCKED_MUTEX {PTHREAD_MUTEX_INITIALIZER}
#define FOUR_UNLOCKED_MUTEXES UNLOCKED_MUTEX, UNLOCKED_MUTEX, UNLOCKED_MUTEX, UNLOCKED_MUTEX

/* Indexed by `enum port_lock`. Each mutex has its own cache line. */
static union {
    pthread_mutex_t mutex;
    u8 padding[CACHE_LINE];
} posix_locks[] ATTRIBUTE((__aligned__(CACHE_LINE))) = {
    FOUR_UNLOCKED_MUTEXES, FOUR_UNLOCKED_MUTEXES, FOUR_UNLOCKED_MUTEXES, FOUR_UNLOCKED_MUTEXES,
    UNLOCKED_MUTEX};

/* A static assertion. C89 cannot repeat an initialiser, and a zeroed mutex is invalid on macOS. */
typedef char
    posix_locks_needs_one_initialiser_per_lock[COUNT_OF(posix_locks) == LOCK_COUNT ? 1 : -1];

INTERNAL int port_try_lock(enum port_lock lock)
{
    return pthread_mutex_trylock(&posix_locks[lock].mutex) == 0;
}

INTERNAL DBG_NOINLINE void port_lock(enum port_lock lock)
{
    pthread_mutex_t *mutex = &posix_locks[lock].mutex;
    int attempt;

    for (attempt = 0; attempt < LOCK_SPIN_COUNT; attempt++)
        if (pthread_mutex_trylock(mutex) == 0)
            return;
    pthread_mutex_lock(mutex);
}

INTERNAL void port_unlock(enum port_lock lock)
{
    pthread_mutex_unlock(&posix_locks[lock].mutex);
}

/* The runtime's thread state */

/* The key holds the state even if THREAD_LOCAL is available, so that its destructor runs. */
static struct {
    pthread_key_t key;
    int is_created;
} thread_state_key;

#ifdef THREAD_LOCAL
static THREAD_LOCAL void *posix_thread_state;

DBG_INLINE void *port_get_thread_state(void)
{
    return posix_thread_state;
}
#else
DBG_INLINE void *port_get_thread_state(void)
{
    return thread_state_key.is_created ? pthread_getspecific(thread_state_key.key) : NULL;
}
#endif

/* The key's destructor. Restores `state` first, since the key has been cleared and macOS may have
   freed the thread-local storage. */
LOCAL void dispatch_thread_exit(void *state)
{
    port_set_thread_state(state);
    posix_events->thread_ended();
}

INTERNAL void port_set_thread_state(void *state)
{
#ifdef THREAD_LOCAL
    posix_thread_state = state;
#endif
    if (!thread_state_key.is_created)
        thread_state_key.is_created =
            pthread_key_create(&thread_state_key.key, dispatch_thread_exit) == 0;
    if (thread_state_key.is_created)
        pthread_setspecific(thread_state_key.key, state);
}

/* Without a limit, glibc extends the main thread's stack down to the next mapping, into addresses
   that later mappings can take. */
#define MAX_REPORTED_STACK_SIZE ((size_t)1 << 30)

INTERNAL int port_get_thread_stack(uptr *bottom, uptr *top)
{
    void *start = NULL;
    size_t size = 0;
#ifdef __linux__
    int saved_errno = errno;
    pthread_attr_t attributes;

    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &start, &size);
        pthread_attr_destroy(&attributes);
    }
    errno = saved_errno;
#endif
    *top = (uptr)start + size;
    *bottom = *top - MIN_OF(size, MAX_REPORTED_STACK_SIZE);
    return size != 0;
}

/* Sleeping and fences */

INTERNAL void port_sleep_one_ms(void)
{
    struct timespec remaining_time = {0, 1000000};
    struct saved_thread_state state;

    save_thread_state(&state);
    while (nanosleep(&remaining_time, &remaining_time) != 0 && errno == EINTR)
        continue;
    restore_thread_state(&state);
}

#ifdef SYS_membarrier
/* MEMBARRIER_CMD_PRIVATE_EXPEDITED and MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED. */
#define KERNEL_MEMBARRIER_PRIVATE 8
#define KERNEL_MEMBARRIER_REGISTER 16

/* Registers the process if the first attempt fails. Returns 0 if the barrier is unavailable. */
LOCAL int try_membarrier(void)
{
    return syscall(SYS_membarrier, KERNEL_MEMBARRIER_PRIVATE, 0, 0) == 0 ||
           (syscall(SYS_membarrier, KERNEL_MEMBARRIER_REGISTER, 0, 0) == 0 &&
            syscall(SYS_membarrier, KERNEL_MEMBARRIER_PRIVATE, 0, 0) == 0);
}
#else
#define try_membarrier() 0
#endif

/* The fallback sleeps, since every processor drains its store buffer within a millisecond. */
INTERNAL void port_fence_all_threads(void)
{
    int saved_errno = errno;

    if (!try_membarrier())
        port_sleep_one_ms();
    errno = saved_errno;
}
