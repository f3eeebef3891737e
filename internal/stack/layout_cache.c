/*
 * Hashes a call stack without unwinding it, and without frame pointers.
 *
 * A layout lists the slots in which an earlier trace found its pcs, so they can be loaded in
 * parallel. The layout is speculative, and its hash is trusted only if it is the key of a known
 * stack. In that stack, the first pc determines the first rule; the rule and the pointer slots put
 * the second pc in the slot that was read; and so on by induction. So a stale return address in a
 * wrong slot cannot match.
 *
 * A decision tree selects the layout. The root is keyed by the call's pc and stack depth. If a node
 * has seen several layouts, it names the last slot that they share, and the word in that slot
 * selects a child. Threads share the nodes without a lock, since any mixture of their members is
 * memory-safe and gives at worst a miss.
 */
#include "depot.h"

#include "../base/base.h"

#if PORT_CFI

#define LAYOUT_NODE_INDEX_BITS 14

/* Bounds the memory for layouts, since recursion and alloca() can produce any number. */
#define MAX_LAYOUT_COUNT 40000

/* The header of three u16 arrays: the return slots and the pointer slots, both padded to whole
   groups, and a tag for the rule of each step. */
struct stack_layout {
    hash64 rule_hash;
    hash64 pointer_hash;   /* the expected result of hash_pointer_slots() */
    hash64 sp_coefficient; /* of sp in the hash of the pointers; 0 if there are no pointers */
    uptr fp_mask;          /* all ones if the first frame's fp counts as a pointer, else 0 */
    u32 stack_extent;      /* in bytes from sp */
    u8 return_count;
    u8 pointer_count;
    u8 step_count;
};

#define LAYOUT_RETURN_SLOTS(layout) ((const u16 *)((layout) + 1))
#define LAYOUT_POINTER_SLOTS(layout) (LAYOUT_RETURN_SLOTS(layout) + (layout)->return_count)
#define LAYOUT_RULE_TAGS(layout) (LAYOUT_POINTER_SLOTS(layout) + (layout)->pointer_count)

struct layout_node {
    const struct stack_layout *layout; /* in a branch, the layout of any descendant */
    u32 branch_offset; /* from sp to the end of the slot that selects a child; 0 in a leaf */
    u32 key_tag;       /* detects another key that has this node's index */
};

static struct {
    struct hash_table by_content;
    size_t layout_count;
    struct layout_node nodes[1 << LAYOUT_NODE_INDEX_BITS];
} layout_cache;

#define LAYOUT_NODE(key) (&layout_cache.nodes[(key) >> (64 - LAYOUT_NODE_INDEX_BITS)])

DBG_INLINE hash64 get_root_node_key(uptr pc, uptr readable_size)
{
    return HASH_COMBINE((hash64)readable_size << 24, pc);
}

DBG_INLINE hash64 get_child_node_key(hash64 parent_key, uptr sp, uptr branch_offset)
{
    return HASH_COMBINE(parent_key, STRIP_POINTER(((const uptr *)(sp + branch_offset))[-1]));
}

/* Returns the layout that the tree selects for `frame`, or NULL. The search terminates because each
   branch offset must exceed the previous one, and be within `readable_size`. */
DBG_INLINE const struct stack_layout *select_layout(const struct port_frame *frame,
                                                    uptr readable_size)
{
    hash64 key = get_root_node_key(frame->pc, readable_size);
    uptr previous_offset = 0;
    uptr offset;

    while ((offset = ATOMIC_LOAD_ACQUIRE(LAYOUT_NODE(key)->branch_offset)) > previous_offset &&
           offset <= readable_size) {
        key = get_child_node_key(key, frame->sp, offset);
        previous_offset = offset;
    }
    return ATOMIC_LOAD_ACQUIRE(LAYOUT_NODE(key)->layout);
}

