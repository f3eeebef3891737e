/* Interns one frame for each return address, so that its unwind rule is computed only once. */
#include "depot.h"

#include "../base/base.h"

static struct {
    struct hash_table by_key;
    struct id_table by_id;
} frame_table;

/* The `instance_hash` of a permanent module is 0, so its frames can be found by `pc` alone. */
#define FRAME_KEY(instance_hash, pc) HASH_COMBINE(instance_hash, pc)

#if PORT_CFI

LOCAL hash64 hash_unwind_address(hash64 hash, const struct unwind_address *address)
{
    return HASH_COMBINE(hash ^ hash >> 32, (u32)address->offset * 4 + address->base);
}

/* Sets the members of `frame` that depend on its machine code and its CFI. */
LOCAL void analyze_frame_code(struct frame *frame)
{
    struct unwind_rule *rule = &frame->rule;
    uptr callee = find_callee(&frame->module->loaded, frame->pc);
    hash64 hash;

    find_unwind_rule(&frame->module->loaded, frame->pc, rule);
    hash = hash_unwind_address((hash64)rule->is_cfa_indirect, &rule->cfa);
    hash = hash_unwind_address(hash, &rule->saved[REGISTER_PC]);
    frame->rule_hash = hash_unwind_address(hash, &rule->saved[REGISTER_FP]);
    frame->calls_program = PORT_MARKS_OWN_CODE && callee && !port_is_own_code(callee);
}

#endif

/* Returns the frame for `key`, and stores a copy of `candidate` if there is none. Returns NULL if
   out of memory. Requires LOCK_STACK_DEPOT. */
LOCAL struct frame *intern_frame(hash64 key, const struct frame *candidate)
{
    struct frame *frame = (struct frame *)hash_table_find(&frame_table.by_key, key);

    if (frame || !(frame = metadata_allocate(sizeof *frame)))
        return frame;
    *frame = *candidate;
    frame->id = id_table_append(&frame_table.by_id, frame);
    return frame->id && hash_table_insert(&frame_table.by_key, key, (uptr)frame) ? frame : NULL;
}

LOCAL const struct frame *load_frame_info(hash64 key, uptr pc, struct module *module)
{
    struct frame candidate;
    const struct frame *frame;

    memset(&candidate, 0, sizeof candidate);
    candidate.pc = pc;
    candidate.module = module;
    candidate.is_own = (u8)port_is_own_code(pc - 1);
#if PORT_CFI
    analyze_frame_code(&candidate);
#endif
    LOCK(LOCK_STACK_DEPOT);
    frame = intern_frame(key, &candidate);
    UNLOCK(LOCK_STACK_DEPOT);
    return frame;
}

/* Implements frame_lookup() for a new `pc`, or for a `pc` in a module that can be unloaded. */
LOCAL DBG_NOINLINE const struct frame *lookup_frame_slow(uptr pc, struct module_hint *hint)
{
    struct module *module = module_lookup(pc - 1, hint);
    const struct frame *frame;
    hash64 key;

    if (!module || pc <= module->loaded.code_start || pc > module->loaded.code_end)
        return NULL;
    key = FRAME_KEY(module->instance_hash, pc);
    frame = (const struct frame *)hash_table_find(&frame_table.by_key, key);
    return frame ? frame : load_frame_info(key, pc, module);
}

DBG_INLINE const struct frame *frame_lookup(uptr pc, struct module_hint *hint)
{
    const struct frame *frame =
        (const struct frame *)hash_table_find(&frame_table.by_key, FRAME_KEY(0, pc));

    return LIKELY(frame) ? frame : lookup_frame_slow(pc, hint);
}

DBG_INLINE struct frame *frame_get_by_id(u32 id)
{
    struct frame *frame = id_table_get(&frame_table.by_id, id);

    DBG_ASSERT(frame);
    return frame;
}
