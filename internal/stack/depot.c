/* Stores each distinct stack once, and maps keys and IDs to stacks. capture.c computes the keys. */
#include "depot.h"

#include "../base/base.h"
#include "../base/options.h"

/* With more stacks than this, the hash table no longer stays in the CPU cache. */
#define LARGE_DEPOT_SIZE 4096U

/* Recursion can produce any number of distinct stacks, so these limits bound the depot's memory.
   Once MAX_FULL_STACK_COUNT stacks or MAX_STORED_FRAME_COUNT frames are stored, a new stack keeps
   only SHORT_STACK_DEPTH frames. Once MAX_SHORT_STACK_COUNT stacks are stored, a new stack keeps only
   its call site. The stacks and aliases together then fit in a hash table of 2^19 entries. */
#define MAX_FULL_STACK_COUNT (1U << 17)
#define MAX_STORED_FRAME_COUNT (MAX_FULL_STACK_COUNT * DEFAULT_STACK_DEPTH)
#define SHORT_STACK_DEPTH 4U
#define MAX_SHORT_STACK_COUNT (MAX_FULL_STACK_COUNT + MAX_FULL_STACK_COUNT / 8)
#define MAX_ALIAS_COUNT MAX_SHORT_STACK_COUNT

/* Writes require LOCK_STACK_DEPOT. */
static struct {
    struct hash_table by_key;
    struct id_table by_id;
    hash64 *lookup_keys; /* indexed by ID - 1 */
    u32 lookup_key_count;
    u32 published_key_count; /* `lookup_key_count` once it exceeds LARGE_DEPOT_SIZE; 0 before */
    u32 alias_count;
    size_t frame_count; /* of all stored stacks */
} depot;

DBG_INLINE stack_id stack_depot_find(hash64 key)
{
    return (stack_id)hash_table_find(&depot.by_key, key);
}

/* Records `lookup_key` for the new stack `id`. Never frees an outgrown array, since a lock-free
   reader may still use it. After an allocation failure, no more keys are recorded. */
LOCAL void append_lookup_key(stack_id id, hash64 lookup_key)
{
    u32 count = depot.lookup_key_count;
    hash64 *keys = depot.lookup_keys;

    if (id != count + 1)
        return;
    if (count == 0 || (count >= LARGE_DEPOT_SIZE && !(count & (count - 1)))) {
        keys = metadata_allocate(MAX_OF(2 * count, LARGE_DEPOT_SIZE) * sizeof *keys);
        if (!keys)
            return;
        if (count)
            memcpy(keys, depot.lookup_keys, count * sizeof *keys);
        ATOMIC_STORE_RELEASE(depot.lookup_keys, keys);
    }
    keys[depot.lookup_key_count++] = lookup_key;
    if (count >= LARGE_DEPOT_SIZE)
        ATOMIC_STORE_RELEASE(depot.published_key_count, count + 1);
}

/* Stores the call site of `call` and the first `frame_count` frames of `trace`. Returns the new ID,
   or 0 if out of memory or IDs. */
LOCAL stack_id store_stack(const struct call *call, const struct trace *trace, size_t frame_count)
{
    struct stored_stack *stack;
    u32 *frame_ids;
    size_t i;

    if (depot.by_id.count == STACK_ID_MASK ||
        !(stack = metadata_allocate(sizeof *stack + MAX_OF(frame_count, 1) * sizeof *frame_ids)))
        return 0;
    stack->file = call->file ? intern_string(call->file) : NULL;
    stack->line = call->line;
    stack->frame_count = (u32)frame_count;
    depot.frame_count += frame_count;
    frame_ids = (u32 *)(stack + 1);
    for (i = 0; i < MAX_OF(frame_count, 1) && i < trace->count; i++)
        frame_ids[i] = trace->frames[i]->id;
    return id_table_append(&depot.by_id, stack);
}

/* Returns the number of frames that a new stack for `call` may keep. If no macro recorded the call
   site, the first frame may be that of operator new. */
LOCAL size_t get_frame_limit(const struct call *call)
{
    if (depot.by_id.count >= MAX_SHORT_STACK_COUNT)
        return call->file ? 1 : 2;
    if (depot.by_id.count >= MAX_FULL_STACK_COUNT || depot.frame_count >= MAX_STORED_FRAME_COUNT)
        return SHORT_STACK_DEPTH;
    return MAX_STACK_DEPTH;
}

