/*
 * An error at exit flushes the streams and terminates the program, even while another thread is
 * blocked in stdio. From glibc 2.38, exit() itself waits for that thread, with or without the
 * library.
 *
 * @needs nonblocking_exit
 * @case 0
 * @expect written
 * @case 1
 * @expect {allocation}: error: 1 byte written just past the end of a 9-byte block [dbgmalloc:heap-overflow]
 * @expect written
 */
#define _GNU_SOURCE 1
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static char *name;

static void *block_in_read(void *stream)
{
    fgetc(stream);
    return NULL;
}

int main(void)
{
    static FILE *output;
    int pipe_fds[2];
    pthread_t thread;
    FILE *input;

    REQUIRE(pipe(pipe_fds) == 0);
    input = fdopen(pipe_fds[0], "r");
    pthread_create(&thread, NULL, block_in_read, input);
    while (ftrylockfile(input) == 0) {
        funlockfile(input);
        usleep(1000);
    }
    output = fdopen(dup(STDOUT_FILENO), "w");
    fputs("written\n", output);
    name = malloc(9); /* @at allocation */
    name[FAULTY ? 9 : 8] = 'x';
    return 0;
}
