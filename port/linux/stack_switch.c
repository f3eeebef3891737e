/* Keeps the library's use of the caller's stack small: runs a function on another stack, and has
   libc's functions bound before their first call. */
#include "../unwind.h"

#include "linux.h"

#include <dlfcn.h>
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>

#if defined __x86_64__
#define SET_SP_INSTRUCTION "mov %0, %%rsp"
#elif defined __i386__
#define SET_SP_INSTRUCTION "mov %0, %%esp"
#elif defined __aarch64__ || defined __arm__
#define SET_SP_INSTRUCTION "mov sp, %0"
#endif

#ifdef SET_SP_INSTRUCTION

/* The space above the new sp in which the compiler may store a call's arguments. */
#define ARGUMENT_AREA_SIZE 64

/* A function that calls alloca() addresses its frame through the frame pointer, and restores sp from
   that register, as do its unwind tables. tcc compiles every function in that way. */
LOCAL DBG_NOINLINE void call_with_sp(void (*function)(void *), void *argument, uptr sp)
{
#if COMPILER_GNU
    size_t size = 1;

    KEEP_IN_REGISTER(size);
    __asm__ __volatile__("" : : "r"(__builtin_alloca(size)) : "memory");
#endif
    __asm__ __volatile__(SET_SP_INSTRUCTION : : "r"(sp) : "memory");
    function(argument);
    COMPILER_BARRIER(); /* prevents a tail call */
}

#if defined __x86_64__ && COMPILER_GNU && defined __LP64__

#define VALGRIND_REGISTER_STACK 0x1501
#define VALGRIND_DEREGISTER_STACK 0x1502

/* Sends a client request to Valgrind, which would otherwise take a switch to a nearby stack for a
   large frame. The instructions have no effect on a real processor. */
LOCAL uptr send_valgrind_request(uptr code, uptr first_argument, uptr second_argument)
{
    uptr request[6] = {0};
    uptr result = 0;

    request[0] = code;
    request[1] = first_argument;
    request[2] = second_argument;
    __asm__ __volatile__("rol $3, %%rdi; rol $13, %%rdi; rol $61, %%rdi; rol $51, %%rdi;"
                         "xchg %%rbx, %%rbx"
                         : "+d"(result)
                         : "a"(request)
                         : "cc", "memory");
    return result;
}

#else
#define send_valgrind_request(code, first_argument, second_argument) ((uptr)0)
#endif

/* The program's handlers must not run meanwhile. They may need more space or inspect sp, and the
   kernel would consider a signal stack unused while it has live frames. */
INTERNAL void port_call_on_stack(void (*function)(void *), void *argument, u8 *start, size_t size)
{
    uptr valgrind_id =
        send_valgrind_request(VALGRIND_REGISTER_STACK, (uptr)start, (uptr)start + size - 1);
    sigset_t blocked_signals;
    sigset_t previous_mask;

    sigfillset(&blocked_signals);
    sigdelset(&blocked_signals, SIGSEGV);
    sigdelset(&blocked_signals, SIGSYS);
    pthread_sigmask(SIG_BLOCK, &blocked_signals, &previous_mask);
    call_with_sp(function, argument, (uptr)start + size - ARGUMENT_AREA_SIZE);
    pthread_sigmask(SIG_SETMASK, &previous_mask, NULL);
    (void)send_valgrind_request(VALGRIND_DEREGISTER_STACK, valgrind_id, 0);
    (void)valgrind_id;
}

#else

INTERNAL void port_call_on_stack(void (*function)(void *), void *argument, u8 *start, size_t size)
{
    (void)start;
    (void)size;
    function(argument);
}

#endif

#if PORT_CFI && COMPILER_GNU && defined __GLIBC__ && defined __PIC__

#define TAKE_ADDRESSES(a, b, c, d) __asm__ __volatile__("" : : "r"(a), "r"(b), "r"(c), "r"(d))

/* Lazy binding saves the vector registers on the caller's stack, which takes 3 KB with AVX-512. GNU
   ld has a function bound at load time instead if any code takes its address. This function is never
   called. It lists what the library calls on the program's stack. */
ATTRIBUTE((__used__)) LOCAL void bind_libc_functions(void)
{
    TAKE_ADDRESSES(__errno_location, _exit, abort, close);
    TAKE_ADDRESSES(fcloseall, fcntl, fflush, free);
    TAKE_ADDRESSES(fstat, ftrylockfile, funlockfile, getauxval);
    TAKE_ADDRESSES(getcwd, getenv, getpid, getrlimit);
    TAKE_ADDRESSES(isatty, madvise, malloc, memchr);
    TAKE_ADDRESSES(memcmp, memcpy, memmove, memrchr);
    TAKE_ADDRESSES(memset, mincore, mmap, mprotect);
    TAKE_ADDRESSES(msync, munmap, nanosleep, open);
    TAKE_ADDRESSES(poll, posix_memalign, pthread_equal, pthread_mutex_lock);
    TAKE_ADDRESSES(pthread_mutex_trylock, pthread_mutex_unlock, pthread_self,
                   pthread_setcancelstate);
    TAKE_ADDRESSES(pthread_setspecific, pthread_sigmask, raise, read);
    TAKE_ADDRESSES(realloc, sbrk, sigaction, sigaddset);
    TAKE_ADDRESSES(sigdelset, sigemptyset, sigfillset, sigismember);
    TAKE_ADDRESSES(sigpending, stat, strchr, strcmp);
    TAKE_ADDRESSES(strcspn, strlen, strncmp, strnlen);
    TAKE_ADDRESSES(strrchr, strspn, syscall, write);
#ifdef DLFO_EH_SEGMENT_TYPE
    __asm__ __volatile__("" : : "r"(_dl_find_object));
#endif
}

#endif
