/*
 * SIGUSR1 validates the heap of a process that is blocked in read(), and the read is restarted.
 *
 * @case 0
 * @expect dbgmalloc: heap ok*
 * @expect read returned
 * @case 1
 * @expect *: error: 1 byte written just past the end of a 9-byte block [dbgmalloc:heap-overflow]
 * @expect {allocation}: note: allocated in main
 * @reject read returned
 */
#define _GNU_SOURCE 1
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void signal_parent(int pipe_fd)
{
    usleep(20000);
    kill(getppid(), SIGUSR1);
    usleep(20000);
    _exit(write(pipe_fd, "", 1) != 1);
}

int main(void)
{
    char *name = malloc(9); /* @at allocation */
    int pipe_fds[2];

    name[FAULTY ? 9 : 8] = 'x';
    REQUIRE(pipe(pipe_fds) == 0);
    if (fork() == 0)
        signal_parent(pipe_fds[1]);
    REQUIRE(read(pipe_fds[0], name, 1) == 1);
    fault_print("read returned\n");
    free(name);
    return 0;
}
