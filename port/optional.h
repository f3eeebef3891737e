/* The optional parts of a port. Where a port omits a part, this header supplies the default. */
#ifndef DBGMALLOC_PORT_OPTIONAL_H
#define DBGMALLOC_PORT_OPTIONAL_H

#include "frame.h"
#include "port.h"

/* Output, on systems with processes and terminals */

#ifdef DBGMALLOC_POSIX

/* Saves the destination of port_write(), before the program can close it. */
INTERNAL void port_output_init(void);

/* Releases the saved destination. Call it in a new child process. */
INTERNAL void port_output_after_fork(void);

/* Returns whether port_write() writes to a terminal, and the environment allows colour. */
INTERNAL int port_is_colour_enabled(void);

/* Preserve errno across a call to the program's code. */
INTERNAL int port_save_errno(void);
INTERNAL void port_restore_errno(int saved_errno);

#else

#define port_output_init() ((void)0)
#define port_output_after_fork() ((void)0)
#define port_is_colour_enabled() 0
#define port_save_errno() 0
#define port_restore_errno(saved_errno) ((void)(saved_errno))

#endif

/* The values of the `signal` option */

#if PORT_THREADS

/* The first name is the default. */
#define PORT_SIGNAL_NAMES "usr1|usr2|hup|int|quit|alrm|term|urg|winch"

/* Returns the number of the signal at `index` in PORT_SIGNAL_NAMES, or 0 past the last name. */
INTERNAL int port_get_signal_number(size_t index);

/* Returns whether `handler` is the library's handler of the validation signal. */
INTERNAL int port_is_validation_handler(void (*handler)(int));

/* Installs the signal handlers that are not needed until a block exists. Returns 0 if it is too
   early, and the call must be repeated. Requires LOCK_WORLD. */
INTERNAL int port_install_deferred_handlers(void);

#else

#define PORT_SIGNAL_NAMES "ctrl-f"
#define port_get_signal_number(index) ((index) == 0)

#endif

/* The identity of threads. Only Linux provides it. */

#define PORT_THREAD_NAME_SIZE 16

#if PORT_STACKS

/* Returns the kernel's ID of the calling thread. */
INTERNAL long port_get_thread_id(void);
INTERNAL int port_is_main_thread(void);

/* Stores the name of the running thread `thread_id` in `name`. Returns 0 if the name is unknown, or
   is that of the process, which a thread inherits. */
INTERNAL int port_read_thread_name(long thread_id, char *name);

#else

#define port_get_thread_id() 0
#define port_is_main_thread() 0
#define port_read_thread_name(thread_id, name) 0

#endif

#if PORT_PAGED
/* Stores how many bytes of the system's malloc are allocated, and how many it has taken from the
   kernel. Returns 0 if that malloc does not tell. Takes that malloc's locks. */
INTERNAL int port_get_system_heap_size(size_t *live_size, size_t *total_size);
#endif

/* Segments. A port defines PORT_SEGMENTS in its config.h if the loader relocates each segment of a
   program separately, so that an absolute address is useless after the run. */

#ifdef PORT_SEGMENTS

/* Returns the name of the segment that holds `*address`, and converts `*address` to an offset in
   that segment. Returns NULL, and leaves `*address` unchanged, if there is no such segment. */
INTERNAL const char *port_find_segment(uptr *address);

#else

#define port_find_segment(address) NULL

#endif

/* The alternate stack. A port defines PORT_ALTERNATE_STACK in its config.h if a program's stack may
   be too small for formatting a report. */

#ifdef PORT_ALTERNATE_STACK

/* Calls `function(argument)` on the alternate stack, and returns its result. Call it inside the
   runtime. */
INTERNAL int port_call_on_alternate_stack(int (*function)(const void *), const void *argument);

#else

#define port_call_on_alternate_stack(function, argument) (function)(argument)

#endif

/* Interrupts. A port whose lock does not exclude interrupts defines this in its config.h as true
   while an interrupt is between port_lock() and port_unlock(). Such calls are not checked. */

#ifndef PORT_IS_IN_INTERRUPT
#define PORT_IS_IN_INTERRUPT 0
#endif

/* Low-memory handlers. A port defines PORT_LOW_MEMORY_HANDLERS in its config.h if the system calls
   the program to free memory. port_take() and port_take_private() must not run those handlers. */

#ifdef PORT_LOW_MEMORY_HANDLERS
/* Runs the handlers until port_take() is likely to succeed for `size` and `attributes`. Call it
   outside the runtime, with LOCK_WORLD. */
INTERNAL void port_run_low_memory_handlers(size_t size, u32 attributes);
#endif

/* Access mode: shadow memory. PORT_SHADOW is 1 if the compiler's checks can be inline. */

/* An inline check reads the byte at address / 8 + PORT_SHADOW_OFFSET. tools/access-flags passes the
   offset to the compiler. */
