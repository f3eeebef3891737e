/*
 * The stack depot with PORT_SHORT_STACKS, in place of depot_lines.c. A stack is a call site and the
 * return addresses of a few callers. File names are not copied, since these systems do not unload
 * code.
 */
#include "stack.h"

#include "../../port/optional.h"
#include "../base/base.h"
#include "../base/options.h"

#if PORT_SHORT_STACKS

/* Caps the `stack` option, since each capture keeps the whole trace on the caller's stack. */
#define MAX_SHORT_STACK_DEPTH PORT_MAX_SHORT_STACK_DEPTH
#define SHORT_DEPOT_BUCKET_COUNT (PORT_COMPACT ? 32U : 256U)

struct short_stack {
#if PORT_TASKS
    const char *task_name; /* from intern_task_name(), or NULL */
#endif
    u32 line;
    u32 depth; /* the number of `frames` in use, at least 1 */
    /* The first is the file name if `line` is not 0. Each other is a return address. */
    uptr frames[MAX_SHORT_STACK_DEPTH];
};

/* An entry is allocated without the unused elements of `stack.frames`. */
struct short_stack_entry {
    struct short_stack_entry *next;
    stack_id id;
    struct short_stack stack;
};

/* A chained hash table. Guarded by LOCK_WORLD. */
static struct {
    struct short_stack_entry *buckets[SHORT_DEPOT_BUCKET_COUNT];
    stack_id count;
} short_depot;

/* Appends the return addresses of the callers of `frame` to `stack`. Code without frame pointers
   leaves any value in that register, so only the rest of the current stack is read, and the
   addresses may be invalid. */
LOCAL void append_callers(struct short_stack *stack, const struct port_frame *frame)
{
    size_t max_depth = MIN_OF(options.stack, MAX_SHORT_STACK_DEPTH);
    uptr stack_end = port_get_stack_end();
    const struct port_frame_record *record = frame->record;

    if (max_depth > 1)
        stack->depth += (u32)port_get_callers(frame, stack->frames + 1, max_depth - 1);
    while (stack_end && stack->depth < max_depth) {
        const struct port_frame_record *caller = PORT_FRAME_RECORD(record->caller);

        if ((uptr)caller <= (uptr)record || (uptr)caller >= stack_end ||
            stack_end - (uptr)caller < sizeof *caller || (uptr)caller % PORT_FRAME_ALIGNMENT)
            return;
        /* A wrapper that passes its own return address as `frame->pc` is still in the chain. */
        if (!PORT_TASKS || caller->pc != frame->pc)
            stack->frames[stack->depth++] = caller->pc;
        record = caller;
    }
}

/* Truncates `stack` before its first caller that is not a return address of the program. */
LOCAL void remove_invalid_callers(struct short_stack *stack)
{
    u32 depth = 1;

    while (depth < stack->depth && port_is_return_address(stack->frames[depth]))
        depth++;
    stack->depth = depth;
}

/* Returns the link to the entry for `stack`, or the null link at the end of its bucket. */
LOCAL struct short_stack_entry **find_short_stack_link(const struct short_stack *stack)
{
    struct short_stack_entry **link;
    uptr hash = stack->line;
    u32 depth;

    for (depth = 0; depth < stack->depth; depth++)
        hash += stack->frames[depth] >> 1;
    for (link = &short_depot.buckets[hash % SHORT_DEPOT_BUCKET_COUNT]; *link;
         link = &(*link)->next) {
        const struct short_stack *other = &(*link)->stack;

        runtime_count_step();
        if (other->line != stack->line || other->depth != stack->depth)
            continue;
#if PORT_TASKS
        if (other->task_name != stack->task_name)
            continue;
#endif
        for (depth = 0; other->frames[depth] == stack->frames[depth];)
            if (++depth == stack->depth)
                return link;
    }
    return link;
}

