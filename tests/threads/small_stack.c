/*
 * A thread with a 16 KB stack can use the heap and print a full report.
 *
 * @expect {free}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @expect {allocation}: note: allocated in run_worker*
 */
#define _GNU_SOURCE 1
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void *run_worker(void *unused)
{
    char *name = malloc(10); /* @at allocation */

    dbgmalloc_check();
    dbgmalloc_report_leaks();
    name[FAULTY ? 10 : 9] = 'x';
    free(name); /* @at free */
    return unused;
}

int main(void)
{
    pthread_attr_t attributes;
    pthread_t thread;

    pthread_attr_init(&attributes);
    if (pthread_attr_setstacksize(&attributes, 16 << 10) != 0)
        pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN);
    REQUIRE(pthread_create(&thread, &attributes, run_worker, NULL) == 0);
    return pthread_join(thread, NULL);
}
