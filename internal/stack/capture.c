/*
 * Finds the stack_id of a call. With PORT_CFI, four methods are tried in order of cost:
 *
 *   1. the thread's trace cache, which compares the few words of a shallow stack
 *   2. a key from the chain of frame pointers
 *   3. a key from the stack slots that the layout cache predicts
 *   4. unwinding, which also interns a new stack and fills the caches
 *
 * The first three take no lock, and call libc only if a stack is in a module that can be unloaded.
 */
#include "depot.h"

#include "../base/options.h"

/* Returns the depot key for a stack. `trace_hash` covers the frames after the one at `first_pc`. */
DBG_INLINE hash64 compute_stack_key(hash64 trace_hash, uptr first_pc, const struct call *call)
{
    hash64 line_and_depth = ((hash64)(u32)call->line | (hash64)options.stack << 24) << 32;
    hash64 call_site_hash = HASH_COMBINE(line_and_depth, (uptr)call->file) + first_pc;

    return HASH_COMBINE(trace_hash, HASH_COMBINE(0, call_site_hash));
}

/* Returns whether the address `file` always holds one string, because it is in a permanent
   module. */
LOCAL DBG_NOINLINE int is_permanent_string(const char *file, struct module_hint *hint)
{
    const struct module *module = module_lookup((uptr)file, hint);

    return module && module->loaded.is_permanent;
}

#if PORT_CFI

/* Only unwinding fills the trace cache, so it is forced after this many other look-ups. The
   interval is longer if the previous unwind cached nothing. Primes avoid resonance with a program's
   loops. */
#define UNWIND_INTERVAL 1021
#define UNCACHED_UNWIND_INTERVAL 8191

/* Whether any stack has a frame in a module that can be unloaded. */
static int has_unloadable_stacks;

/* A look-up key cannot distinguish modules that have occupied one address. So a stack in a module
   that can be unloaded has this alias instead, and a look-up must validate the stack's modules. */
#define GET_UNLOADABLE_ALIAS(key) HASH_COMBINE(key, 1)

/* The maximum number of frame pointers to follow for a value of the `stack` option. */
#define GET_MAX_FP_STEPS(max_depth) (MAX_OF(max_depth, 1) - 1)

/* Returns the key that later look-ups of `call` should use: that of its frame pointer chain if the
   chain identifies `trace`, or else `trace_key`. */
LOCAL hash64 choose_lookup_key(struct stack_cache *cache, const struct call *call,
                               const struct trace *trace, hash64 trace_key)
{
    struct fp_chain chain;

    if (!trace->is_cacheable)
        return trace_key;
    fp_chain_update_bounds(cache);
    fp_chain_follow(&chain, cache, &call->frame, GET_MAX_FP_STEPS(options.stack));
    return fp_chain_identifies_trace(&chain, cache, &call->frame, trace)
               ? compute_stack_key(chain.hash, call->frame.pc, call)
               : trace_key;
}

/* Lets later calls find the stack `id` without unwinding. */
LOCAL void cache_stack(struct stack_cache *cache, const struct call *call,
                       const struct trace *trace, hash64 trace_key, hash64 lookup_key, stack_id id)
{
    if (lookup_key == trace_key)
        layout_cache_insert(cache, &call->frame, trace);
    else
        cache->has_frame_pointers = 1;
    if (trace->module_hash) {
        ATOMIC_STORE_RELEASE(has_unloadable_stacks, 1);
        stack_depot_set_alias(GET_UNLOADABLE_ALIAS(lookup_key), id);
    } else {
        stack_depot_set_alias(lookup_key, id);
        if (trace_cache_insert(cache, call, trace, id))
            cache->lookups_until_unwind = UNWIND_INTERVAL;
    }
}

#else
#define choose_lookup_key(cache, call, trace, trace_key) (trace_key)
#endif

/* `trace` is scratch space. */
LOCAL DBG_NOINLINE stack_id unwind_and_intern(struct stack_cache *cache, const struct call *call,
                                              struct trace *trace)
{
    hash64 trace_key;
    hash64 lookup_key;
    hash64 file_hash = 0; /* non-zero if the address `call->file` may later hold another name */
    stack_id id;

