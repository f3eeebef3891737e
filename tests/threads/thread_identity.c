/*
 * A report names the threads that accessed, freed and allocated a block, and where each was created.
 *
 * @needs gnu lp64
 * @case 1
 * @expect {again}: error: * [dbgmalloc:double-free]
 * @expect *  accessed by thread 1, freed by thread 4, allocated by thread 2
 * @expect *  thread 1 is the main thread
 * @expect {create}: note: thread 4 was created by thread 3 in run_thread
 * @expect {nested}: note:   called from free_in_new_thread
 * @expect {create}: note: thread 2 was created by thread 1 in run_thread
 * @expect {first}: note:   called from main
 * @expect {create}: note: thread 3 was created by thread 1 in run_thread
 * @expect {second}: note:   called from main
 * @case 2
 * @options format=json
 * @status abort
 * @expect *"thread":2},*"found_thread":1,"freed_thread":4,"allocated_thread":2,"threads":[{"number":1,"tid":*,"main":true},{"number":4,"tid":*,"created_thread":3,"created":[{"line":*,"function":"run_thread",*
 * @case 3
 * @expect {early}: error: * [dbgmalloc:double-free]
 * @reject *thread 1*
 * @case 4
 * @expect *: error: * [dbgmalloc:use-after-free]
 * @expect *  detected by thread 1, freed by thread 4, allocated by thread 2
 * @case 5
 * @expect {again}: error: * [dbgmalloc:double-free]
 * @expect *  accessed by thread 1, freed by thread 1, allocated by thread 1
 */
#include <pthread.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void *run_thread(void *(*start)(void *), void *argument)
{
    pthread_t thread;
    void *result;

    REQUIRE(pthread_create(&thread, NULL, start, argument) == 0); /* @at create */
    REQUIRE(pthread_join(thread, &result) == 0);
    return result;
}

static void *allocate_block(void *unused)
{
    (void)unused;
    return malloc(8);
}

static void *free_block(void *block)
{
    free(block);
    return NULL;
}

static void *free_in_new_thread(void *block)
{
    return run_thread(free_block, block); /* @at nested */
}

int main(void)
{
    char *own_block = malloc(8);
    char *block;

    free(own_block);
    free(FAULTY == 3 ? own_block : NULL);     /* @at early */
    block = run_thread(allocate_block, NULL); /* @at first */
    run_thread(free_in_new_thread, block);    /* @at second */
    if (FAULTY == 4)
        *block = 1;
    else if (FAULTY)
        free(FAULTY == 5 ? own_block : block); /* @at again */
    return 0;
}
