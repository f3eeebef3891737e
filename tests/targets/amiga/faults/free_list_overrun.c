/*
 * An overflow into a puddle's free list is reported, and does not crash exec.
 *
 * @portable
 * @expect {free}: error: * past the end of a 10-byte block [dbgmalloc:heap-overflow]
 */
#include "amiga_fault.h"

int main(void)
{
    char *block = malloc(10);
    int i;

    for (i = 0; i < (FAULTY ? 200 : 10); i++)
        block[i] = 'A';
    free(malloc(10));
    free(block); /* @at free */
    return 0;
}
