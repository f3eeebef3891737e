/*
 * libstdc++ creates a std::thread, so a report gives its name and its start function instead of its
 * creation stack.
 *
 * @needs cxx
 * @flags -std=c++20
 * @case 1
 * @expect {again}: error: * [dbgmalloc:double-free]
 * @expect *  accessed by thread 2, freed by thread 1, allocated by thread 1
 * @expect {start}: note: thread 2 "worker" was created by code without dbgmalloc.h, and started in run_worker*
 * @expect *  thread 1 is the main thread
 * @case 2
 * @options format=json
 * @status abort
 * @expect *"threads":[{"number":2,"tid":*,"name":"worker","started":{"line":*,"function":"run_worker*"}},{"number":1,"tid":*,"main":true}]*
 */
#include <cstdlib>
#include <pthread.h>
#include <thread>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void release_block(void *block)
{
    free(block); /* @at again */
}

static void run_worker(void *block)
{
    pthread_setname_np(pthread_self(), "worker");
    release_block(block); /* @at start */
}

int main()
{
    void *block = malloc(8);

    free(FAULTY ? block : nullptr);
    std::thread(run_worker, block).join();
    return 0;
}
