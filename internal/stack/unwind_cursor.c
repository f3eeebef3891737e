/* Applies an unwind rule to a frame's registers, and validates each stack address before
   loading. */
#include "unwind.h"

#include "../heap/heap.h"

#if PORT_CFI

/* An sp that is further below the top of the thread's stack is assumed to be on another stack. */
#define MAX_THREAD_STACK_SIZE ((uptr)256 << 20)

#if PORT_LINK_REGISTER
DEFINE_DATA uptr code_address_mask;
#endif

/* Extends the readable part of the thread's stack down to `sp`, if every page between is readable.
   Otherwise `sp` is on a coroutine or signal stack, and the unreadable page becomes a lower
   bound. */
LOCAL void probe_stack_bounds(struct stack_cache *cache, uptr sp)
{
    uptr page;

    if (!cache->top)
        cache->top = port_get_stack_top();
    if (sp < cache->lower_bound || cache->top - sp > MAX_THREAD_STACK_SIZE)
        return;
    sp = ROUND_DOWN(sp, PORT_MIN_PAGE_SIZE);
    for (page = sp + PORT_MIN_PAGE_SIZE; page < cache->top - cache->depth;
         page += PORT_MIN_PAGE_SIZE) {
        if (!port_is_readable(page)) {
            cache->lower_bound = page + PORT_MIN_PAGE_SIZE;
            return;
        }
    }
    if (port_is_readable(sp))
        cache->depth = cache->top - sp;
}

INTERNAL DBG_NOINLINE void unwind_cursor_init(struct unwind_cursor *cursor,
                                              struct stack_cache *cache,
                                              const struct port_frame *frame)
{
    if (cache->top - frame->sp > cache->depth)
        probe_stack_bounds(cache, frame->sp);
    memset(cursor, 0, sizeof *cursor);
    cursor->sp = frame->sp;
    cursor->registers[REGISTER_PC] = frame->pc;
    cursor->registers[REGISTER_FP] = frame->fp;
    cursor->cache = cache;
#if PORT_LINK_REGISTER
    cursor->link = cache->interrupted_link;
    if (!ATOMIC_LOAD_RELAXED(code_address_mask))
        ATOMIC_STORE_RELEASE(code_address_mask, port_get_code_address_mask());
#endif
    cursor->probed_page = frame->sp ? ROUND_DOWN(frame->sp - 1, PORT_MIN_PAGE_SIZE) : 0;
}

/* Returns whether `address` is above `sp` in one live heap block, such as a coroutine's stack. */
LOCAL int is_in_stack_block(uptr sp, uptr address)
{
    struct block block;

    return heap_find((const void *)sp, &block) == LOOKUP_BLOCK &&
           block.metadata->state == BLOCK_LIVE && address >= sp &&
           address < (uptr)BLOCK_END(&block);
}

/* Returns whether `address`, which is outside the thread's stack, is readable. */
LOCAL DBG_NOINLINE int probe_stack_page(struct unwind_cursor *cursor, uptr address)
{
    uptr page = ROUND_DOWN(address, PORT_MIN_PAGE_SIZE);

    if (!page || (page != cursor->probed_page && !is_in_stack_block(cursor->sp, address) &&
                  !port_is_readable(page)))
        return 0;
    cursor->probed_page = page;
    return 1;
}

/* Loads the word at `address` into `*value`. Returns 0 if `address` is unaligned or unreadable. */
DBG_INLINE int load_stack_word(struct unwind_cursor *cursor, uptr address, uptr *value)
{
    if (UNLIKELY(address % sizeof(uptr)) ||
        (UNLIKELY(cursor->cache->top - address - 1 >= cursor->cache->depth) &&
         !probe_stack_page(cursor, address)))
        return 0;
    *value = *(const uptr *)address;
    return 1;
}

DBG_INLINE uptr evaluate_unwind_address(const struct unwind_address *address, uptr sp, uptr fp,
                                        uptr cfa)
{
    uptr base = address->base == BASE_CFA ? cfa : address->base == BASE_FP ? fp : sp;

    return base + (uptr)address->offset;
}

#if PORT_LINK_REGISTER

/* Completes a step by `rule` from `sp`. Only an interrupted frame can return through the link
   register, so a cursor cannot loop. Returns 0 if there is no valid caller. */
DBG_INLINE int apply_link_register(struct unwind_cursor *cursor, const struct unwind_rule *rule,
                                   uptr sp)
{
    if (rule->saved[REGISTER_PC].base == BASE_LINK)
        cursor->registers[REGISTER_PC] = cursor->link;
    cursor->registers[REGISTER_PC] = STRIP_POINTER(cursor->registers[REGISTER_PC]);
    cursor->link = 0;
    return cursor->registers[REGISTER_PC] &&
           (!rule->link_offset ||
            load_stack_word(cursor, sp + (uptr)rule->link_offset, &cursor->link));
}

#else
#define apply_link_register(cursor, rule, sp) 1
#endif

INTERNAL DBG_HOT int unwind_cursor_step(struct unwind_cursor *cursor,
                                        const struct unwind_rule *rule, size_t register_count)
{
    uptr sp = cursor->sp;
    uptr fp = cursor->registers[REGISTER_FP];
    uptr cfa = evaluate_unwind_address(&rule->cfa, sp, fp, 0);
    size_t uses_link = RULE_USES_LINK(rule); /* such a frame may be empty */
    size_t i;

    cursor->sp_saved_at = rule->is_cfa_indirect ? cfa : 0;
    if (rule->kind == RULE_OUTERMOST ||
        (rule->is_cfa_indirect && !load_stack_word(cursor, cfa, &cfa)) ||
        (cfa + uses_link <= sp && rule->kind != RULE_SIGNAL))
        return 0;
    for (i = uses_link; i < register_count; i++) {
        if (rule->saved[i].base == BASE_NONE)
            continue;
        cursor->saved_at[i] = evaluate_unwind_address(&rule->saved[i], sp, fp, cfa);
        if (!load_stack_word(cursor, cursor->saved_at[i], &cursor->registers[i]))
            return 0;
    }
    if (!apply_link_register(cursor, rule, sp))
        return 0;
    /* A signal saves the start of an instruction, whereas a pc points past its start. */
    cursor->registers[REGISTER_PC] += rule->kind == RULE_SIGNAL;
    cursor->sp = cfa;
    return 1;
}

#endif