/* Validates and stores a `stack` that is not in the depot. Returns 0 if out of memory or IDs. */
LOCAL stack_id intern_short_stack(struct short_stack *stack)
{
    struct short_stack_entry **link;
    struct short_stack_entry *entry;
    size_t unused_size;

    remove_invalid_callers(stack);
    link = find_short_stack_link(stack);
    if (*link)
        return (*link)->id;
    unused_size = (MAX_SHORT_STACK_DEPTH - stack->depth) * sizeof(uptr);
    if (short_depot.count == STACK_ID_MASK ||
        !(entry = metadata_allocate_preemptibly(sizeof *entry - unused_size)) ||
        (PORT_PREEMPTIBLE && short_depot.count == STACK_ID_MASK))
        return 0;
    memcpy(&entry->stack, stack, sizeof *stack - unused_size);
    entry->next = *link; /* which another task may have set */
    entry->id = ++short_depot.count;
    *link = entry;
    return entry->id;
}

#if PORT_TASKS
struct task_name {
    const struct task_name *next;
    char text[1];
};

/* Returns a copy of `name` that outlives its task. Returns NULL if `name` is NULL, or if out of
   memory. */
LOCAL const char *intern_task_name(const char *name)
{
    static const struct task_name *names;
    const struct task_name *entry;
    struct task_name *new_entry;
    size_t length;

    if (!name)
        return NULL;
    for (entry = names; entry; entry = entry->next) {
        const char *text = entry->text;

        runtime_count_step();
        for (length = 0; text[length] == name[length]; length++)
            if (!name[length])
                return text;
    }
    for (length = 0; name[length];)
        length++;
    new_entry = metadata_allocate_preemptibly(sizeof *new_entry + length);
    if (!new_entry)
        return NULL;
    new_entry->next = names;
    names = new_entry;
    return memcpy((char *)new_entry + offsetof(struct task_name, text), name, length + 1);
}
#endif

/* Not inlined, so that the trace takes no stack space during the rest of `call`. */
LOCAL DBG_NOINLINE stack_id capture_short_stack(const struct call *call)
{
    const struct short_stack_entry *entry;
    struct short_stack stack;
#if PORT_PREEMPTIBLE
    int is_suspended;
#endif

    stack.line = call->file ? (u32)call->line : 0;
    stack.frames[0] = stack.line ? (uptr)call->file : call->frame.pc;
    stack.depth = 1;
#if PORT_PREEMPTIBLE
    is_suspended = runtime_try_suspend();
    append_callers(&stack, &call->frame);
    if (is_suspended)
        runtime_resume();
#else
    append_callers(&stack, &call->frame);
#endif
#if PORT_TASKS
    stack.task_name = intern_task_name(port_get_task_name());
#endif
    entry = *find_short_stack_link(&stack);
    return entry ? entry->id : intern_short_stack(&stack);
}

DBG_INLINE stack_id stack_depot_capture(struct stack_cache *cache, const struct call *call)
{
    (void)cache;
    return capture_short_stack(call);
}

INTERNAL stack_id stack_depot_get_id_limit(void)
{
    return short_depot.count + 1;
}

/* Returns the stack `id`, or NULL. Takes linear time, since only reports need it. */
LOCAL const struct short_stack *find_short_stack(stack_id id)
{
    const struct short_stack_entry *entry;
    unsigned bucket;

    for (bucket = 0; bucket < SHORT_DEPOT_BUCKET_COUNT; bucket++)
        for (entry = short_depot.buckets[bucket]; entry; entry = entry->next) {
            if (entry->id == id)
                return &entry->stack;
            runtime_count_step();
        }
    return NULL;
}

#if PORT_TASKS
INTERNAL const char *stack_get_task_name(stack_id id)
{
    const struct short_stack *stack = find_short_stack(id);

    return stack ? stack->task_name : NULL;
}
#endif

/* Addresses change between runs, but the order in which stacks get their IDs does not. */
INTERNAL size_t stack_get_fingerprint(stack_id id)
{
    return id;
}

INTERNAL void stack_queue_for_symbolizing(stack_id id)
{
    (void)id;
}

INTERNAL int stack_get_location(stack_id id, unsigned depth, struct location *location)
{
    const struct short_stack *stack = find_short_stack(id);

    if (!stack || depth >= stack->depth)
        return 0;
    memset(location, 0, sizeof *location);
    if (depth == 0 && stack->line) {
        location->file = (const char *)stack->frames[0];
        location->line = (int)stack->line;
    } else {
        location->offset = (stack->frames[depth] & ~(uptr)1) - 1; /* less the Thumb bit */
        location->module = port_find_segment(&location->offset);
    }
    return 1;
}

#endif
