/*
 * Coroutines keep their locals across switches, wherever their stacks are, and the stack of an
 * unfinished coroutine can be reused as data.
 *
 * @needs shadow glibc
 * @flags $ACCESS_FLAGS
 * @case 1
 * @options fake_stack=off
 * @case 2
 * @expect *: error: 1 byte written just past the end of the 24-byte alloca block * [dbgmalloc:stack-buffer-overflow]
 * @case 3
 * @expect *: error: 1 byte written at offset 0 of the 16-byte local variable 'state' of run_coroutine, *, after its function returned [dbgmalloc:stack-use-after-return]
 */
#include <alloca.h>
#include <sanitizer/common_interface_defs.h>
#include <setjmp.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define NOINLINE __attribute__((noinline))
#define STACK_SIZE (256 << 10)

static ucontext_t main_context;
static ucontext_t coroutine_context;
static char *coroutine_state;
static char *coroutine_stack;
static const void *main_bottom;
static size_t main_size;
static jmp_buf jump_target;

static NOINLINE void fill_bytes(char *start, size_t size, char value)
{
    for (size_t i = 0; i < size; i++)
        ((volatile char *)start)[i] = value;
}

static NOINLINE void abandon_frame(void)
{
    char scratch[16];

    fill_bytes(scratch, sizeof scratch, 'j');
    longjmp(jump_target, 1);
}

/* Provokes collections of abandoned frames, and reuses each slot that they release. */
static NOINLINE void abandon_frames(void)
{
    for (volatile int i = 0; i < 600; i++)
        if (!setjmp(jump_target))
            abandon_frame();
}

static void run_coroutine(void)
{
    volatile size_t size = 24;
    char state[16];

    fill_bytes(coroutine_state = state, sizeof state, 'c');
    fill_bytes(alloca(size), size + (FAULTY == 2), 'a');
    abandon_frames();
    swapcontext(&coroutine_context, &main_context);
    REQUIRE(state[0] == 'c' && state[15] == 'c');
    __sanitizer_finish_switch_fiber(NULL, &main_bottom, &main_size);
    __sanitizer_start_switch_fiber(NULL, main_bottom, main_size);
    setcontext(&main_context);
}

static NOINLINE void switch_to_coroutine(void)
{
    swapcontext(&main_context, &coroutine_context);
}

static NOINLINE void start_coroutine(char *stack)
{
    char state[16];

    fill_bytes(state, sizeof state, 'm');
    getcontext(&coroutine_context);
    coroutine_context.uc_stack.ss_sp = coroutine_stack = stack;
    coroutine_context.uc_stack.ss_size = STACK_SIZE;
    makecontext(&coroutine_context, run_coroutine, 0);
    switch_to_coroutine();
    abandon_frames();
    REQUIRE(state[0] == 'm' && state[15] == 'm');
}

static NOINLINE void finish_coroutine(void)
{
    const void *old_bottom;
    void *fake_stack;
    size_t old_size;

    __sanitizer_start_switch_fiber(&fake_stack, coroutine_stack, STACK_SIZE);
    switch_to_coroutine();
    __sanitizer_finish_switch_fiber(fake_stack, &old_bottom, &old_size);
    REQUIRE(old_bottom == coroutine_stack && old_size == STACK_SIZE);
    REQUIRE((size_t)__builtin_frame_address(0) - (size_t)main_bottom < main_size);
    if (FAULTY == 3)
        fill_bytes(coroutine_state, 1, 0);
}

static void use_stack(char *stack)
{
    start_coroutine(stack);
    finish_coroutine();
    start_coroutine(stack);
}

int main(void)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS;
    char *mapping = mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE, flags, -1, 0);
    char *block = malloc(STACK_SIZE);
    char nested[STACK_SIZE];

    use_stack(block);
    fill_bytes(block, STACK_SIZE, 0);
    free(block);
    use_stack(mapping);
    REQUIRE(mmap(mapping, STACK_SIZE, PROT_READ | PROT_WRITE, flags | MAP_FIXED, -1, 0) == mapping);
    fill_bytes(mapping, STACK_SIZE, 0);
    use_stack(nested);
    fill_bytes(nested, STACK_SIZE, 0);
    return 0;
}
