/*
 * The interface that every port implements: memory, locks, output, options and exit. optional.h,
 * files.h, modules.h, unwind.h and roots.h declare the optional parts.
 *
 * A port's config.h defines these constants:
 *
 *   PORT_PAGED         1: memory is mapped in pages, and blocks are in slabs; 0: port_take()
 *   PORT_THREADS       1: each thread has its own caches; 0: one lock serializes all callers
 *   PORT_HOSTED        1: the system has an environment, files and program exit
 *   PORT_COMPACT       1: a block's metadata takes 8 bytes instead of 16
 *   PORT_LARGE_TABLES  1: fixed-size tables and buffers may take kilobytes; defaults to PORT_PAGED
 *   PORT_RAM_SHADOW    1: access mode has a shadow for one range of RAM; defaults to 0
 *   PORT_PREEMPTIBLE   1: LOCK_WORLD may mask interrupts, so long operations yield; defaults to 0
 *   PORT_REGION        1: port_take() allocates from `port_region` if PORT_SLACK is 0; defaults to 0
 *   PORT_ALIGNMENT     the alignment of malloc's blocks
 *   PORT_REDZONE       the default of the `redzone` option, a power of two
 *   PORT_QUARANTINE    the default of the `quarantine` option
 *
 * It also defines PORT_REALLOC_0_ALLOCATES if the system's realloc(p, 0) returns a block.
 *
 * A port function preserves errno, unless its contract says otherwise.
 */
#ifndef DBGMALLOC_PORT_H
#define DBGMALLOC_PORT_H

#include "compiler.h"

#if defined DBGMALLOC_AMIGA
#include "amiga/config.h"
#elif defined DBGMALLOC_BARE
#include "bare/config.h"
#else
#include "posix/config.h"
#endif

#ifndef PORT_RAM_SHADOW
#define PORT_RAM_SHADOW 0
#endif

#ifndef PORT_LARGE_TABLES
#define PORT_LARGE_TABLES PORT_PAGED
#endif

#ifndef PORT_PREEMPTIBLE
#define PORT_PREEMPTIBLE 0
#endif
#ifndef PORT_REGION
#define PORT_REGION 0
#endif

/* Start-up and exit */

/* The callbacks through which the port notifies the runtime. */
struct port_events {
    /* Called at exit, after the program's exit handlers. Returns the exit status to force, or -1 to
       keep the program's status. */
    int (*ended)(void);
#if PORT_THREADS
    void (*heap_check_requested)(void); /* called in the handler of the validation signal */
    void (*thread_ended)(void);         /* called in each exiting thread that has a state */
    void (*before_fork)(void);
    void (*after_fork)(int is_child);
    void (*before_flush)(void); /* called before `ended`, while stdout is unflushed; may be NULL */
#endif
};

#if PORT_HOSTED
/* Registers `events`, which has static storage. The runtime calls this function once, before any
   other port function except those for locks, mappings and threads. */
INTERNAL void port_start(const struct port_events *events);

/* Returns the value of DBGMALLOC_OPTIONS, or NULL. */
INTERNAL const char *port_options(void);
#endif

/* Terminates the program after an error: with exit status `status`, or abnormally if that is -1. */
INTERNAL NO_RETURN void port_stop(int status);

/* ENOMEM and EINVAL, which have these values in every C library that defines them. */
enum port_error {
    PORT_NO_MEMORY = 12,
    PORT_BAD_ARGUMENT = 22
};

/* Sets errno to `error`, if the system has errno. */
INTERNAL void port_set_errno(enum port_error error);

/* Output */

/* Writes `length` bytes of `text` to the default destination of reports. */
INTERNAL void port_write(const char *text, size_t length);

/* Locks */

#define PORT_ARENA_COUNT 8

/* Locks are acquired in this order. Without PORT_THREADS only LOCK_WORLD is used, and it must be
   recursive. */
enum port_lock {
    LOCK_WORLD,
    LOCK_POOLS,
    LOCK_HOOKS,
    LOCK_REPORT,
    LOCK_STACK_DEPOT,
    LOCK_QUARANTINE,
    LOCK_STATISTICS,
    LOCK_ARENAS, /* the first of PORT_ARENA_COUNT locks, of which a thread holds at most one */
    LOCK_HEAP = LOCK_ARENAS + PORT_ARENA_COUNT,
    LOCK_METADATA,
    LOCK_COUNT
};

INTERNAL void port_lock(enum port_lock lock);
INTERNAL void port_unlock(enum port_lock lock);

/* Preemption. allocator/thread_single.c defines these functions, for the port and the library to
   call inside the runtime. To yield is to release LOCK_WORLD for a moment: other tasks and interrupt
   handlers can then allocate and free, so only what the caller owns stays valid. */

#if PORT_PREEMPTIBLE
/* Leave the runtime, and enter it again. The code between them uses no shared state. */
INTERNAL void runtime_suspend(void);
INTERNAL void runtime_resume(void);

