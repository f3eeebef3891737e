/* Makes 60 findings, each with a frame that has not been symbolized. Between them, it closes all
   descriptors and forks. Exits with 0 if addr2line has had no effect that it can observe. */
#define _GNU_SOURCE 1
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"

static int output_fd;
static char *block;

#define SEND_1 (void)!write(output_fd, block, 16)
#define SEND_5 (SEND_1, SEND_1, SEND_1, SEND_1, SEND_1)
#define SEND_15 (SEND_5, SEND_5, SEND_5)

int main(int argc, char **argv)
{
    int pipe_fds[2];
    char byte;

    (void)argv;
    output_fd = open("/dev/null", O_WRONLY);
    block = malloc(16);
    if ((argc > 1 && prctl(PR_SET_CHILD_SUBREAPER, 1) != 0) || pipe2(pipe_fds, O_NONBLOCK) != 0)
        return 1;
    SEND_15;
    close(pipe_fds[1]);
    if (read(pipe_fds[0], &byte, 1) != 0)
        return 2; /* another process has the write end */
    for (int fd = output_fd + 1; fd < 100; fd++)
        dup2(output_fd, fd);
    SEND_15;
    for (int fd = output_fd + 1; fd < 100; fd++)
        if (write(fd, "", 1) != 1)
            return 3;
    if (fork() == 0) {
        SEND_15;
        _exit(0);
    }
    SEND_15;
    free(block);
    return wait(NULL) > 0 && waitpid(-1, NULL, WNOHANG | __WALL) < 0 && errno == ECHILD ? 0 : 4;
}