/* Adds to `hash` the words of the stack at `sp` that the `count` padded `slots` select. */
DBG_INLINE hash64 hash_stack_slots(hash64 hash, const uptr *sp, const u16 *slots, size_t count)
{
    const u16 *end = slots + count;

    for (; slots != end; slots += SLOT_GROUP_SIZE)
        hash = HASH_COMBINE_GROUP(hash, STRIP_POINTER(sp[slots[0]]), STRIP_POINTER(sp[slots[1]]),
                                  STRIP_POINTER(sp[slots[2]]), STRIP_POINTER(sp[slots[3]]));
    return hash;
}

/* Returns the hash of the pointers that `layout` selects at `frame`. The hash is linear, so
   subtracting the contribution of sp makes it independent of the stack's address. */
DBG_INLINE hash64 hash_pointer_slots(const struct stack_layout *layout,
                                     const struct port_frame *frame)
{
    return hash_stack_slots(HASH_COMBINE(0, frame->fp & layout->fp_mask), (const uptr *)frame->sp,
                            LAYOUT_POINTER_SLOTS(layout), layout->pointer_count) -
           frame->sp * layout->sp_coefficient;
}

DBG_INLINE int layout_cache_predict_hash(const struct stack_cache *cache,
                                         const struct port_frame *first_frame, hash64 *hash)
{
    uptr readable_size = get_readable_stack_size(cache, first_frame->sp);
    const struct stack_layout *layout = select_layout(first_frame, readable_size);

    if (UNLIKELY(!layout || layout->stack_extent > readable_size))
        return 0;
    *hash = hash_stack_slots(0, (const uptr *)first_frame->sp, LAYOUT_RETURN_SLOTS(layout),
                             layout->return_count) +
            layout->rule_hash;
    return !layout->sp_coefficient ||
           hash_pointer_slots(layout, first_frame) == layout->pointer_hash;
}

/* Copies `count` slots from `source` to `destination`, pads them, and returns the padded count. */
DBG_INLINE u8 copy_padded_slots(u16 *destination, const u16 *source, size_t count)
{
    size_t i;

    for (i = 0; i < ROUND_UP(count, SLOT_GROUP_SIZE); i++)
        destination[i] = source[MIN_OF(i, count - 1)];
    return (u8)i;
}

/* A layout with space for its largest arrays. */
struct layout_buffer {
    struct stack_layout layout;
    u16 arrays[3 * MAX_STACK_DEPTH];
};

/* Builds in `buffer` the layout of `trace`, which starts at `first_frame`. Returns its size. */
DBG_INLINE size_t build_layout(struct layout_buffer *buffer, const struct trace *trace,
                               const struct port_frame *first_frame)
{
    struct stack_layout *layout = memset(&buffer->layout, 0, sizeof buffer->layout);
    u16 *end = buffer->arrays;
    size_t i;

    layout->rule_hash = trace->rule_hash;
    layout->stack_extent = (u32)trace->stack_extent;
    layout->step_count = (u8)(trace->count - 1);
    layout->return_count = copy_padded_slots(end, trace->return_slots, layout->step_count);
    end += layout->return_count;
    layout->pointer_count = copy_padded_slots(end, trace->pointer_slots, trace->pointer_count);
    end += layout->pointer_count;
    for (i = 0; i < layout->step_count; i++)
        *end++ = (u16)(trace->frames[i]->rule_hash >> 48);
    layout->fp_mask = trace->uses_first_fp ? DBG_SIZE_MAX : 0;
    layout->sp_coefficient = HASH_COMBINE(0, (hash64)trace->uses_first_fp);
    for (i = 0; i < layout->pointer_count; i += SLOT_GROUP_SIZE)
        layout->sp_coefficient = HASH_COMBINE_GROUP(layout->sp_coefficient, 1, 1, 1, 1);
    layout->pointer_hash = hash_pointer_slots(layout, first_frame);
    return sizeof *layout + (size_t)(end - buffer->arrays) * sizeof *end;
}

/* Stores a copy of the `size` bytes of `candidate` under `key`, and returns the copy. Returns NULL
   if there are too many layouts or if out of memory. */
