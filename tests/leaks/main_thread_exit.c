/*
 * The leak scan works in the last thread, on a 16 KB stack, after the main thread has exited.
 *
 * @needs native
 * @expect {leak}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect dbgmalloc: 10 bytes in 1 block leaked; 20 bytes in 1 block still reachable
 */
#include <pthread.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static pthread_t main_thread;
static void *roots[2];

static void *exit_after_main_thread(void *unused)
{
    REQUIRE(!pthread_join(main_thread, NULL));
    roots[0] = malloc(20);
    roots[1] = malloc(10); /* @at leak */
    if (FAULTY)
        roots[1] = unused;
    exit(0);
}

int main(void)
{
    pthread_attr_t attributes;
    pthread_t last_thread;

    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 16384);
    main_thread = pthread_self();
    REQUIRE(!pthread_create(&last_thread, &attributes, exit_after_main_thread, NULL));
    pthread_exit(NULL);
}
