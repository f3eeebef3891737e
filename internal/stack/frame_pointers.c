/*
 * Hashes a call stack by following its frame pointers.
 *
 * The chain is speculative, since any function may omit its frame pointer. A hash is trusted only
 * if it is the key of a known stack. In that stack, the first pc is in a function that keeps a
 * frame pointer, so the second pc was read from the correct slot, and so on by induction.
 */
#include "depot.h"

#if PORT_CFI

/* What a frame pointer points to. A speculative frame pointer may be unaligned. */
struct frame_record {
    uptr caller_fp;
    uptr return_address;
} ATTRIBUTE((__packed__, __may_alias__));

INTERNAL void fp_chain_update_bounds(struct stack_cache *cache)
{
    cache->fp_bias = cache->depth - cache->top;
    cache->fp_limit = cache->depth - MIN_OF(cache->depth, sizeof(struct frame_record) - 1);
}

/* If the chain ends early, the stack depth at its end is hashed instead of the remaining frames. */
DBG_INLINE void fp_chain_follow_unrolled(struct fp_chain *chain, const struct stack_cache *cache,
                                         const struct port_frame *first_frame, size_t max_steps)
{
    hash64 multiplier = HASH_MULTIPLIER;
    uptr fp = first_frame->fp;
    uptr previous_fp = first_frame->sp;
    hash64 hash = 0;
    size_t step_count;

    KEEP_IN_REGISTER(multiplier);
    UNROLLED(16)
    for (step_count = 0; step_count < max_steps; step_count++) {
        const struct frame_record *record = (const struct frame_record *)fp;

        if (UNLIKELY(fp + cache->fp_bias >= cache->fp_limit)) {
            hash = (hash + (cache->top - previous_fp)) * multiplier;
            break;
        }
        previous_fp = fp;
        hash = (hash + STRIP_POINTER(record->return_address)) * multiplier;
        fp = record->caller_fp;
    }
    chain->hash = hash;
    chain->step_count = step_count;
}

INTERNAL DBG_HOT void fp_chain_follow(struct fp_chain *chain, const struct stack_cache *cache,
                                      const struct port_frame *first_frame, size_t max_steps)
{
    fp_chain_follow_unrolled(chain, cache, first_frame, max_steps);
}

/* Returns whether `chain` covers all variable frames of a trace that is unwound past the
   `frame_count` frames of the original. A trace that the `stack` option truncates within the frames
   that start a thread does not identify those frames. */
LOCAL DBG_NOINLINE int covers_extended_trace(const struct fp_chain *chain,
                                             struct stack_cache *cache,
                                             const struct port_frame *first_frame,
                                             size_t frame_count)
{
    struct trace *trace = &cache->scratch_traces[1];

    capture_trace(trace, cache, first_frame,
                  MIN_OF(frame_count + THREAD_START_FRAME_COUNT, MAX_STACK_DEPTH));
    return trace->is_cacheable && !trace->module_hash &&
           chain->step_count >= trace_count_variable_returns(trace);
}

INTERNAL int fp_chain_identifies_trace(const struct fp_chain *chain, struct stack_cache *cache,
                                       const struct port_frame *first_frame,
                                       const struct trace *trace)
{
    if (chain->step_count > trace->fp_step_count)
        return 0;
    if (chain->step_count >= trace_count_variable_returns(trace))
        return 1;
    return trace->count - chain->step_count <= THREAD_START_FRAME_COUNT &&
           covers_extended_trace(chain, cache, first_frame, trace->count);
}

#endif