LOCAL DBG_NOINLINE const struct stack_layout *
store_layout(hash64 key, const struct stack_layout *candidate, size_t size)
{
    struct stack_layout *layout;

    if (ATOMIC_LOAD_ACQUIRE(layout_cache.layout_count) >= MAX_LAYOUT_COUNT)
        return NULL;
    LOCK(LOCK_STACK_DEPOT);
    layout = (struct stack_layout *)hash_table_find(&layout_cache.by_content, key);
    if (!layout && (layout = metadata_allocate(size)) != NULL) {
        hash_table_insert(&layout_cache.by_content, key, (uptr)memcpy(layout, candidate, size));
        ATOMIC_STORE_RELEASE(layout_cache.layout_count, layout_cache.layout_count + 1);
    }
    UNLOCK(LOCK_STACK_DEPOT);
    return layout;
}

/* Returns the shared copy of `candidate`, which has `size` bytes, or NULL. */
DBG_INLINE const struct stack_layout *intern_layout(const struct stack_layout *candidate,
                                                    size_t size)
{
    hash64 key = HASH_COMBINE(candidate->rule_hash, candidate->pointer_hash);
    const struct stack_layout *layout;
    size_t i;

    for (i = 0; i < candidate->step_count; i++)
        key = HASH_COMBINE(key, LAYOUT_RETURN_SLOTS(candidate)[i]);
    layout = (const struct stack_layout *)hash_table_find(&layout_cache.by_content, key);
    return layout ? layout : store_layout(key, candidate, size);
}

/* Returns the branch offset of the last return slot that `left` and `right` reach by equal steps,
   or 0 if their first steps differ. */
DBG_INLINE u32 find_layout_divergence(const struct stack_layout *left,
                                      const struct stack_layout *right)
{
    size_t i = 0;

    while (i < MIN_OF(left->step_count, right->step_count) &&
           LAYOUT_RULE_TAGS(left)[i] == LAYOUT_RULE_TAGS(right)[i] &&
           LAYOUT_RETURN_SLOTS(left)[i] == LAYOUT_RETURN_SLOTS(right)[i])
        i++;
    return i ? (LAYOUT_RETURN_SLOTS(left)[i - 1] + 1U) * (u32)sizeof(uptr) : 0;
}

/* Updates the tree that has the root `key`, so that it selects `layout` for the stack at `sp`. */
DBG_INLINE void update_layout_tree(hash64 key, uptr sp, const struct stack_layout *layout)
{
    u32 previous_offset = 0;

    for (;;) {
        struct layout_node *node = LAYOUT_NODE(key);
        const struct stack_layout *existing_layout = ATOMIC_LOAD_ACQUIRE(node->layout);
        u32 offset = ATOMIC_LOAD_ACQUIRE(node->branch_offset);
        u32 key_tag = (u32)(key >> 16);
        u32 divergence = 0;

        if (existing_layout == layout && !offset)
            return;
        if (existing_layout && ATOMIC_LOAD_ACQUIRE(node->key_tag) == key_tag)
            divergence = find_layout_divergence(layout, existing_layout);
        if (divergence <= previous_offset) {
            ATOMIC_STORE_RELEASE(node->layout, layout);
            ATOMIC_STORE_RELEASE(node->branch_offset, 0U);
            ATOMIC_STORE_RELEASE(node->key_tag, key_tag);
            return;
        }
        if (offset <= previous_offset || offset > divergence) {
            offset = divergence;
            ATOMIC_STORE_RELEASE(node->branch_offset, offset);
        }
        key = get_child_node_key(key, sp, offset);
        previous_offset = offset;
    }
}

INTERNAL DBG_HOT void layout_cache_insert(const struct stack_cache *cache,
                                          const struct port_frame *first_frame,
                                          const struct trace *trace)
{
    uptr readable_size = get_readable_stack_size(cache, first_frame->sp);
    struct layout_buffer buffer;
    size_t size;
    const struct stack_layout *layout;

    DBG_ASSERT(trace->is_cacheable && trace->stack_extent <= readable_size);
    size = build_layout(&buffer, trace, first_frame);
    layout = intern_layout(&buffer.layout, size);
    if (layout)
        update_layout_tree(get_root_node_key(first_frame->pc, readable_size), first_frame->sp,
                           layout);
}

#endif
