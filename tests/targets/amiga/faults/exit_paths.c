/*
 * On every exit path, buffered output is flushed, the exit status is correct, and all memory is
 * returned to the system.
 *
 * @portable
 * Runner: deep stack
 * @case 0
 * @expect unfinished line
 * @case 1
 * @expect {handler}: error: double free: * [dbgmalloc:double-free]
 * @case 2
 * @expect unfinished line*error: * [dbgmalloc:use-after-free]
 * @case 3
 * @options exitcode=7
 * @expect unfinished line*warning: 20 bytes in 1 block leaked [dbgmalloc:leak]
 * @status 7
 * @case 4
 * @options exitcode=9
 * @expect {handler}: error: double free: * [dbgmalloc:double-free]
 * @status 9
 */
#include <stdio.h>

#include "amiga_fault.h"

static char *block;

static void handler(void)
{
    if (FAULTY != 3)
        free(block);
    if (FAULTY == 1 || FAULTY == 4)
        free(block); /* @at handler */
    if (FAULTY == 2)
        block[0] = 'x';
}

int main(void)
{
    REQUIRE(atexit(handler) == 0);
    block = malloc(20);
    if (FAULTY != 1 && FAULTY != 4)
        printf("unfinished line");
    return 0;
}