/* Returns the primary key for the call site of `call` and the first `frame_count` frames of
   `trace`. */
LOCAL hash64 get_truncated_key(const struct call *call, const struct trace *trace,
                               size_t frame_count)
{
    hash64 key = HASH_COMBINE(call->file ? hash_string(call->file) : 0, (u32)call->line);

    while (frame_count-- > 0)
        key = HASH_COMBINE(key, (uptr)trace->frames[frame_count]);
    return key;
}

INTERNAL stack_id stack_depot_intern(hash64 key, hash64 lookup_key, const struct call *call,
                                     const struct trace *trace)
{
    size_t frame_count = call->file && !options.stack ? 0 : trace->count;
    stack_id id;

    LOCK(LOCK_STACK_DEPOT);
    id = stack_depot_find(key);
    if (!id && frame_count > get_frame_limit(call)) {
        frame_count = get_frame_limit(call);
        lookup_key = key = get_truncated_key(call, trace, frame_count);
        id = stack_depot_find(key);
    }
    if (!id && (id = store_stack(call, trace, frame_count)) != 0) {
        hash_table_insert(&depot.by_key, key, id);
        append_lookup_key(id, lookup_key);
    }
    UNLOCK(LOCK_STACK_DEPOT);
    return id;
}

#if PORT_CFI

INTERNAL void stack_depot_set_alias(hash64 key, stack_id id)
{
    stack_id old_id = stack_depot_find(key);

    if (old_id == id)
        return;
    LOCK(LOCK_STACK_DEPOT);
    if ((old_id || depot.alias_count < MAX_ALIAS_COUNT) &&
        hash_table_insert(&depot.by_key, key, id))
        depot.alias_count += !old_id;
    UNLOCK(LOCK_STACK_DEPOT);
}

/* The innermost frames are validated first. They prove that the next pc is a live return address,
   so no other thread may unload the library that contains that pc. */
INTERNAL DBG_HOT stack_id stack_depot_find_loaded(hash64 key)
{
    stack_id id = stack_depot_find(key);
    const struct stored_stack *stack = id_table_get(&depot.by_id, id);
    const struct module *valid_module = NULL;
    size_t i;

    for (i = 0; stack && i < MAX_OF(stack->frame_count, 1); i++) {
        const struct frame *frame = frame_get_by_id(((const u32 *)(stack + 1))[i]);

        if (frame->module == valid_module || frame->module->loaded.is_permanent)
            continue;
        valid_module = frame->module;
        if (!port_has_module_tag(&valid_module->loaded, frame->pc - 1, valid_module->tag))
            return 0;
    }
    return id;
}

DBG_INLINE int stack_depot_is_successor(stack_id id, hash64 key)
{
    return id < ATOMIC_LOAD_ACQUIRE(depot.published_key_count) &&
           ATOMIC_LOAD_ACQUIRE(depot.lookup_keys)[id] == key;
}

#endif

INTERNAL stack_id stack_depot_get_id_limit(void)
{
    return ATOMIC_LOAD_ACQUIRE(depot.by_id.count) + 1;
}

INTERNAL const struct stored_stack *stack_depot_get(stack_id id)
{
    static const struct stored_stack unknown_stack = {NULL, 0, 0};
    const struct stored_stack *stack = id_table_get(&depot.by_id, id);

    return stack ? stack : &unknown_stack;
}

INTERNAL struct frame *stack_get_frame(const struct stored_stack *stack, size_t index)
{
    DBG_ASSERT(index < stack->frame_count);
    return frame_get_by_id(((const u32 *)(stack + 1))[index]);
}

INTERNAL size_t stack_get_fingerprint(stack_id id)
{
    const struct stored_stack *stack = stack_depot_get(id);
    hash64 hash = (u32)stack->line;
    size_t i;

    for (i = 0; i < stack->frame_count; i++) {
        const struct frame *frame = stack_get_frame(stack, i);

        hash = HASH_COMBINE(hash, hash_string(get_base_name(frame->module->path)));
        hash = HASH_COMBINE(hash, frame->pc - frame->module->loaded.load_bias);
    }
    return (size_t)(hash ^ hash >> 32);
}
