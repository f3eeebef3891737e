/*
 * Classifying a foreign pointer does not make free() a cancellation point, and the fork handlers do
 * not make fork() one.
 *
 * @needs gnu native
 * @options on_error=continue
 * @expect {wild_free}: error: free of a wild pointer, * [dbgmalloc:invalid-free]
 * @status 1
 */
#define _GNU_SOURCE 1
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "libc_allocator.h"
#include "dbgmalloc.h"
#include "../harness/fault.h"

#define CHILD_STATUS 7

static pid_t child;

static void *free_while_cancelled(void *unused)
{
    pthread_cancel(pthread_self());
    free(libc_malloc(10));
    free(libc_malloc(64 << 20));
    free(FAULTY ? (void *)4096 : NULL); /* @at wild_free */
    child = fork();
    if (child == 0)
        _exit(CHILD_STATUS);
    pthread_testcancel();
    return unused;
}

int main(void)
{
    pthread_t thread;
    void *result;
    int status;

    pthread_create(&thread, NULL, free_while_cancelled, NULL);
    pthread_join(thread, &result);
    REQUIRE(result == PTHREAD_CANCELED && child > 0);
    REQUIRE(waitpid(child, &status, 0) == child && WEXITSTATUS(status) == CHILD_STATUS);
    return 0;
}
