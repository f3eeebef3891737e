/*
 * Frames that end without an epilogue cause no false report, and do not stop later detection.
 * Functions with UNINSTRUMENTED stand for prebuilt code.
 *
 * @needs shadow
 * @flags $ACCESS_FLAGS
 * @case 1
 * @options fake_stack=off
 * @case 2
 * @expect *: error: 1 byte written at offset 0 of the 40-byte local variable 'small' of *, after its function returned [dbgmalloc:stack-use-after-return]
 * @case 3
 * @needs glibc dynamic
 * @expect *: error: 1 byte written at offset 0 of the 40-byte local variable 'small' of descend, *, after its function returned [dbgmalloc:stack-use-after-return]
 * @case 4
 * @expect *: error: 1 byte written just past the end of the 70000-byte local variable 'large' of fill_large_frame, * [dbgmalloc:stack-buffer-overflow]
 */
#define _GNU_SOURCE
#include <alloca.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define NOINLINE __attribute__((noinline))
#define UNINSTRUMENTED __attribute__((noinline, no_sanitize("address", "kernel-address")))

typedef void exit_function(void);

static sigjmp_buf jump_target;
static char *latest_local;

static NOINLINE void fill_bytes(void *start, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((volatile char *)start)[i] = 1;
    memset(start, 2, size);
}

/* Poisons the real stack and the fake stack, and calls `leave` at the bottom. */
static NOINLINE void descend(int depth, exit_function *leave)
{
    char small[40];

    fill_bytes(alloca((size_t)depth + 9), (size_t)depth + 9);
    latest_local = fault_opaque(small);
    if (depth)
        descend(depth - 1, leave);
    else
        leave();
    fill_bytes(small, sizeof small);
}

static NOINLINE void fill_large_frame(exit_function *leave, size_t excess)
{
    char large[70000];

    fill_bytes(large, sizeof large + excess);
    {
        char scoped[3000];

        fill_bytes(scoped, sizeof scoped);
    }
    if (leave)
        descend(10, leave);
}

static UNINSTRUMENTED void fill_plain_frame(void)
{
    char plain[90000];

    fill_bytes(plain, sizeof plain);
}

/* Calls fill_large_frame() at a stack depth that depends on `padding_size`. */
static UNINSTRUMENTED void shift_large_frame(size_t padding_size, exit_function *leave)
{
    fault_opaque(alloca(padding_size));
    fill_large_frame(leave, 0);
    fault_opaque(NULL);
}

static void *reuse_stack(void *unused)
{
    shift_large_frame(48, NULL);
    fill_plain_frame();
    return unused;
}

static void jump(void)
{
    siglongjmp(jump_target, 1);
}

static UNINSTRUMENTED void jump_unannounced(void)
{
    siglongjmp(jump_target, 1);
}

static void raise_signal(void)
{
    raise(SIGALRM);
}

static void handle_signal(int signal_number)
{
    (void)signal_number;
    fill_plain_frame();
    fill_large_frame(jump, 0);
}

static void exit_thread(void)
{
    pthread_exit(NULL);
}

static void cancel_thread(void)
{
    pthread_cancel(pthread_self());
    pthread_testcancel();
}

static void exit_child(void)
{
    _exit(0);
}

static void return_normally(void)
{
}

static void *run_until_exit(void *leave)
{
    fill_large_frame(*(exit_function **)leave, 0);
    return NULL;
}

static void test_jump(exit_function *leave)
{
    for (volatile size_t padding_size = 16; padding_size < 128; padding_size += 32) {
        if (!sigsetjmp(jump_target, 1))
            shift_large_frame(padding_size, leave);
        reuse_stack(NULL);
    }
}

static void test_thread_exit(exit_function *leave)
{
    pthread_attr_t attributes;
    pthread_t thread;

    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 1 << 20);
    REQUIRE(pthread_create(&thread, &attributes, run_until_exit, &leave) == 0);
    pthread_join(thread, NULL);
    REQUIRE(pthread_create(&thread, &attributes, reuse_stack, NULL) == 0);
    pthread_join(thread, NULL);
}

static NOINLINE void test_vfork(void)
{
    pid_t child = vfork();

    if (child == 0)
        fill_large_frame(exit_child, 0);
    REQUIRE(waitpid(child, NULL, 0) == child);
    reuse_stack(NULL);
}

static void test_signal_stack(void)
{
    stack_t stack = {.ss_sp = malloc(1 << 19), .ss_size = 1 << 19};
    struct sigaction action = {.sa_handler = handle_signal, .sa_flags = SA_ONSTACK};

    REQUIRE(sigaltstack(&stack, NULL) == 0 && sigaction(SIGALRM, &action, NULL) == 0);
    test_jump(raise_signal);
    stack.ss_flags = SS_DISABLE;
    REQUIRE(sigaltstack(&stack, NULL) == 0);
    fill_bytes(stack.ss_sp, stack.ss_size);
    free(stack.ss_sp);
}

static NOINLINE void jump_once(int depth, exit_function *leave)
{
    if (!sigsetjmp(jump_target, 0))
        descend(depth, leave);
}

static NOINLINE void use_small_frame(void)
{
    char small[40];

    latest_local = fault_opaque(small);
}

static NOINLINE void use_tiny_frame(void)
{
    char tiny[1];

    fill_bytes(tiny, sizeof tiny);
}

int main(void)
{
    if (FAULTY == 3) {
        jump_once(5, jump);
        use_tiny_frame();
        fill_bytes(latest_local, 1);
    }
    test_jump(jump);
    test_jump(jump_unannounced);
    test_signal_stack();
    test_thread_exit(exit_thread);
    test_thread_exit(cancel_thread);
    test_thread_exit(return_normally);
    test_vfork();

    /* These jumps abandon several times as many frames as a fake stack holds. */
    for (int i = 0; i < 3000; i++)
        jump_once(10, jump_unannounced);
    use_small_frame();
    if (FAULTY == 2)
        fill_bytes(latest_local, 1);
    fill_large_frame(NULL, FAULTY == 4);
    return 0;
}
