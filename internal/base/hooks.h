/* Hooks: how the allocator calls the features above it. A hot path tests one word for all event
   subscribers, and a small target does not link a feature that never registers. */
#ifndef DBGMALLOC_HOOKS_H
#define DBGMALLOC_HOOKS_H

#include "../../port/uninit.h"
#include "block.h"

enum event_kind {
    /* Dispatched inside the runtime, on any thread, with no lock held except LOCK_POOLS. */
    EVENT_REQUESTED, /* `size` bytes are requested; a non-zero result fails the allocation */
    EVENT_FAILED,    /* there is no memory for `size` bytes */
    EVENT_ALLOCATED, /* `block` is live, and uninitialised from offset `size` on */
    EVENT_RESIZED,   /* `source` became `block` in place, and kept `size` bytes */
    EVENT_COPIED,    /* realloc copied `size` bytes from `source` to the new `block` */
    EVENT_FREEING,   /* `block` is about to be freed, and still holds its contents */

    /* Dispatched with LOCK_HEAP or LOCK_POOLS held. Only `slot` and `slot_size` of `block` are
       valid. */
    EVENT_RANGE_ACQUIRED, /* the heap or a pool has started to use the range */
    EVENT_RANGE_RELEASED, /* the range is about to return to the system or to a pool's owner */

    /* Dispatched by checked libc calls outside the runtime, for any address. Only `user_begin` of
       `block` and `source` is valid. */
    EVENT_RANGE_SETTING, /* memset() is about to set `size` bytes at `block`; AmigaOS only */
    EVENT_RANGE_WRITTEN, /* `size` bytes were written at `block` */
    EVENT_RANGE_COPYING  /* `size` bytes are about to move from `source` to `block` */
};

struct event {
    enum event_kind kind;
    const struct block *block;
    const struct block *source;
    size_t size;
    stack_id stack;
};

/* Masks of event kinds. */
#define EVENTS(kind) (1U << EVENT_##kind)
#define BLOCK_LIFETIME_EVENTS (EVENTS(ALLOCATED) | EVENTS(RESIZED) | EVENTS(FREEING))

/* A subscriber. It has static storage, and starts zeroed except for `on_event`. */
struct hook {
    int (*on_event)(const struct event *event);
    unsigned event_mask;
    struct hook *next;
};

/* Queries about the blocks of pools, which the heap does not manage. */
struct pool_hooks {
    /* Returns 0 if no pool has its handle or a block in the range. Takes no lock. */
    int (*may_overlap)(const void *start, size_t size);
    /* Like heap_find(), where LOOKUP_FOREIGN means that `address` is in no pool. */
    enum lookup_result (*find)(const void *address, struct block *block);
    /* Finds the block at nesting `level` that holds `address`. Returns LOOKUP_UNALLOCATED if there
       is none, or LOOKUP_FOREIGN if no pool is nested that deep. Requires paused threads. */
    enum lookup_result (*find_at_level)(const void *address, unsigned level, struct block *block);
    /* Like shadow_find_next(). Skips freed blocks that were released to their allocator. */
    int (*find_next)(struct block_cursor *cursor, struct block *block);
    /* Verifies the released blocks, and returns the number of findings. */
    int (*verify_released)(enum detection_point detection_point, stack_id stack);
    /* Verifies and destroys the pools inside `parent_block`, which is about to be freed. */
    void (*destroy_within)(const struct block *parent_block, stack_id stack);
};

struct call;

/* Selects the wording of a report about a range. */
enum range_operation {
    OPERATION_LOAD,
    OPERATION_STORE,
    OPERATION_CALL_READ,
    OPERATION_CALL_WRITE,
    OPERATION_STRING_READ
};

/* Queries about variables and poisoned ranges, which access mode answers outside the runtime. */
struct variable_hooks {
    /* Returns how many bytes from `start` precede the first one that may be invalid, or else
       DBG_SIZE_MAX. `size` is how far to look, or DBG_SIZE_MAX for a string. */
    size_t (*measure)(const void *start, size_t size);
    /* Like range_check_slow(). */
    int (*check)(const struct call *call, const void *start, size_t size,
                 enum range_operation operation);
    /* Removes the program's own poison from a range that is about to be unmapped. May be NULL. */
    void (*clear_annotations)(const u8 *start, size_t size);
    /* Returns whether `address` is in a local variable that is off the real stack. May be NULL. */
    int (*is_in_fake_frame)(const void *address);
};

