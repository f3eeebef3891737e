/* The allocator: per-thread state, the bodies of malloc, free and realloc, and whole-heap checks. */
#ifndef DBGMALLOC_ALLOCATOR_H
#define DBGMALLOC_ALLOCATOR_H

#include "../base/call.h"
#include "../stack/stack.h"
#include "../verify/verify.h"

/*
 * thread.c with PORT_THREADS, and thread_single.c without. Code that changes the heap, takes a lock
 * or reports runs between runtime_enter() and runtime_leave(), which is called "inside the
 * runtime". Without PORT_THREADS, all callers share one `struct thread` under LOCK_WORLD.
 */

struct thread {
#if PORT_THREADS
    int state; /* 0 while outside the runtime */
#endif
    struct thread_stats stats;
    struct quarantine_cache quarantine_cache;
#if PORT_THREADS
    int pause_timed_out;          /* the thread stayed inside the runtime during the latest pause */
    struct thread_record *record; /* may be NULL */
    struct thread *next;
    struct thread *next_idle;
#endif
    struct stack_cache stack_cache;
    struct thread_cache heap_cache;
};

/* Initialises the library, once. runtime/init.c defines this function: there is no init call, so
   the first runtime_enter() has to call up to the top layer. Requires LOCK_WORLD. */
INTERNAL void runtime_init(void);

/* Returns the calling thread's state. Returns NULL if the caller is already inside the runtime, as
   an output callback or a signal handler can be, or if there is no memory for a new state. */
DBG_INLINE struct thread *runtime_enter(void);
DBG_INLINE void runtime_leave(struct thread *thread);

/* Like runtime_enter(), and also pauses the other threads: waits until each is outside the runtime,
   and blocks it on its next entry. Paused threads still run the program's own code. */
INTERNAL struct thread *runtime_enter_exclusive(void);
INTERNAL void runtime_leave_exclusive(struct thread *thread);

/* Returns the calling thread's state if it is inside the runtime, or else NULL. */
INTERNAL struct thread *get_thread_if_inside(void);

#if PORT_THREADS
/* Pauses the other threads for `self`, which is inside the runtime and holds no lock. Other threads
   may enter and leave before the pause starts. */
INTERNAL void pause_other_threads(struct thread *self);
INTERNAL void resume_other_threads(void);

/* Returns whether a thread has stayed inside the runtime during the current pause. */
INTERNAL int has_pause_timed_out(void);

/* Releases the state of the calling thread, which is about to exit. */
INTERNAL void detach_current_thread(void);

/* Releases the states of all threads except `self`, in a new child. Requires paused threads. */
INTERNAL void reset_threads_after_fork(struct thread *self);

/* Like reset_threads_after_fork(), for a fork from an output callback or a signal handler, which
   could not pause the other threads. */
INTERNAL void reset_unpaused_threads_after_fork(void);
#else
#define pause_other_threads(self) ((void)(self))
#define resume_other_threads() ((void)0)
#endif

/* Calls `visit` for each thread state. Requires paused threads. */
INTERNAL void for_each_thread(void (*visit)(struct thread *thread));

enum deferred_task {
    TASK_SIGNAL_CHECK,
    TASK_PERIODIC_CHECK,
    DEFERRED_TASK_COUNT
};

typedef void (*task_function)(void);

/* Runs `function` with threads paused: at once if possible, or else when a thread next leaves the
   runtime. One request can be pending for each `task`. Async-signal-safe. */
INTERNAL void request_deferred_task(enum deferred_task task, task_function function);

#if PORT_THREADS

/* thread_identity.c */

/* Gives the calling `thread` its number. Call it inside the runtime, and again in a new child. */
INTERNAL void begin_thread_identity(struct thread *thread);
INTERNAL void end_thread_identity(struct thread *thread);

typedef void *thread_function(void *argument);
struct thread_launch;

#ifdef THREAD_LOCAL
/* Numbers a thread that `call` is about to create to run `start(argument)`. Returns the argument for
   thread_launch_run(), or NULL if the creation cannot be recorded. Call it outside the runtime. */
INTERNAL struct thread_launch *thread_launch_create(const struct call *call, thread_function *start,
                                                    void *argument);

/* The start function of a thread whose `argument` is a thread_launch. */
INTERNAL DBG_HOT void *thread_launch_run(void *argument);

/* Call it if the thread could not be created. */
INTERNAL void thread_launch_cancel(struct thread_launch *launch);
#else
#define thread_launch_create(call, start, argument) NULL
#define thread_launch_run NULL
#define thread_launch_cancel(launch) ((void)0)
#endif

