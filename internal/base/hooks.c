/* The list of event subscribers. */
#include "hooks.h"

DEFINE_DATA struct hook_table hooks;

INTERNAL void hooks_register(struct hook *hook, unsigned event_mask)
{
    struct hook **link = &hooks.subscribers;

    while (*link && *link != hook)
        link = &(*link)->next;
#if !PORT_PAGED
    hooks.dispatch = hooks_dispatch;
#endif
    hook->event_mask |= event_mask;
    ATOMIC_STORE_RELEASE(*link, hook);
    ATOMIC_STORE_RELEASE(hooks.event_mask, hooks.event_mask | event_mask);
}

DBG_INLINE int hooks_are_enabled(enum event_kind kind)
{
    return (int)UNLIKELY(hooks.event_mask & 1U << kind);
}

DBG_INLINE int(hooks_dispatch)(enum event_kind kind, const struct block *block,
                               const struct block *source, size_t size, stack_id stack)
{
    const struct hook *hook;
    struct block block_copy;
    struct event event;
    int result = 0;

    if (!hooks_are_enabled(kind))
        return 0;
    event.kind = kind;
    event.block = block ? WITHOUT_ESCAPE(block, &block_copy) : NULL;
    event.source = source;
    event.size = size;
    event.stack = stack;
    for (hook = hooks.subscribers; hook; hook = hook->next) {
        if (hook->event_mask & 1U << kind)
            result |= hook->on_event(&event);
    }
    return result;
}
