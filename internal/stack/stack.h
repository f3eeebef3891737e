/*
 * The stack depot. A stack is a call site and its stack trace. The depot stores each distinct stack
 * once, until process exit, and identifies it by a stack_id. Call these functions inside the
 * runtime.
 */
#ifndef DBGMALLOC_STACK_H
#define DBGMALLOC_STACK_H

#include "../base/block.h"
#include "../base/call.h"
#include "trace.h"

#if PORT_CFI

#define TRACE_CACHE_SIZE 64
#define TRACE_CACHE_WORD_COUNT 8
#define ID_CACHE_INDEX_BITS 12

/* A shallow stack, with every value that unwinding it depended on. */
struct trace_cache_entry {
    struct port_frame first_frame; /* `fp` is masked with `fp_mask` */
    const char *file;
    int line;
    stack_id id;
    signed char fp_mask; /* -1 if the trace depends on `first_frame.fp`, else 0 */
    u8 max_depth;        /* the value of the `stack` option */
    u8 word_count;
    u16 slots[TRACE_CACHE_WORD_COUNT];  /* word indexes from `first_frame.sp` */
    uptr words[TRACE_CACHE_WORD_COUNT]; /* the expected value in each slot */
};

/* A thread's stack bounds and look-up caches. It starts zeroed. */
struct stack_cache {
    uptr top;
    uptr depth;       /* the number of bytes below `top` that are known to be readable */
    uptr lower_bound; /* any lower address belongs to another stack */
    uptr fp_bias;     /* a frame pointer is safe to follow if fp + fp_bias < fp_limit */
    uptr fp_limit;
    stack_id previous_id; /* the latest result that did not come from `traces` */
    int lookups_until_unwind;
    int has_frame_pointers; /* frame pointers have identified a stack of this thread */
#if PORT_LINK_REGISTER
    uptr interrupted_link; /* of the first frame, during stack_depot_capture_signal(); else 0 */
#endif
    struct trace_cache_entry traces[TRACE_CACHE_SIZE];
    hash64 recent_ids[1 << ID_CACHE_INDEX_BITS]; /* a direct-mapped cache of the depot's table */
    struct trace scratch_traces[2];              /* too large for a coroutine's stack */
};

/* Prepares the `cache` of an exited thread for a new thread. */
#define stack_cache_reset(cache) ((void)memset(cache, 0, sizeof(struct stack_cache)))

#else

struct stack_cache {
    char unused;
};

#define stack_cache_reset(cache) ((void)(cache))

#endif

#if PORT_STACKS
/* private_stack.c: calls `function(argument)` on a stack of the library, with signals blocked.
   `function` must not call the program's code. Makes two system calls. */
INTERNAL DBG_NOINLINE void call_on_private_stack(void (*function)(void *), void *argument);
#endif

/* depot.c and capture.c; depot_short.c or depot_lines.c without PORT_STACKS */

/* Returns the stack of `call`, or 0 if out of memory or IDs. `cache` belongs to the calling thread.
   Call it with no lock held. */
DBG_INLINE stack_id stack_depot_capture(struct stack_cache *cache, const struct call *call);

#if PORT_PAGED
/* Like stack_depot_capture(), for the instruction that a signal interrupted. `context` is the
   handler's third argument. */
INTERNAL stack_id stack_depot_capture_signal(struct stack_cache *cache, const void *context);
#endif

#if PORT_STACKS
/* Returns a stack of the calling thread's outermost frames, or 0 if the thread is more than
   MAX_STACK_DEPTH frames deep. */
INTERNAL DBG_NOINLINE stack_id stack_depot_capture_entry(struct stack_cache *cache);
#else
#define stack_depot_capture_entry(cache) ((void)(cache), 0U)
#endif

#if PORT_UNINIT
/* Returns the stack whose only frame has the return address `pc`, or 0. */
INTERNAL stack_id stack_depot_intern_address(uptr pc);
#endif

/* Returns a value above every stack_id so far. */
INTERNAL stack_id stack_depot_get_id_limit(void);

/* Returns a hash of the stack `id` that is equal in every run of one executable. */
INTERNAL size_t stack_get_fingerprint(stack_id id);

#if PORT_TASKS
/* Returns the port_get_task_name() of the stack `id`, or NULL. */
INTERNAL const char *stack_get_task_name(stack_id id);
#else
#define stack_get_task_name(id) ((const char *)NULL)
#endif

/* frame_filter.c; depot_short.c or depot_lines.c without PORT_STACKS */

/* One line of a stack trace. Each string is NULL if unknown, and lives until process exit. */
struct location {
    const char *function;
    const char *file;
    const char *module;
    int line;
    uptr offset;   /* of the instruction in the module */
    int is_system; /* the module is libc or the dynamic loader */
};

/* Queues the frames of the stack `id`, so that one addr2line process symbolizes many stacks. */
INTERNAL void stack_queue_for_symbolizing(stack_id id);

/* Stores the location at `depth` in the stack `id`. Depth 0 is the innermost, and each inlined call
   has its own depth. Returns 0 past the outermost location. Requires LOCK_REPORT. */
INTERNAL int stack_get_location(stack_id id, unsigned depth, struct location *location);

#if PORT_STACKS
/* system_code.c: returns whether `location` is in libc, in the compiler's libraries, or in a header
   of the toolchain or of an installed library. Requires LOCK_REPORT. */
INTERNAL int is_system_location(const struct location *location);
#else
#define is_system_location(location) 0
#endif

#endif
