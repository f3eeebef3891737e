/*
 * An overflow that continues until the program crashes is attributed to its block, small or large.
 *
 * @needs native
 * @case 1
 * @expect *: error: * the end of a 100-byte block [dbgmalloc:heap-overflow]
 * @expect {allocation}: note: allocated in main
 * @status SEGV
 * @case 2
 * @expect *: error: * the end of a 300000-byte block [dbgmalloc:heap-overflow]
 * @expect {allocation}: note: allocated in main
 * @status SEGV
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    size_t size = FAULTY == 2 ? 300000 : 100;
    char *before = malloc(size + 1);
    char *block = malloc(size); /* @at allocation */
    char *after = malloc(size + 1);

    for (size_t i = 0; i < size || FAULTY; i++)
        block[i] = 'A';
    free(before);
    free(block);
    free(after);
    return 0;
}
