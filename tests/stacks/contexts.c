/*
 * Without frame pointers, stacks are correct in threads, signal handlers, coroutines and callbacks.
 * They end at the program's outermost function, and contain no frame of the library.
 *
 * @flags -O2 -fomit-frame-pointer -fno-optimize-sibling-calls
 * @needs gnu
 * @needs[!lp64] native
 * @case 1
 * @expect {allocation}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {allocation}: note: allocated in allocate
 * @expect {inlined}: note:   called from leak_block
 * @expect {thread}: note:   called from in_thread
 * @reject *called from *clone*
 * @reject *called from start*
 * @case 2
 * @needs native
 * @expect {allocation}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {handler}: note:   called from on_signal
 * @expect {write_to_null}: note:   called from write_to_null
 * @expect {signal}: note:   called from main
 * @reject *called from _*
 * @case 3
 * @needs native
 * @expect {allocation}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {handler}: note:   called from on_signal
 * @expect {write_to_null}: note:   called from write_to_null
 * @expect {signal}: note:   called from main
 * @case 4
 * @needs glibc
 * @expect {allocation}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {coroutine}: note:   called from in_coroutine
 * @reject *called from main
 * @reject *called from _*
 * @case 5
 * @expect {allocation}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {allocate_chunk}: note:   called from allocate_chunk
 * @expect {pool}: note:   called from main
 * @reject *called from *pool*
 * @case 6
 * @needs glibc
 * @expect {allocation}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {coroutine}: note:   called from in_coroutine
 */
#define _GNU_SOURCE
#include <limits.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define STACK_SIZE 65536

static void *volatile block;
static int *volatile null_pointer;
static sigjmp_buf after_signal;

static inline __attribute__((always_inline)) void allocate(void)
{
    block = malloc(10); /* @at allocation */
}

/* Reports the leak from the calling context, so the report must also fit on that context's
   stack. */
__attribute__((noinline)) static void leak_block(void)
{
    unsigned long mark = dbgmalloc_mark();

    allocate(); /* @at inlined */
    if (!FAULTY)
        free(block);
    if (FAULTY != 5)
        REQUIRE(dbgmalloc_leaks_since(mark) == (FAULTY != 0));
    if (FAULTY != 0 && FAULTY != 5)
        free(block);
    block = NULL;
}

static void *in_thread(void *unused)
{
    leak_block(); /* @at thread */
    return unused;
}

static void on_signal(int signal_number)
{
    leak_block(); /* @at handler */
    siglongjmp(after_signal, signal_number);
}

__attribute__((noinline)) static void write_to_null(void)
{
    *null_pointer = 1; /* @at write_to_null */
}

static void *map_guarded_stack(void)
{
    char *start = mmap(NULL, 3 * STACK_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    REQUIRE(!mprotect(start + STACK_SIZE, STACK_SIZE, PROT_READ | PROT_WRITE));
    return start + STACK_SIZE;
}

static void install_handler(int flags)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = flags};
    stack_t stack = {.ss_sp = map_guarded_stack(), .ss_size = STACK_SIZE};

    REQUIRE(!sigaltstack(&stack, NULL) && !sigaction(SIGSEGV, &action, NULL));
}

static void run_small_thread(void)
{
    pthread_attr_t attributes;
    pthread_t thread;

    pthread_attr_init(&attributes);
    REQUIRE(!pthread_attr_setstacksize(&attributes,
                                       PTHREAD_STACK_MIN > 16384 ? PTHREAD_STACK_MIN : 16384));
    REQUIRE(!pthread_create(&thread, &attributes, in_thread, NULL) && !pthread_join(thread, NULL));
}

static void in_coroutine(void)
{
    leak_block(); /* @at coroutine */
}

static void run_coroutine(void *stack)
{
#ifdef __GLIBC__
    static ucontext_t main_context, coroutine_context;

    getcontext(&coroutine_context);
    coroutine_context.uc_stack.ss_sp = stack;
    coroutine_context.uc_stack.ss_size = STACK_SIZE;
    coroutine_context.uc_link = &main_context;
    makecontext(&coroutine_context, in_coroutine, 0);
    swapcontext(&main_context, &coroutine_context);
#endif
}

static void *allocate_chunk(void *pool, size_t size)
{
    leak_block(); /* @at allocate_chunk */
    return size ? NULL : pool;
}

int main(void)
{
    static const struct dbgmalloc_pool_type type = {allocate_chunk, NULL, 0, 0, 0};
    static int pool;
    void *heap_stack = malloc(STACK_SIZE);

    if (FAULTY <= 1)
        run_small_thread();
    install_handler(FAULTY == 2 ? 0 : SA_ONSTACK);
    if ((FAULTY == 0 || FAULTY == 2 || FAULTY == 3) && !sigsetjmp(after_signal, 1))
        write_to_null(); /* @at signal */
    if (FAULTY == 0 || FAULTY == 4)
        run_coroutine(map_guarded_stack());
    if (FAULTY == 0 || FAULTY == 6)
        run_coroutine(heap_stack);
    if (FAULTY == 0 || FAULTY == 5)
        dbgmalloc_pool_alloc(&type, &pool, 8); /* @at pool */
    free(heap_stack);
    return 0;
}