    capture_trace(trace, cache, &call->frame, MAX_OF(options.stack, 1));
    trace_key =
        compute_stack_key(trace_compute_hash(trace), trace->count ? trace->frames[0]->pc : 0, call);
    lookup_key = choose_lookup_key(cache, call, trace, trace_key);
    id = stack_depot_find(trace_key + trace->module_hash);
    if (!id) {
        hash64 salt;

        if (call->file && !trace->module_hash &&
            !is_permanent_string(call->file, &trace->module_hint))
            file_hash = HASH_COMBINE(hash_string(call->file), 1);
        salt = trace->module_hash + file_hash;
        id = stack_depot_intern(trace_key + salt, lookup_key + salt, call, trace);
    }
#if PORT_CFI
    cache->lookups_until_unwind = UNCACHED_UNWIND_INTERVAL;
    if (id && trace->is_cacheable && !file_hash)
        cache_stack(cache, call, trace, trace_key, lookup_key, id);
    cache->previous_id = id;
#endif
    return id;
}

#if PORT_CFI

#define capture_by_unwinding(cache, call) unwind_and_intern(cache, call, (cache)->scratch_traces)

/* A key's top bits index `recent_ids`. An entry has the key's next bits as a tag, above the ID. */
#define RECENT_ID_ENTRY(cache, key) ((cache)->recent_ids[(key) >> (64 - ID_CACHE_INDEX_BITS)])
#define RECENT_ID_TAG(key) ((key) << ID_CACHE_INDEX_BITS & ~(hash64)STACK_ID_MASK)

/* Returns the stack for `key` if the thread can find it without the depot's hash table, or 0.

   A program with very many stacks is recursive, and usually repeats them in their original order.
   So the successor of the previous stack is tried first: its key is adjacent in memory. */
DBG_INLINE stack_id lookup_thread_cache(struct stack_cache *cache, hash64 key)
{
    hash64 id;

    if (stack_depot_is_successor(cache->previous_id, key))
        return ++cache->previous_id;
    id = RECENT_ID_ENTRY(cache, key) ^ RECENT_ID_TAG(key);
    return LIKELY(id <= STACK_ID_MASK) ? cache->previous_id = (stack_id)id : 0;
}

/* Returns the stack for `key` from the depot's hash table, or 0. */
LOCAL DBG_HOT stack_id lookup_depot(struct stack_cache *cache, hash64 key)
{
    stack_id id = stack_depot_find(key);

    if (LIKELY(id))
        RECENT_ID_ENTRY(cache, key) = RECENT_ID_TAG(key) | id;
    else if (ATOMIC_LOAD_ACQUIRE(has_unloadable_stacks))
        id = stack_depot_find_loaded(GET_UNLOADABLE_ALIAS(key));
    return cache->previous_id = id;
}

LOCAL DBG_HOT stack_id capture_by_layout(struct stack_cache *cache, const struct call *call)
{
    stack_id id = 0;
    hash64 trace_hash;

    if (LIKELY(cache->lookups_until_unwind > 0 &&
               layout_cache_predict_hash(cache, &call->frame, &trace_hash))) {
        hash64 key = compute_stack_key(trace_hash, call->frame.pc, call);

        id = lookup_thread_cache(cache, key);
        if (UNLIKELY(!id))
            id = lookup_depot(cache, key);
    }
    return LIKELY(id) ? id : capture_by_unwinding(cache, call);
}

/* Continues capture_by_frame_pointers() after the thread's cache has missed `key`. A separate root
   makes this a tail call, so that the common path saves no registers. */
LOCAL DBG_HOT stack_id capture_by_depot_lookup(struct stack_cache *cache, const struct call *call,
                                               hash64 key)
{
    stack_id id = lookup_depot(cache, key);

    return LIKELY(id) ? id : capture_by_layout(cache, call);
}

/* `chain_hash` is the hash of the frame pointer chain of `call`. */
DBG_INLINE stack_id capture_by_frame_pointers(struct stack_cache *cache, const struct call *call,
                                              hash64 chain_hash)
{
    hash64 key = compute_stack_key(chain_hash, call->frame.pc, call);
    stack_id id = lookup_thread_cache(cache, key);

    return LIKELY(id) ? id : capture_by_depot_lookup(cache, call, key);
}

LOCAL DBG_HOT stack_id capture_at_custom_depth(struct stack_cache *cache, const struct call *call)
{
    struct fp_chain chain;

    fp_chain_follow(&chain, cache, &call->frame, GET_MAX_FP_STEPS(options.stack));
    return capture_by_frame_pointers(cache, call, chain.hash);
}

/* Handles a miss in the trace cache. The default depth is a constant, so its loop is unrolled. */
LOCAL DBG_HOTTEST stack_id capture_by_key(struct stack_cache *cache, const struct call *call)
{
    struct fp_chain chain;

    if (UNLIKELY(--cache->lookups_until_unwind <= 0) || !cache->has_frame_pointers)
        return capture_by_layout(cache, call);
    if (UNLIKELY(options.stack != DEFAULT_STACK_DEPTH))
        return capture_at_custom_depth(cache, call);
    fp_chain_follow_unrolled(&chain, cache, &call->frame, GET_MAX_FP_STEPS(DEFAULT_STACK_DEPTH));
    return capture_by_frame_pointers(cache, call, chain.hash);
}

