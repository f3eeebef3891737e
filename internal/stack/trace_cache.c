/* A per-thread, direct-mapped cache of shallow stacks. An entry has every stack word that unwinding
   depended on, so if those words are unchanged, unwinding would give the entry's stack again. */
#include "depot.h"

#include "../base/options.h"

#if PORT_CFI

DBG_INLINE struct trace_cache_entry *get_trace_cache_entry(struct stack_cache *cache,
                                                           const struct port_frame *frame)
{
    struct trace_cache_entry *entry =
        &cache->traces[(frame->pc + frame->sp / 16) % TRACE_CACHE_SIZE];

    KEEP_IN_REGISTER(entry);
    return entry;
}

/* Returns whether the stack at `sp` has the SLOT_GROUP_SIZE words of `entry` from `first_index`. */
DBG_INLINE int match_slot_group(const struct trace_cache_entry *entry, const uptr *sp,
                                size_t first_index)
{
    const u16 *slots = entry->slots + first_index;
    const uptr *words = entry->words + first_index;

    return sp[slots[0]] == words[0] && sp[slots[1]] == words[1] && sp[slots[2]] == words[2] &&
           sp[slots[3]] == words[3];
}

DBG_INLINE int trace_cache_lookup(struct stack_cache *cache, const struct call *call, stack_id *id)
{
    const struct trace_cache_entry *entry = get_trace_cache_entry(cache, &call->frame);
    const uptr *sp = (const uptr *)call->frame.sp;
    uptr fp_mask = (uptr)entry->fp_mask;

    if (entry->first_frame.pc != call->frame.pc ||
        UNLIKELY(entry->first_frame.sp != call->frame.sp ||
                 entry->first_frame.fp != (call->frame.fp & fp_mask) || entry->file != call->file ||
                 entry->line != call->line || entry->max_depth != (u8)options.stack ||
                 !match_slot_group(entry, sp, 0)) ||
        (entry->word_count > SLOT_GROUP_SIZE &&
         UNLIKELY(!match_slot_group(entry, sp, SLOT_GROUP_SIZE))))
        return 0;
    *id = entry->id;
    return 1;
}

INTERNAL int trace_cache_insert(struct stack_cache *cache, const struct call *call,
                                const struct trace *trace, stack_id id)
{
    size_t return_count = trace_count_variable_returns(trace);
    size_t word_count = return_count + trace->pointer_count;
    struct trace_cache_entry *entry;
    size_t i;

    if (return_count == 0 || word_count > TRACE_CACHE_WORD_COUNT)
        return 0;
    entry = get_trace_cache_entry(cache, &call->frame);
    entry->fp_mask = trace->uses_first_fp ? -1 : 0;
    entry->first_frame = call->frame;
    entry->first_frame.fp = trace->uses_first_fp ? call->frame.fp : 0;
    entry->file = call->file;
    entry->line = call->line;
    entry->id = id;
    entry->max_depth = (u8)options.stack;
    entry->word_count = (u8)word_count;
    for (i = 0; i < TRACE_CACHE_WORD_COUNT; i++) {
        size_t index = i % word_count; /* repeats the slots to fill the entry */

        entry->slots[i] = index < return_count ? trace->return_slots[index]
                                               : trace->pointer_slots[index - return_count];
        entry->words[i] = ((const uptr *)call->frame.sp)[entry->slots[i]];
    }
    return 1;
}

#endif
