/*
 * A crash in libc's free or realloc on a dbgmalloc block is reported with that cause. No other
 * crash is attributed to that cause.
 *
 * @needs gnu x86_64 native
 * @reject *pthread_kill.c:*: error: *
 * @case 1
 * @expect *error: libc free() or realloc() aborted on a pointer allocated by dbgmalloc: *dbgmalloc_hand_over()* [dbgmalloc:mismatched-free]
 * @status[!glibc] SEGV
 * @case 2
 * @expect *error: libc free() or realloc() aborted on a pointer allocated by dbgmalloc: * [dbgmalloc:mismatched-free]
 * @status[!glibc] SEGV
 * @case 3
 * @expect *error: libc free() or realloc() aborted on a pointer allocated by dbgmalloc: * [dbgmalloc:mismatched-free]
 * @status[!glibc] SEGV
 * @case 4
 * @status abort
 * @case 5
 * @expect *ssertion*
 * @status abort
 * @case 6
 * @expect[glibc] free(): invalid *
 * @status[glibc] abort
 * @status[!glibc] SEGV
 */
#include <assert.h>
#include <stdlib.h>

#include "libc_allocator.h"
#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    static size_t not_a_block[8] = {0, 1, 0, 1};
    char *block = malloc(FAULTY == 3 ? 1000000 : 24);

    if (FAULTY == 0)
        block = dbgmalloc_hand_over(block);
    if (FAULTY == 2)
        block = libc_realloc(block, 100);
    if (FAULTY == 4)
        abort();
    assert(FAULTY != 5);
    libc_free(FAULTY == 6 ? fault_opaque(not_a_block + 4) : block);
    return 0;
}