#endif

/* allocate.c. Call these functions outside the runtime. */

/* Initialises `*request` for an uninitialised malloc block of `size` bytes. */
DBG_INLINE void init_request(struct request *request, size_t size);

/* Returns a new block, or NULL with errno set. */
INTERNAL DBG_HOT void *allocate(const struct call *call, const struct request *request);

/* Like allocate(), for an uninitialised malloc block. */
DBG_INLINE void *allocate_default(const struct call *call, size_t size);

/* Frees the block at `pointer`, which is not NULL, or reports why it cannot. `size` may be
   ANY_SIZE. A block of the system's malloc is passed to the system's free. */
INTERNAL DBG_HOT void deallocate(const struct call *call, void *pointer, enum block_family family,
                                 size_t size);

/* Like deallocate(), for a malloc block. */
DBG_INLINE void deallocate_default(const struct call *call, void *pointer);

/* The bodies of allocate() and deallocate(), for malloc() and free() to inline. */
DBG_INLINE void *allocate_inline(const struct call *call, const struct request *request);
DBG_INLINE void deallocate_inline(const struct call *call, void *pointer, enum block_family family,
                                  size_t size);

/* Implements realloc() for a `pointer` that is not NULL. */
INTERNAL DBG_HOT void *reallocate(const struct call *call, void *pointer, size_t size);

/* Returns whether the pointer of `request`, which is outside the heap, is a block of the system's
   malloc. Reports an invalid free if not. The port may wait for libc's locks to find out. */
INTERNAL int validate_foreign_free(const struct free_request *request, stack_id stack);

#if PORT_PAGED
/* Returns `size` bytes with `alignment` from the system's malloc, or NULL with errno set. */
INTERNAL void *allocate_system_block(size_t alignment, size_t size);
#endif

/* Sets errno to ENOMEM, and returns NULL. */
INTERNAL void *fail_allocation(void);

/* call_report.c. Call these functions outside the runtime. */

struct finding;

/* Returns the stack of `call`, or 0 if the runtime cannot be entered. */
INTERNAL stack_id capture_call_stack(const struct call *call);

/* Sets the stack and function of `finding` from `call`, and reports it. Returns 0 if the finding is
   suppressed, or if the runtime cannot be entered. */
INTERNAL DBG_NOINLINE int report_call_finding(const struct call *call, struct finding *finding);

#if PORT_PAGED
/* resize.c. Call these functions inside the runtime, for blocks of at least MIN_RESIZABLE_SIZE. */

#define MIN_RESIZABLE_SIZE 4096

/* Resizes `old_block` to `request->size` in place, and returns 1. Otherwise returns 0, and sets
   `request->is_resizable` if the new block should be prepared for that. */
INTERNAL DBG_NOINLINE int try_resize_in_place(struct thread *thread, const struct block *old_block,
                                              struct request *request, stack_id stack);

/* Records that realloc has moved the still live `old_block` to the block at `pointer`. */
INTERNAL DBG_NOINLINE void count_moving_resize(const struct block *old_block, const void *pointer);
#endif

/* reentrant.c serves callers for which runtime_enter() fails. An output callback or a signal
   handler gets memory from the system's malloc. A thread without a state gets NULL, as does any
   such caller on bare metal. */

INTERNAL DBG_NOINLINE void *reentrant_allocate(const struct request *request);
INTERNAL DBG_NOINLINE void *reentrant_reallocate(void *pointer, size_t size);

/* A block of the checked heap stays allocated, and is excluded from leak reports. */
INTERNAL DBG_NOINLINE void reentrant_deallocate(void *pointer, enum block_family family);

/* heap_check.c verifies the whole heap. */

/* Returns the number of findings. `call` is NULL if the program did not request the check. Call it
   outside the runtime. */
INTERNAL int heap_check_all(const struct call *call, enum detection_point detection_point);

/* Like heap_check_all(), for the next `max_block_count` blocks after those of the previous call. */
INTERNAL int heap_check_incremental(const struct call *call, size_t max_block_count);

/* The task for the validation signal. Prints the findings, or else one line of statistics. */
INTERNAL void heap_check_on_signal(void);
INTERNAL void heap_check_print_ok(void);

/* Checks the heap after every `call_count` allocations and frees, or never if it is 0. Requires
   paused threads. */
INTERNAL void heap_check_set_period(size_t call_count);

#endif
