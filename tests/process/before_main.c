/*
 * Faults are detected before main, in the earliest constructor that a program can define.
 *
 * @needs gnu
 * @expect {free}: error: 1 byte written just past the end of a 3-byte block [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

__attribute__((constructor(101))) static void before_main(void)
{
    char *name = malloc(3);

    name[FAULTY ? 3 : 2] = 'x';
    free(name); /* @at free */
}

int main(void)
{
    return 0;
}
