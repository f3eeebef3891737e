/*
 * Running addr2line does not affect the program's children, SIGCHLD handler, fork handlers,
 * descriptors or errno, even when standard input and output are closed.
 *
 * @needs native
 * @expect {allocation}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {allocation}: note: allocated in main
 */
#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static volatile sig_atomic_t handler_was_called;

static void on_fork(void)
{
    handler_was_called = 1;
}

static void on_child(int signal_number)
{
    handler_was_called = signal_number;
}

static int count_descriptors(void)
{
    int count = 0;

    for (int file = 0; file < 64; file++)
        count += dup2(file, file) == file;
    return count;
}

int main(void)
{
    unsigned long mark = dbgmalloc_mark();
    void *block = FAULTY ? malloc(10) : NULL; /* @at allocation */
    int descriptor_count;

    signal(SIGCHLD, on_child);
    pthread_atfork(on_fork, on_fork, on_fork);
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    descriptor_count = count_descriptors();
    errno = EDOM;
    REQUIRE(dbgmalloc_leaks_since(mark) == (size_t)FAULTY && dbgmalloc_report_leaks() == 0);
    REQUIRE(errno == EDOM && !handler_was_called && count_descriptors() == descriptor_count);
    REQUIRE(waitpid(-1, NULL, WNOHANG | __WALL) < 0 && errno == ECHILD);
    free(block);
    return 0;
}
