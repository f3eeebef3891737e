/*
 * A forked child reports its own leaks, but not inherited blocks or the blocks that they point to.
 *
 * @expect {child}: warning: 5 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect dbgmalloc: 5 bytes in 1 block leaked*
 */
#define _POSIX_C_SOURCE 200809L
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    void **inherited = malloc(100);
    int status;

    if (fork() == 0) {
        *inherited = malloc(7);
        return FAULTY && !malloc(5); /* @at child */
    }
    REQUIRE(wait(&status) > 0 && status == 0);
    free(inherited);
    return 0;
}
