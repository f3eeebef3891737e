/*
 * The program's fork handlers may allocate, even those registered before its first malloc.
 */
#define _GNU_SOURCE 1
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void allocate_and_free(void)
{
    void *block = malloc(100000);

    REQUIRE(block);
    free(block);
}

int main(void)
{
    int status;

    pthread_atfork(allocate_and_free, allocate_and_free, allocate_and_free);
    allocate_and_free();
    if (fork() == 0)
        exit(0);
    REQUIRE(wait(&status) > 0 && status == 0);
    return 0;
}
