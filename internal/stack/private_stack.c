/* Lends a stack to the deep parts of the library, since a coroutine or a signal handler may have
   only a few kilobytes. The stacks are metadata, so their stale contents are not leak roots. */
#include "stack.h"

#include "../../port/unwind.h"
#include "../base/base.h"

#define PRIVATE_STACK_SIZE ((size_t)64 << 10)

/* The header of a stack's memory. */
struct private_stack {
    struct private_stack *next;
};

/* The stacks that are not in use. Protected by LOCK_METADATA. */
static struct private_stack *idle_private_stacks;

INTERNAL DBG_NOINLINE void call_on_private_stack(void (*function)(void *), void *argument)
{
    struct private_stack *stack;

    LOCK(LOCK_METADATA);
    stack = idle_private_stacks;
    if (stack)
        idle_private_stacks = stack->next;
    UNLOCK(LOCK_METADATA);
    if (!stack && !(stack = metadata_allocate(PRIVATE_STACK_SIZE))) {
        function(argument);
        return;
    }
    port_call_on_stack(function, argument, (u8 *)stack, PRIVATE_STACK_SIZE);
    LOCK(LOCK_METADATA);
    stack->next = idle_private_stacks;
    idle_private_stacks = stack;
    UNLOCK(LOCK_METADATA);
}
