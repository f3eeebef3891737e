/*
 * Allocations, checked calls and reports fit on a coroutine's stack of 4 KB, and the checks at exit
 * on a signal stack of 8 KB.
 *
 * @needs glibc gnu x86_64 native !tsan
 * @case 1
 * @expect {free}: error: *[dbgmalloc:double-free]
 * @expect {allocation}: note: *allocated in use_heap
 * @case 2
 * @expect {copy}: error: *[dbgmalloc:heap-overflow]
 * @case 3
 * @expect {foreign}: error: *[dbgmalloc:invalid-free]
 * @case 4
 * @expect {leak}: warning: 7 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {leak}: note: allocated in leak_block
 */
#define _GNU_SOURCE
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define PAGE_SIZE 4096

static int fault_number;

/* Returns a stack of `size` bytes above a guard that no frame can skip. */
static stack_t map_guarded_stack(size_t size)
{
    size_t guard_size = 16 * PAGE_SIZE;
    char *start = mmap(NULL, guard_size + size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    REQUIRE(!mprotect(start + guard_size, size, PROT_READ | PROT_WRITE));
    return (stack_t){.ss_sp = start + guard_size, .ss_size = size};
}

static void use_heap(void)
{
    char *block = malloc(8); /* @at allocation */
    char local;
    char *volatile local_address = &local;

    for (size_t size = 1; size < 100000000; size *= 3)
        free(realloc(calloc(1, size), size + 1));
    for (int i = 0; i < 20000; i++)
        free(malloc(2000));
    strcpy(block, fault_number == 2 ? "too long" : "fits"); /* @at copy */
    if (fault_number == 1)
        free(block);
    free(block); /* @at free */
    if (fault_number == 3)
        free(local_address); /* @at foreign */
}

static void leak_block(void)
{
    REQUIRE(malloc(7)); /* @at leak */
}

static void exit_on_signal(int signal_number)
{
    exit(signal_number != SIGTERM);
}

static void run_coroutine(void (*function)(void))
{
    static ucontext_t main_context, coroutine_context;

    getcontext(&coroutine_context);
    coroutine_context.uc_stack = map_guarded_stack(PAGE_SIZE);
    coroutine_context.uc_link = &main_context;
    makecontext(&coroutine_context, function, 0);
    swapcontext(&main_context, &coroutine_context);
    munmap(coroutine_context.uc_stack.ss_sp, PAGE_SIZE);
}

int main(void)
{
    struct sigaction action = {.sa_handler = exit_on_signal, .sa_flags = SA_ONSTACK};
    stack_t signal_stack = map_guarded_stack(2 * PAGE_SIZE);
    static void *volatile reachable_block;

    fault_number = FAULTY;
    run_coroutine(use_heap);
    reachable_block = malloc(1);
    if (fault_number == 4)
        run_coroutine(leak_block);
    REQUIRE(reachable_block && !sigaltstack(&signal_stack, NULL) &&
            !sigaction(SIGTERM, &action, NULL));
    return raise(SIGTERM) + 1;
}
