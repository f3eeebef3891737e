/* Unwinds a call stack into a trace. With PORT_CFI, also records which stack words the result
   depends on, for the caches. */
#include "unwind.h"

#include "../base/base.h"

/* Appends the frame for `pc` to `trace`. Returns 0 if `pc` has no frame. */
DBG_INLINE int append_trace_frame(struct trace *trace, uptr pc)
{
    const struct frame *frame = frame_lookup(pc, &trace->module_hint);

    DBG_ASSERT(trace->count < MAX_STACK_DEPTH);
    if (!frame)
        return 0;
    trace->frames[trace->count++] = frame;
    if (UNLIKELY(frame->module->instance_hash))
        trace->module_hash = HASH_COMBINE(trace->module_hash, frame->module->instance_hash);
    return 1;
}

DBG_INLINE void clear_trace(struct trace *trace)
{
    trace->count = 0;
    trace->rule_hash = trace->module_hash = 0;
    memset(&trace->module_hint, 0, sizeof trace->module_hint);
}

#if PORT_UNINIT
INTERNAL void init_single_frame_trace(struct trace *trace, uptr pc)
{
    clear_trace(trace);
    append_trace_frame(trace, pc);
}
#endif

#if PORT_CFI

/* Returns the slot of the stack word at `address`, and extends `trace->stack_extent` over it. */
DBG_INLINE u16 record_trace_slot(struct trace *trace, uptr address, uptr first_sp)
{
    uptr slot = (address - first_sp) / sizeof(uptr);

    if (UNLIKELY(slot >= USHRT_MAX))
        trace->is_cacheable = 0;
    trace->stack_extent = MAX_OF(trace->stack_extent, (slot + 1) * sizeof(uptr));
    return (u16)slot;
}

/* Records that `trace` followed the pointer stored at `address`, or the first frame's fp if
   `address` is 0. */
DBG_INLINE void record_pointer_slot(struct trace *trace, uptr address, uptr first_sp)
{
    if (!address)
        trace->uses_first_fp = 1;
    else if (trace->pointer_count < COUNT_OF(trace->pointer_slots))
        trace->pointer_slots[trace->pointer_count++] = record_trace_slot(trace, address, first_sp);
    else
        trace->is_cacheable = 0;
}

/* Returns whether `rule` always finds the caller's fp and pc at the frame pointer. `cursor` has
   just applied `rule` to a frame whose frame pointer was `fp`. */
DBG_INLINE int is_frame_pointer_step(const struct unwind_rule *rule,
                                     const struct unwind_cursor *cursor, uptr fp)
{
    return rule->cfa.base == BASE_FP && !rule->is_cfa_indirect &&
           rule->saved[REGISTER_FP].base > BASE_SP && cursor->saved_at[REGISTER_FP] == fp &&
           rule->saved[REGISTER_PC].base > BASE_SP &&
           cursor->saved_at[REGISTER_PC] == fp + sizeof(uptr);
}

/* Steps `cursor` from the last frame of `trace`, and appends the caller. Returns 0 if none
   exists. */
DBG_INLINE int append_caller_frame(struct trace *trace, struct unwind_cursor *cursor, uptr first_sp)
{
    size_t step_index = trace->count - 1;
    const struct frame *frame = trace->frames[step_index];
    const struct unwind_rule *rule = &frame->rule;
    uptr fp_saved_at = cursor->saved_at[REGISTER_FP];
    uptr fp = cursor->registers[REGISTER_FP];
#if PORT_LINK_REGISTER
    struct unwind_rule rebased_rule;

    if (UNLIKELY(step_index && trace->frames[step_index - 1]->rule.kind == RULE_FRAME_POINTER))
        rule = rebase_rule_on_fp(rule, &rebased_rule);
#endif

    if (!unwind_cursor_step(cursor, rule, REGISTER_OTHERS) ||
        !append_trace_frame(trace, cursor->registers[REGISTER_PC]))
        return 0;
    trace->rule_hash = HASH_COMBINE(trace->rule_hash, frame->rule_hash);
    trace->return_slots[step_index] =
        record_trace_slot(trace, cursor->saved_at[REGISTER_PC], first_sp);
    if (trace->fp_step_count == step_index && is_frame_pointer_step(rule, cursor, fp))
        trace->fp_step_count++;
    if (rule->cfa.base == BASE_FP || rule->saved[REGISTER_FP].base == BASE_FP)
        record_pointer_slot(trace, fp_saved_at, first_sp);
    if (UNLIKELY(cursor->sp_saved_at))
        record_pointer_slot(trace, cursor->sp_saved_at, first_sp);
    if (UNLIKELY(rule->kind == RULE_SIGNAL || RULE_USES_LINK(rule)))
        trace->is_cacheable = 0;
    return 1;
}

INTERNAL DBG_HOT void capture_trace(struct trace *trace, struct stack_cache *cache,
                                    const struct port_frame *first_frame, size_t max_count)
{
    struct unwind_cursor cursor;
    int has_frame;

    clear_trace(trace);
    trace->pointer_count = trace->fp_step_count = trace->stack_extent = 0;
    trace->uses_first_fp = 0;
    unwind_cursor_init(&cursor, cache, first_frame);
    trace->is_cacheable = has_frame = append_trace_frame(trace, first_frame->pc);
    while (has_frame && trace->count < max_count)
        has_frame = append_caller_frame(trace, &cursor, first_frame->sp);
    if (trace->stack_extent > get_readable_stack_size(cache, first_frame->sp))
        trace->is_cacheable = 0;
}

INTERNAL size_t trace_count_variable_returns(const struct trace *trace)
{
    size_t count = trace->count - 1;

    if (count > THREAD_START_FRAME_COUNT && trace->frames[count]->rule.kind == RULE_OUTERMOST &&
        trace->frames[count - 1]->module->loaded.is_system)
        count -= THREAD_START_FRAME_COUNT;
    return count;
}

#else

INTERNAL DBG_HOT void capture_trace(struct trace *trace, struct stack_cache *cache,
                                    const struct port_frame *first_frame, size_t max_count)
{
    uptr pcs[MAX_STACK_DEPTH];
    size_t count = port_capture_backtrace(first_frame->pc, pcs, max_count);

    (void)cache;
    clear_trace(trace);
    while (trace->count < count && append_trace_frame(trace, pcs[trace->count]))
        continue;
}

#endif

/* Returns the pc at `index` in `trace`, or the last pc if `index` is past the end. */
DBG_INLINE uptr get_padded_pc(const struct trace *trace, size_t index)
{
    return trace->frames[MIN_OF(index, trace->count - 1)]->pc;
}

INTERNAL DBG_HOT hash64 trace_compute_hash(const struct trace *trace)
{
    hash64 hash = 0;
    size_t i;

    for (i = 1; i < trace->count; i += SLOT_GROUP_SIZE)
        hash = HASH_COMBINE_GROUP(hash, get_padded_pc(trace, i), get_padded_pc(trace, i + 1),
                                  get_padded_pc(trace, i + 2), get_padded_pc(trace, i + 3));
    return hash + trace->rule_hash;
}
