/* Provides the stack that reports and system calls run on. A task's own stack may have only 4 KB,
   much of which is in use. */
#include "../optional.h"
#include "amiga.h"

/* Enough for the reporter, and below it dos.library or the program's output callback. */
#define ALTERNATE_STACK_SIZE (6 << 10)

static struct {
    struct StackSwapStruct swap;
    int (*function)(const void *); /* NULL while the stack is not in use */
    const void *argument;
    int result;
    ULONG words[ALTERNATE_STACK_SIZE / sizeof(ULONG)];
} alternate_stack;

LOCAL void run_on_alternate_stack(void)
{
    alternate_stack.result = alternate_stack.function(alternate_stack.argument);
}

/* StackSwap requires exec V37. */
INTERNAL int port_call_on_alternate_stack(int (*function)(const void *), const void *argument)
{
    if (alternate_stack.function || PORT_IS_IN_INTERRUPT || SysBase->LibNode.lib_Version < 37)
        return function(argument);
    alternate_stack.function = function;
    alternate_stack.argument = argument;
    alternate_stack.swap.stk_Lower = alternate_stack.words;
    alternate_stack.swap.stk_Pointer = alternate_stack.words + COUNT_OF(alternate_stack.words);
    alternate_stack.swap.stk_Upper = (ULONG)alternate_stack.swap.stk_Pointer;
    AMIGA_CALL_SWAPPED(&alternate_stack.swap, run_on_alternate_stack);
    alternate_stack.function = NULL;
    return alternate_stack.result;
}

/* While the alternate stack is in use, `swap` describes the task's own stack. */
INTERNAL void amiga_leave_alternate_stack(void (*function)(void))
{
    if (AMIGA_CURRENT_TASK->tc_SPLower != (APTR)alternate_stack.words)
        return;
    alternate_stack.function = NULL;
    AMIGA_CALL_SWAPPED(&alternate_stack.swap, function);
}
