/*
 * A child can exit if an output callback forked it while another thread was pausing the heap.
 *
 * @needs posix !tsan
 */
#define _GNU_SOURCE 1
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static pthread_t checking_thread;
static pid_t child = -1;

static void *check_heap(void *unused)
{
    REQUIRE(dbgmalloc_check() == 0);
    return unused;
}

/* The sleep lets the other thread take the lock. The test also passes if that thread is late. */
static void fork_in_output(const char *text, size_t length, void *context)
{
    (void)text;
    (void)length;
    (void)context;
    REQUIRE(pthread_create(&checking_thread, NULL, check_heap, NULL) == 0);
    usleep(300000);
    child = fork();
}

int main(void)
{
    void *block = malloc(1);
    int status;

    dbgmalloc_set_output(fork_in_output, NULL);
    dbgmalloc_describe(block);
    if (child == 0)
        alarm(20);
    free(block);
    if (child == 0)
        return 0;
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    return pthread_join(checking_thread, NULL);
}