DBG_INLINE stack_id stack_depot_capture(struct stack_cache *cache, const struct call *call)
{
    stack_id id;
    struct call copy; /* keeps `*call` from escaping, so that it can stay in registers */

    if (trace_cache_lookup(cache, call, &id))
        return id;
    copy.file = call->file;
    copy.line = call->line;
    copy.frame = call->frame;
    return capture_by_key(cache, &copy);
}

/* Stores the frame that the signal with `context` interrupted. After a call through an invalid
   pointer, stores the caller, whose return address is still in the link register or on top of the
   stack. */
LOCAL void find_interrupted_frame(struct stack_cache *cache, const void *context,
                                  struct port_frame *frame)
{
    struct module_hint hint = {NULL};

    port_get_signal_frame(context, frame);
#if PORT_LINK_REGISTER
    if (frame_lookup(frame->pc, &hint))
        cache->interrupted_link = port_get_signal_link(context);
    else
        frame->pc = port_get_signal_link(context) & port_get_code_address_mask();
#else
    (void)cache;
    if (!frame_lookup(frame->pc, &hint) && frame->sp % sizeof(uptr) == 0 &&
        port_is_readable(frame->sp)) {
        frame->pc = *(const uptr *)frame->sp;
        frame->sp += sizeof(uptr);
    }
#endif
    if (!port_is_readable(frame->sp - 1))
        frame->sp = 0;
}

#else

struct capture_request {
    const struct call *call;
    stack_id id;
};

LOCAL void run_capture_request(void *argument)
{
    struct capture_request *request = argument;
    struct trace trace;

    request->id = unwind_and_intern(NULL, request->call, &trace);
}

/* The compiler's unwinder needs several kilobytes of stack. */
LOCAL DBG_NOINLINE stack_id capture_by_unwinding(struct stack_cache *cache, const struct call *call)
{
    struct capture_request request;

    (void)cache;
    request.call = call;
    call_on_private_stack(run_capture_request, &request);
    return request.id;
}

DBG_INLINE stack_id stack_depot_capture(struct stack_cache *cache, const struct call *call)
{
    return capture_by_unwinding(cache, call);
}

/* The compiler's unwinder finds the interrupted frame itself when the pc is 0. */
#define find_interrupted_frame(cache, context, frame) ((void)(context))

#endif

INTERNAL stack_id stack_depot_capture_signal(struct stack_cache *cache, const void *context)
{
    struct call call;
    stack_id id;

    memset(&call, 0, sizeof call);
    find_interrupted_frame(cache, context, &call.frame);
    id = capture_by_unwinding(cache, &call);
#if PORT_LINK_REGISTER
    cache->interrupted_link = 0;
#endif
    return id;
}

/* Enough for the frames with which libc and std::thread call a start function. */
#define ENTRY_STACK_DEPTH 12

struct entry_request {
    struct stack_cache *cache;
    struct call call;
    stack_id id;
};

LOCAL void run_entry_request(void *argument)
{
    struct entry_request *request = argument;
    struct trace trace;
    size_t skipped_count;
    hash64 key;

    capture_trace(&trace, request->cache, &request->call.frame, MAX_STACK_DEPTH);
    if (!trace.count || trace.count == MAX_STACK_DEPTH)
        return;
    skipped_count = trace.count - MIN_OF(trace.count, ENTRY_STACK_DEPTH);
    trace.count -= skipped_count;
    memmove(trace.frames, trace.frames + skipped_count, trace.count * sizeof(struct frame *));
    key = compute_stack_key(trace_compute_hash(&trace) + trace.module_hash, trace.frames[0]->pc,
                            &request->call);
    request->id = stack_depot_intern(key, key, &request->call, &trace);
}

INTERNAL DBG_NOINLINE stack_id stack_depot_capture_entry(struct stack_cache *cache)
{
    struct entry_request request;

    memset(&request, 0, sizeof request);
    request.cache = cache;
    PORT_FRAME_HERE(request.call.frame);
    call_on_private_stack(run_entry_request, &request);
    return request.id;
}

#if PORT_UNINIT
INTERNAL stack_id stack_depot_intern_address(uptr pc)
{
    struct trace trace;
    struct call call;
    hash64 key;

    memset(&call, 0, sizeof call);
    init_single_frame_trace(&trace, pc);
    key = HASH_COMBINE(HASH_COMBINE(trace.module_hash, pc), 1);
    return trace.count ? stack_depot_intern(key, key, &call, &trace) : 0;
}
#endif
