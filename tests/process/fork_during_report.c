/*
 * A child can report and exit if it was forked while another thread was blocked in a report. The
 * child prints no part of that thread's report.
 *
 * @needs posix !tsan
 * @case 1
 * @expect *error: double free: *
 * @reject *dbgmalloc:description*
 * @status 0
 */
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static int entered_pipe[2];
static int release_pipe[2];

static void block_in_output(const char *text, size_t length, void *context)
{
    char byte = 0;

    (void)text;
    (void)length;
    (void)context;
    REQUIRE(write(entered_pipe[1], &byte, 1) == 1);
    REQUIRE(read(release_pipe[0], &byte, 1) == 1);
}

static void *describe_block(void *block)
{
    dbgmalloc_describe(block);
    return NULL;
}

static void run_child(void *block)
{
    alarm(40);
    dbgmalloc_set_output(NULL, NULL);
    free(block);
    if (FAULTY)
        free(block);
    exit(0);
}

int main(void)
{
    void *block = malloc(1);
    pthread_t thread;
    pid_t child;
    char byte;
    int status;

    REQUIRE(pipe(entered_pipe) == 0 && pipe(release_pipe) == 0);
    dbgmalloc_set_output(block_in_output, NULL);
    REQUIRE(pthread_create(&thread, NULL, describe_block, block) == 0);
    REQUIRE(read(entered_pipe[0], &byte, 1) == 1);
    child = fork();
    if (child == 0)
        run_child(block);
    REQUIRE(waitpid(child, &status, 0) == child);
    REQUIRE(FAULTY ? WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT : status == 0);
    REQUIRE(write(release_pipe[1], &byte, 1) == 1);
    pthread_join(thread, NULL);
    free(block);
    return 0;
}
