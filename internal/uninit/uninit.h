/*
 * Uninit mode serves code that Clang compiles with -fsanitize=kernel-memory. That code propagates a
 * shadow bit for each data bit, and calls a hook to locate the shadow of each load and store.
 * msan_interface.c defines the hooks; this header declares what they use.
 *
 * Uninstrumented code writes without updating the shadow. A poisoned byte therefore counts as
 * uninitialised only while it holds the value that it had when it was poisoned.
 */
#ifndef DBGMALLOC_UNINIT_H
#define DBGMALLOC_UNINIT_H

#include "../../port/optional.h"
#include "../../port/uninit.h"
#include "../base/block.h"
#include "../base/call.h"

#if PORT_UNINIT

/* origin.c. An origin identifies where an uninitialised value comes from. Its index is 0 if that
   is unknown, or the stack_id of an allocation, or else the index of an origin_node. These functions
   take no lock. */

typedef u32 origin_id;

#define ORIGIN_IS_STORED 0x80000000U /* the value was stored after it was created */
#define ORIGIN_INDEX_MASK (2 * STACK_ID_MASK + 1)
#define FIRST_VARIABLE_ORIGIN (STACK_ID_MASK + 1)
#define FIRST_STORE_ORIGIN (FIRST_VARIABLE_ORIGIN + 0x10000)

/* A local variable, or the last two stores of a value. */
struct origin_node {
    uptr pc;        /* 0 while the node is unused */
    uptr detail;    /* the name of the variable, or the pc of the earlier store, or 0 */
    origin_id root; /* the allocation or variable that a stored value comes from */
    /* In the node of a root: how many of its poisoned bytes uninstrumented code has overwritten. */
    u32 overwritten_count;
};

/* Returns the origin of the variable `name`, which is created at `pc`. */
DBG_INLINE origin_id origin_of_variable(const char *name, uptr pc);

/* Returns `origin` extended by a store at `pc`, which is 0 if unknown. */
INTERNAL DBG_HOT origin_id origin_add_store(origin_id origin, uptr pc);

/* Returns the node of the allocation or variable that `origin` starts with. */
DBG_INLINE struct origin_node *origin_get_root(origin_id origin);

struct finding;

/* Reports the uninit `finding` of `call`, with `origin`. Call it outside the runtime. */
INTERNAL void origin_report(const struct call *call, struct finding *finding, origin_id origin);

/* bit_shadow.c: three tables, each with one byte for each byte of memory. They are indexed by the
   low bits of an address. Memory that shares an entry can lose a finding, but cannot gain one. */

struct bit_shadow {
    uptr address_mask;
    u8 *bits;      /* a set bit is poisoned */
    u8 *origins;   /* an origin_id for each aligned 4 bytes, valid while one of them is poisoned */
    u8 *snapshots; /* under ORIGIN_IS_STORED: the poisoned byte's value, or 0 if unknown */
    u8 *contexts;  /* for call_context.c; as large as the other tables */
    struct origin_node *nodes; /* by origin index */
    int is_started;
};

INTERNAL_DATA struct bit_shadow bit_shadow;

#define BITS_OF(address) (bit_shadow.bits + ((uptr)(address) & bit_shadow.address_mask))
#define SNAPSHOT_OF(address) (bit_shadow.snapshots + ((uptr)(address) & bit_shadow.address_mask))
#define ORIGIN_OF(address)                                                                         \
    ((aliasing_u32 *)(void *)(bit_shadow.origins +                                                 \
                              ((uptr)(address) & bit_shadow.address_mask & ~(uptr)3)))

/* The shadow of heap memory outside live blocks. It only sends an access to the block metadata,
   which decides, since a partly initialised byte can have these bits too. */
#define BITS_INACCESSIBLE 0xa9

/* Maps the tables, or stops the program if that fails. Then subscribes to events, unless the caller
   is inside the runtime. */
INTERNAL DBG_NOINLINE void bit_shadow_start(void);

