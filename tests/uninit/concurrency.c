/*
 * Threads, signal handlers, longjmp and child processes neither lose poison nor receive any.
 *
 * @needs uninit
 * @before[!native] ulimit -v 20000000
 * @case 1
 * @expect *{use}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @expect *{malloc}: note: allocated in main
 * @case 2
 * @expect *{use}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @expect *: note: in use_value
 * @expect *: note:   called from handle_signal
 * @case 3
 * @expect *{use}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @case 4
 * @expect *{use}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 */
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "support/require.h"

#define THREAD_COUNT 4

static volatile int sink;
static int *unset_value;
static jmp_buf jump_target;

static int use_value(int is_used, int value)
{
    if (is_used && value == 3) /* @at use */
        sink++;
    return value;
}

static void *run_thread(void *argument)
{
    for (int i = 0; i < 2000; i++) {
        int *block = malloc(2 * sizeof *block);

        block[0] = use_value(0, block[1] + *unset_value);
        block[1] = use_value(1, i);
        REQUIRE(block[1] == i);
        free(block);
    }
    use_value(argument != NULL, *unset_value);
    return NULL;
}

static void handle_signal(int signal_number)
{
    REQUIRE(signal_number == SIGUSR2);
    use_value(FAULTY == 2, *unset_value);
}

static void jump_back(int unused)
{
    longjmp(jump_target, 1 + (unused & 0));
}

int main(void)
{
    pthread_t threads[THREAD_COUNT];
    int status;

    unset_value = malloc(sizeof *unset_value); /* @at malloc */
    for (int i = 0; i < THREAD_COUNT; i++)
        REQUIRE(!pthread_create(&threads[i], NULL, run_thread, FAULTY == 1 && !i ? threads : NULL));
    for (int i = 0; i < THREAD_COUNT; i++)
        REQUIRE(!pthread_join(threads[i], NULL));

    signal(SIGUSR2, handle_signal);
    REQUIRE(raise(SIGUSR2) == 0);

    if (!setjmp(jump_target))
        jump_back(*unset_value);
    use_value(FAULTY == 3, *unset_value);

    if (fork() == 0) {
        use_value(FAULTY == 4, *unset_value);
        _exit(0);
    }
    REQUIRE(wait(&status) > 0 && status == 0);
    free(unset_value);
    return 0;
}
