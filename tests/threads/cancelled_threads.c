/*
 * No library call is a cancellation point, even when it reports, so a cancelled thread leaves no
 * lock held. The last thread to exit, which is not the main thread, runs the checks at exit. Under
 * qemu-user, the leak scan misses globals after the main thread has exited.
 *
 * @options on_error=continue
 * @options[!native] leaks=off
 * @expect {free}: error: * [dbgmalloc:invalid-free]
 * @expect {allocation}: error: 1 byte written just past the end of a 9-byte block [dbgmalloc:heap-overflow]
 * @status 1
 */
#define _GNU_SOURCE 1
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static char *name;
static int finished;

static void *work_while_cancelled(void *unused)
{
    pthread_cancel(pthread_self());
    free(malloc(10 << 20));
    free(FAULTY ? name + 1 : NULL); /* @at free */
    dbgmalloc_check();
    dbgmalloc_report_leaks();
    finished = 1;
    pthread_testcancel();
    return unused;
}

static void *exit_after_main_thread(void *main_thread)
{
    pthread_join(*(pthread_t *)main_thread, NULL);
    name[FAULTY ? 9 : 8] = 'x';
    return NULL;
}

int main(void)
{
    static pthread_t main_thread;
    pthread_t thread;

    name = malloc(9); /* @at allocation */
    pthread_create(&thread, NULL, work_while_cancelled, NULL);
    pthread_join(thread, NULL);
    REQUIRE(finished);
    main_thread = pthread_self();
    pthread_create(&thread, NULL, exit_after_main_thread, &main_thread);
    pthread_exit(NULL);
}
