/* The private interfaces of the stack depot, for ports with PORT_STACKS. */
#ifndef DBGMALLOC_DEPOT_H
#define DBGMALLOC_DEPOT_H

#include "unwind.h"

/* intern.c */

/* Returns the shared copy of `text`, which lives until process exit, or NULL if out of memory.
   Requires LOCK_STACK_DEPOT. */
INTERNAL const char *intern_string(const char *text);

/* Maps consecutive IDs, from 1, to objects. A zeroed table is empty. */
struct id_table {
    void **objects;
    u32 count;
    u32 capacity;
};

/* Returns a new ID for `object`, or 0 if out of memory. Requires LOCK_STACK_DEPOT. */
INTERNAL u32 id_table_append(struct id_table *table, void *object);

/* Returns the object that has `id`, or NULL. Needs no lock. */
DBG_INLINE void *id_table_get(const struct id_table *table, u32 id);

/* depot.c. A stack has one primary key, and may have aliases. Only look-ups are lock-free; the
   other functions acquire LOCK_STACK_DEPOT. */

/* The header of an array of `frame_count` frame IDs, innermost first. If `frame_count` is 0, the
   array still has the trace's first frame, which identifies the module of `file`. */
struct stored_stack {
    const char *file; /* NULL if no macro recorded the call site */
    int line;
    u32 frame_count;
};

/* Returns the stack that has `key` as its primary key or as an alias, or 0. */
DBG_INLINE stack_id stack_depot_find(hash64 key);

/* Returns the stack that has the primary key `key`, and creates it from `call` and `trace` if there
   is none. `lookup_key` is the key that later calls are expected to look up. Returns 0 if out of
   memory or IDs. */
INTERNAL stack_id stack_depot_intern(hash64 key, hash64 lookup_key, const struct call *call,
                                     const struct trace *trace);

#if PORT_CFI
/* Makes `key` an alias of the stack `id`, unless `key` is new and there are too many aliases. */
INTERNAL void stack_depot_set_alias(hash64 key, stack_id id);

/* Like stack_depot_find(), but returns 0 if a module of the stack has been unloaded. `key` is
   computed from the calling thread's stack. */
INTERNAL DBG_HOT stack_id stack_depot_find_loaded(hash64 key);

/* Returns whether the stack `id + 1` has the look-up key `key`. Always 0 while the depot is
   small. */
DBG_INLINE int stack_depot_is_successor(stack_id id, hash64 key);
#endif

/* Returns the stack `id`. For an unknown `id`, the result has no file and no frames. */
INTERNAL const struct stored_stack *stack_depot_get(stack_id id);

/* Returns the frame at `index` in `stack`. */
INTERNAL struct frame *stack_get_frame(const struct stored_stack *stack, size_t index);

#if PORT_CFI

/* trace_cache.c */

/* Stores the stack of `call` in `*id` and returns 1, or returns 0 on a cache miss. */
DBG_INLINE int trace_cache_lookup(struct stack_cache *cache, const struct call *call, stack_id *id);

/* Caches `id` for `call`. `trace` is cacheable, and has only permanent modules. Returns 0 if
   `trace` does not fit in an entry. */
INTERNAL int trace_cache_insert(struct stack_cache *cache, const struct call *call,
                                const struct trace *trace, stack_id id);

/* frame_pointers.c */

struct fp_chain {
    hash64 hash;
    size_t step_count;
};

/* Lets fp_chain_follow() use all of the stack that `cache` knows to be readable. */
INTERNAL void fp_chain_update_bounds(struct stack_cache *cache);

/* Hashes the return addresses along at most `max_steps` frame pointers from `first_frame`. Stops
   where a frame pointer leaves the thread's stack. */
INTERNAL DBG_HOT void fp_chain_follow(struct fp_chain *chain, const struct stack_cache *cache,
                                      const struct port_frame *first_frame, size_t max_steps);

/* Like fp_chain_follow(), for a constant `max_steps`. */
DBG_INLINE void fp_chain_follow_unrolled(struct fp_chain *chain, const struct stack_cache *cache,
                                         const struct port_frame *first_frame, size_t max_steps);

/* Returns whether `chain` uniquely determines the cacheable `trace`. Both start at
   `first_frame`. */
INTERNAL int fp_chain_identifies_trace(const struct fp_chain *chain, struct stack_cache *cache,
                                       const struct port_frame *first_frame,
                                       const struct trace *trace);

/* layout_cache.c */

/* Stores in `*hash` a prediction of trace_compute_hash() for the trace from `first_frame`. Returns
   0 if there is no prediction. */
DBG_INLINE int layout_cache_predict_hash(const struct stack_cache *cache,
                                         const struct port_frame *first_frame, hash64 *hash);

/* Caches the layout of the cacheable `trace`, which starts at the live frame `first_frame`. */
INTERNAL DBG_HOT void layout_cache_insert(const struct stack_cache *cache,
                                          const struct port_frame *first_frame,
                                          const struct trace *trace);

#endif

/* file_ranges.c: replaces the innermost file of the symbolized `frame` if addr2line can be wrong
   about it. The module's file must be unchanged. Requires LOCK_REPORT. */
INTERNAL void correct_frame_file(struct frame *frame);

/* symbolizer.c */

/* A frame has one source line for each call that is inlined at its pc, and one for its function. */
struct source_line {
    const char *function; /* NULL if unknown */
    const char *file;     /* NULL if unknown */
    int line;
    struct source_line *next;
};

/* Queues `frame` for symbolize_pending_frames(), unless it has been queued before. */
INTERNAL void symbolizer_enqueue(struct frame *frame);

/* Sets `lines` in each queued frame, with one addr2line process per module. Requires
   LOCK_REPORT. */
INTERNAL void symbolize_pending_frames(void);

#endif