/* Returns the offset of the first byte that has a non-zero shadow, or `size` if there is none. */
INTERNAL DBG_HOT size_t bit_shadow_find(const void *start, size_t size);

/* Writes FILL_UNINITIALISED to a range, and poisons it. */
DBG_INLINE void bit_shadow_fill(u8 *start, size_t size, origin_id origin);

/* Poisons a range and preserves its contents. */
INTERNAL void bit_shadow_poison(const u8 *start, size_t size, origin_id origin);

INTERNAL DBG_HOT void bit_shadow_unpoison(const void *start, size_t size);

/* Propagates the state of a copy at `pc`. Call it while `source` holds the copied bytes. */
INTERNAL DBG_NOINLINE void bit_shadow_copy(const u8 *destination, const u8 *source, size_t size,
                                           uptr pc);

/* call_context.c: the memory in which instrumented code passes the shadow of arguments and
   results. A call from uninstrumented code gets a new context, so that it neither receives stale
   shadow nor leaves any. */

#define CONTEXT_SHADOW_SIZE 800

/* The layout is that of MsanContextStateTy in LLVM's MemorySanitizer.cpp. */
struct call_context {
    u8 argument_bits[CONTEXT_SHADOW_SIZE]; /* each argument starts at a multiple of 8 */
    u8 result_bits[CONTEXT_SHADOW_SIZE];
    u8 variadic_bits[CONTEXT_SHADOW_SIZE];
    u8 variadic_origins[CONTEXT_SHADOW_SIZE];
    size_t variadic_stack_size;
    origin_id argument_origins[CONTEXT_SHADOW_SIZE / sizeof(origin_id)];
    origin_id result_origin;
};

/* Each `hook_frame` is the frame of a hook that an instrumented function has called. */

/* Chooses and returns the context of a function that is starting. */
DBG_INLINE struct call_context *context_enter(const struct frame_link *hook_frame);

/* Records the stack pointer of a function, which alloca() or a variable-length array has moved. */
DBG_INLINE void context_update_stack_pointer(const struct frame_link *hook_frame);

DBG_INLINE struct call_context *context_get_current(const struct frame_link *hook_frame);

/* Returns the context that holds the arguments of `call` and sets `*caller_frame`, or returns NULL
   if the caller is not instrumented. */
INTERNAL struct call_context *context_find_for_call(const struct call *call, uptr *caller_frame);

/* overwrite_check.c: detects the writes of uninstrumented code. */

/* The calling thread's latest stores. Addresses are complemented, to hide them from the leak scan. */
struct store_state {
    size_t needs_snapshot; /* whether the next hook must call overwrite_sync_last_store() */
    uptr address;          /* of the latest store */
    size_t size;
    uptr poisoned_address; /* of the latest store of poisoned bits */
    size_t poisoned_size;  /* 0 if uninstrumented code may have run since that store */
    struct call_context *context;
};

/* C has no tentative definition of a thread-local variable, so this is the definition. */
INTERNAL_DATA THREAD_LOCAL struct store_state store_state;

/* Records that the latest store, which is about to be executed in `context`, has poisoned bits. */
INTERNAL void overwrite_begin_poisoned_store(struct call_context *context);

/* Takes the snapshot of the latest poisoned store, unless a call may have changed its bytes.
   `context` is that of the running function, or NULL if that function is not instrumented. */
INTERNAL DBG_NOINLINE void overwrite_sync_last_store(const struct call_context *context);

/* Unpoisons the overwritten bytes in and around 1 to 8 readable bytes at `start`. Returns 0 if the
   poison that remains in the range is too weak evidence, and must be ignored. */
INTERNAL DBG_HOT int overwrite_confirm_poison(const u8 *start, size_t size);

/* Returns the offset of the first uninitialised byte in a readable range, or `size`. */
INTERNAL DBG_NOINLINE size_t overwrite_find_uninit(const u8 *start, size_t size);

/* call_check.c implements hooks.uninit. */

struct uninit_hooks;
INTERNAL const struct uninit_hooks *get_call_check_hooks(void);

#endif

#endif
