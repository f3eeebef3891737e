/*
 * The checks at exit run after the program's atexit handlers and destructors, even those registered
 * before the first allocation. An error at exit does not discard buffered output.
 *
 * @case 0
 * @options leaks=all
 * @expect buffered, handler, destructor
 * @reject dbgmalloc*
 * @case 1
 * @expect buffered, handler, destructor
 * @expect {allocation}: error: 1 byte written just past the end of a 5-byte block [dbgmalloc:heap-overflow]
 */
#include <stdio.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static char *for_handler;
static char *for_destructor;

static void on_exit_handler(void)
{
    free(for_handler);
    printf(", handler");
}

/* With tcc, glibc's headers define __attribute__ as an empty macro, but not __attribute. */
__attribute((constructor)) static void before_main(void)
{
    atexit(on_exit_handler);
    for_destructor = malloc(5); /* @at allocation */
}

__attribute((destructor)) static void after_main(void)
{
    printf(", destructor\n");
    if (FAULTY)
        for_destructor[5] = 'x';
    else
        free(for_destructor);
}

int main(void)
{
    for_handler = malloc(6);
    printf("buffered");
    return 0;
}
