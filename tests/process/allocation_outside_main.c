/*
 * Stack capture is safe in the first constructor, in the last destructor, and in threads that
 * allocate while the program exits. In a static program, libgcc has no unwind tables registered
 * at those times.
 *
 * @needs posix gnu
 * @options leaks=off
 */
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define PROCESS_COUNT 20
#define THREAD_COUNT 3

static atomic_int started_count;

static void allocate_and_free(void)
{
    free(fault_opaque(malloc(10)));
}

__attribute__((constructor(101))) static void allocate_before_main(void)
{
    allocate_and_free();
}

__attribute__((destructor(101))) static void allocate_after_main(void)
{
    allocate_and_free();
}

static void *allocate_forever(void *argument)
{
    atomic_fetch_add(&started_count, 1);
    for (;;)
        allocate_and_free();
    return argument;
}

static void exit_while_threads_allocate(void)
{
    pthread_t thread;

    for (int i = 0; i < THREAD_COUNT; i++)
        REQUIRE(pthread_create(&thread, NULL, allocate_forever, NULL) == 0);
    while (atomic_load(&started_count) < THREAD_COUNT)
        sched_yield();
    exit(0);
}

int main(void)
{
    for (int i = 0; i < PROCESS_COUNT; i++) {
        pid_t child = fork();
        int status;

        if (child == 0)
            exit_while_threads_allocate();
        REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    }
    return 0;
}
