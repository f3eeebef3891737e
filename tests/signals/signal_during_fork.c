/*
 * fork() has paused the heap and waits for a libc lock. SIGUSR1 is delivered to the thread that
 * holds that lock, and still validates the heap. That thread has used the heap in case 0, but not
 * in case 1.
 *
 * @needs native !tsan
 * @timeout 20
 * @case 0
 * @expect dbgmalloc: heap ok*
 * @case 1
 * @expect dbgmalloc: heap ok*
 */
#define _GNU_SOURCE 1
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static sem_t locked;

/* fflush(NULL) calls this function while it holds the lock on the list of streams. */
static ssize_t write_slowly(void *cookie, const char *text, size_t length)
{
    (void)cookie;
    (void)text;
    if (length) {
        sem_post(&locked);
        usleep(100000);
        REQUIRE(raise(SIGUSR1) == 0);
    }
    return (ssize_t)length;
}

static void *flush_streams(void *unused)
{
    if (!FAULTY)
        free(fault_opaque(malloc(1)));
    REQUIRE(fflush(NULL) == 0);
    return unused;
}

int main(void)
{
    FILE *stream = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_slowly});
    pthread_t thread;
    pid_t child;

    sem_init(&locked, 0, 0);
    REQUIRE(stream && fputc('x', stream) == 'x');
    pthread_create(&thread, NULL, flush_streams, NULL);
    sem_wait(&locked);
    child = fork();
    if (child == 0)
        _exit(0);
    REQUIRE(waitpid(child, NULL, 0) == child);
    pthread_join(thread, NULL);
    return fclose(stream);
}
