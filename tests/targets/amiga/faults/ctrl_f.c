/*
 * Ctrl-F validates the heap at the next library call, unless signal=off leaves the signal to the
 * program.
 *
 * @portable
 * @case 0
 * @expect dbgmalloc: heap ok; *
 * @case 1
 * @expect *error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @reject continued
 * @case 2
 * @options signal=off
 */
#include "amiga_fault.h"

int main(void)
{
    char *block = malloc(10);

    block[FAULTY == 1 ? 10 : 9] = 'x';
    Signal(FindTask(NULL), SIGBREAKF_CTRL_F);
    free(malloc(1));
    if (FAULTY == 1)
        fault_print("continued\n");
    REQUIRE((SetSignal(0, 0) & SIGBREAKF_CTRL_F) == (FAULTY == 2 ? SIGBREAKF_CTRL_F : 0));
    free(block);
    return 0;
}