/* Memory that the program has registered as a root of the leak scan. */
struct root_region {
    struct root_region *next;
    uptr start;
    size_t size;
};

/* The leak check's view of the live handles. Only `ignore` may run without paused threads. */
struct handle_hooks {
    /* Clears every mark, and returns the number of handles that can be reported as leaks. */
    size_t (*clear_marks)(void);
    /* Marks the handles that the `word_count` words stored at `address` point to, with pointers every
       `stride` bytes. If `is_root`, libc has not freed that memory. Returns the number still unmarked. */
    size_t (*mark)(uptr address, const uptr *words, size_t word_count, size_t stride, int is_root);
    /* Finds the next unmarked handle that libc has not freed. Returns 0 if there is none. */
    int (*find_next_unmarked)(struct block_cursor *cursor, struct block *block);
    /* Implements dbgmalloc_ignore() if `pointer` is a handle. */
    void (*ignore)(const void *pointer);
};

#if PORT_UNINIT
struct format_visitor;

/* The checks of uninit mode, for checked libc calls outside the runtime. */
struct uninit_hooks {
    /* Reports an uninitialised byte in a readable range that `call` outputs or depends on. */
    void (*check_range)(const struct call *call, const void *start, size_t size);
    /* Reports an uninitialised value among the `arguments` of a printf format. */
    void (*check_arguments)(const struct call *call, const struct format_visitor *visitor,
                            va_list arguments);
    /* Propagates the state of `size` bytes that `call` is about to copy. */
    void (*track_copy)(const struct call *call, void *destination, const void *source, size_t size);
};

#define IS_UNINIT_MODE() UNLIKELY(hooks.uninit != NULL)
#else
#define IS_UNINIT_MODE() 0
#endif

struct hook_table {
    unsigned event_mask; /* the union of the subscribers' masks */
    struct hook *subscribers;
#if !PORT_PAGED
    /* The function hooks_dispatch(), or NULL until the first subscriber, which alone links it. */
    int (*dispatch)(enum event_kind kind, const struct block *block, const struct block *source,
                    size_t size, stack_id stack);
#endif
    const struct pool_hooks *pools; /* NULL until the first pool exists */
#if PORT_PAGED || PORT_RAM_SHADOW
    const struct variable_hooks *variables; /* NULL outside access mode */

    /* Returns 1 if a range is accessible and initialised, so that its write events can be skipped,
       or 0 if that is not certain. May be NULL. */
    int (*is_range_initialised)(const void *start, size_t size);
#endif
#if PORT_PAGED
    const struct handle_hooks *handles; /* NULL until the first handle exists */

    /* For each `enum fast_check_result`, whether a pool or a variable may have narrower bounds. */
    u8 overrules_fast_check[4];
    int (*is_in_fake_stack)(const void *address); /* may be NULL */
    int has_poisoned_blocks;                      /* `variables` also applies within heap blocks */

    /* For the leak scan; each may be NULL. The first function receives the program's stack pointer.
       The second returns whether the word at `address` belongs to a function that has returned. */
    void (*before_leak_scan)(uptr sp);
    int (*is_dead_root)(uptr address);
    struct root_region *root_regions; /* protected by LOCK_HOOKS */
#endif
#if PORT_UNINIT
    const struct uninit_hooks *uninit; /* NULL outside uninit mode */
#endif
};

INTERNAL_DATA struct hook_table hooks;

/* Subscribes `hook` to the kinds in `event_mask` until the process exits. Subscribers are called in
   the order of their first registration. Requires paused threads. */
INTERNAL void hooks_register(struct hook *hook, unsigned event_mask);

DBG_INLINE int hooks_are_enabled(enum event_kind kind);

/* Calls each subscriber of `kind`, and returns non-zero if any of them does. `block` and `source`
   may be NULL. */
DBG_INLINE int hooks_dispatch(enum event_kind kind, const struct block *block,
                              const struct block *source, size_t size, stack_id stack);

#if !PORT_PAGED
#define hooks_dispatch(kind, block, source, size, stack)                                           \
    (UNLIKELY(hooks.dispatch) ? hooks.dispatch(kind, block, source, size, stack) : 0)
#endif

#endif