#if PORT_RAM_SHADOW
#define PORT_SHADOWED_START ((uptr)(DBGMALLOC_RAM_START))
#define PORT_SHADOWED_SIZE ((size_t)(DBGMALLOC_RAM_SIZE) / 8 * 7)
#define PORT_SHADOW_OFFSET (PORT_SHADOWED_START + PORT_SHADOWED_SIZE - PORT_SHADOWED_START / 8)
#define PORT_HAS_SHADOW(address) ((uptr)(address) - PORT_SHADOWED_START < PORT_SHADOWED_SIZE)
#else
#define PORT_SHADOW_OFFSET 0x7fff8000L
#define PORT_HAS_SHADOW(address) ((void)(address), 1)
#endif

#if PORT_RAM_SHADOW
#define PORT_SHADOW 1
#define port_discard_shadow(start, length) memset(start, 0, length)
#elif defined DBGMALLOC_POSIX && defined __linux__ && defined __LP64__
#define PORT_SHADOW 1

INTERNAL size_t port_get_shadow_size(void);

/* Maps zeroed shadow memory for the whole address space, except the shadow's own range. Returns
   NULL, or an error message. */
INTERNAL const char *port_map_shadow(void);

/* Zeroes `length` bytes of shadow memory at `start`, and releases the whole pages among them. */
INTERNAL void port_discard_shadow(u8 *start, size_t length);

/* Keeps a sparsely used mapping in small pages. */
INTERNAL void port_disable_huge_pages(void *start, size_t size);

#else
#define PORT_SHADOW 0
#endif

/* Access mode: the compiler's interface */

#ifdef __clang__
#define PORT_BUILT_BY_CLANG 1
#else
#define PORT_BUILT_BY_CLANG 0
#endif

/* If the program supplies the lock, config.h defines this as true while the lock's code runs. */
#ifndef PORT_IS_LOCKING
#define PORT_IS_LOCKING 0
#endif

typedef void (*port_function)(void);

#ifdef DBGMALLOC_POSIX

/* The linkage of a function that has one of ASan's names. A static ASan runtime overrides it. */
#define ASAN_INTERFACE WEAK PUBLIC

/* Returns the function `name` of ASan's shared runtime, which the ASAN_INTERFACE of that name hides, or
   NULL if that runtime is not loaded. `*cache` starts as NULL, and caches the result. */
INTERNAL port_function port_find_asan_function(const char *name, port_function *cache);

/* Stores the bounds of the calling thread's own stack, or returns 0 if they are unknown. May call
   libc's malloc. */
INTERNAL int port_get_thread_stack(uptr *bottom, uptr *top);

#else

#define ASAN_INTERFACE PUBLIC

#endif

/* Crashes, on systems with fatal signals */

enum crash_cause {
    CRASH_AT_ADDRESS,  /* a load, store or jump faulted at a known address */
    CRASH_BAD_POINTER, /* a load, store or jump faulted, and the system gives no address */
    CRASH_ABORT,
    CRASH_TRAP /* a breakpoint or an illegal instruction */
};

enum crash_access {
    CRASH_UNKNOWN_ACCESS,
    CRASH_READ,
    CRASH_WRITE
};

#define MAX_CRASH_REGISTERS 32

struct crash {
    enum crash_cause cause;
    enum crash_access access;
    int is_fatal;        /* the program has no handler for the signal */
    u8 *address;         /* for CRASH_AT_ADDRESS */
    const void *context; /* the signal context, for the stack trace */

    /* Zero on a processor that the port does not support. */
    const u8 *pc;
    const u8 *sp;
    size_t register_count;
    uptr registers
        [MAX_CRASH_REGISTERS]; /* the general registers, in order of instruction encoding */
};

#if PORT_PAGED
/* Installs a signal handler that calls `on_crash` for each crash. If `on_crash` returns non-zero, the
   faulting instruction is retried. Otherwise the signal gets the program's action. Some signals are
   left to port_install_deferred_handlers(). */
INTERNAL void port_install_crash_handler(int (*on_crash)(const struct crash *crash));

/* Restores the program's action for `signal_number`, so that the program can read or change it.
   Returns whether to call port_attach_crash_handler() afterwards. The result is 0 if the signal is
   not a crash signal, or if other code has replaced the crash handler and may chain to it. */
INTERNAL int port_detach_crash_handler(int signal_number);

/* Saves the current action of `signal_number` as the program's, and installs the crash handler in
   front of that action, unless the signal is ignored. */
INTERNAL void port_attach_crash_handler(int signal_number);

/* The search for the pointer that libc's free() or realloc() has rejected. */
struct rejected_pointer_search {
    int (*is_block)(uptr pointer); /* returns whether a block starts at `pointer` */
    uptr header_words[2];          /* the values that libc can have read as a chunk's first word */
    uptr pointer;                  /* the most likely result, or 0 if there is none */
};

/* Returns whether `crash` results from libc's free() or realloc() reading a redzone as a chunk
   header. If so, sets `search->pointer`. Call it from `on_crash`. */
INTERNAL int port_is_libc_free_abort(const struct crash *crash,
                                     struct rejected_pointer_search *search);
#endif

#endif