/* Like runtime_suspend(), but returns 0 and does nothing while yields are disabled. */
INTERNAL int runtime_try_suspend(void);

INTERNAL void runtime_yield(void);

/* Counts one step of a loop, of a few dozen instructions, and yields after every few steps. */
INTERNAL void runtime_count_step(void);

/* Disable and enable yields. Calls may nest. */
DBG_INLINE void runtime_disable_yield(void);
DBG_INLINE void runtime_enable_yield(void);
#else
#define runtime_suspend() ((void)0)
#define runtime_resume() ((void)0)
#define runtime_yield() ((void)0)
#define runtime_count_step() ((void)0)
#define runtime_disable_yield() ((void)0)
#define runtime_enable_yield() ((void)0)
#endif

/* Memory */

#if PORT_PAGED

/* The purpose of a mapping. */
enum port_mapping_purpose {
    PORT_FOR_BLOCKS,       /* many pages may stay untouched */
    PORT_FOR_DENSE_BLOCKS, /* most pages will be touched */
    PORT_FOR_METADATA      /* no overflow from a block may reach the mapping */
};

/* The address and the size of each mapping are multiples of this value. */
#define PORT_MAP_GRANULARITY ((size_t)1 << 16)

/* Maps `size` zeroed bytes. Returns NULL if out of memory. */
INTERNAL void *port_map(size_t size, enum port_mapping_purpose purpose);

/* Unmaps one whole result of port_map(). Returns 0 on failure. */
INTERNAL int port_unmap(void *start, size_t size);

INTERNAL size_t port_get_page_size(void);

/* Returns the limit on the process's memory if port_map() has found that new mappings are locked,
   as they are after mlockall(). Otherwise returns DBG_SIZE_MAX. */
DBG_INLINE size_t port_get_locked_memory_limit(void);

/* Discards the contents of a page-aligned range, and makes each access trap. Returns 0 on failure. */
INTERNAL int port_protect_pages(void *start, size_t size);

/* Returns how many ranges can be protected at once while the program can still create mappings. */
INTERNAL size_t port_get_protected_range_limit(void);

/* Makes every protected page of the range accessible again. Returns 0 on failure. */
INTERNAL int port_unprotect_pages(void *start, size_t size);

#else

/* Allocates `size` bytes for one block and its redzones. Returns NULL if out of memory.
   `attributes` comes from the request, and is 0 for malloc. */
INTERNAL void *port_take(size_t size, u32 attributes);

/* Frees a result of port_take(). `size` is the allocated size, and `family` is the block's. */
INTERNAL void port_give(void *start, size_t size, int family);

/* Allocate and free metadata memory, which is aligned for pointers and as far from the blocks as
   the system allows. */
INTERNAL void *port_take_private(size_t size);
INTERNAL void port_give_private(void *start, size_t size);

#if PORT_REGION
#define PORT_REGION_PAGE_SIZE 256

/* One contiguous range that holds all slots. All members are 0 while there is no such range. */
struct port_region {
    u8 *base;
    size_t size;
    void *page_table;     /* a zeroed pointer for each page, and one at index -1, for the heap */
    ptrdiff_t spare_size; /* the unallocated bytes, less those that the quarantine must leave */
};

INTERNAL_DATA struct port_region port_region;
#endif

#endif

/* Threads and signals */

#if PORT_THREADS

/* Get and set the calling thread's state, which starts as NULL. */
DBG_INLINE void *port_get_thread_state(void);
INTERNAL void port_set_thread_state(void *state);

/* Acquires `lock` without waiting. Returns 0 if the lock is held. */
INTERNAL int port_try_lock(enum port_lock lock);

INTERNAL void port_call_with_signals_blocked(void (*function)(void));

/* Executes a memory fence in every running thread. */
INTERNAL void port_fence_all_threads(void);

INTERNAL void port_sleep_one_ms(void);

/* Makes `signal_number` the validation signal, unless the program handles or ignores that signal.
   0 selects no signal. */
INTERNAL void port_set_validation_signal(int signal_number);

#elif PORT_HOSTED

/* Returns whether the user has requested a heap check since the previous call. */
INTERNAL int port_validation_asked(void);

#endif

/* Memory outside the checked heap */

enum port_owner {
    OWNER_SYSTEM, /* a block from the system's malloc */
    OWNER_STACK,
    OWNER_STATIC,
    OWNER_NOBODY
};

/* Returns the owner of `pointer`, which may have any value. */
INTERNAL enum port_owner port_owner_of(const void *pointer);

/* Resize, free and measure an OWNER_SYSTEM block. port_system_realloc() sets errno as the system's
   realloc() does, and returns NULL if the system has no malloc. */
INTERNAL void *port_system_realloc(void *pointer, size_t size);
INTERNAL void port_system_free(void *pointer);
INTERNAL size_t port_system_size(void *pointer);

#endif
