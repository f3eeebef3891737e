/*
 * Leaks through one wrapper function are distinguished by their stacks, and a call without a
 * recorded call site is located by its stack. Without addr2line, frames are shown as module and
 * offset.
 *
 * @case 1
 * @expect {wrapper}: warning: 30 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {wrapper}: note: allocated in xmalloc
 * @expect {second}: note:   called from main
 * @expect {wrapper}: warning: 20 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {first}: note:   called from main
 * @expect {pointer}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @reject *called from _*
 * @case 2
 * @before PATH=/nonexistent
 * @needs native
 * @expect {wrapper}: warning: 30 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect *locations+0x*: note:   called from *
 * @expect {wrapper}: warning: 20 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect *locations+0x*: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @case 3
 * @options stack=1
 * @expect {wrapper}: warning: 50 bytes in 2 blocks leaked [dbgmalloc:leak]
 * @expect {pointer}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @reject *called from*
 * @case 4
 * @options stack=0
 * @expect {wrapper}: warning: 50 bytes in 2 blocks leaked [dbgmalloc:leak]
 * @expect {pointer}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @reject *xmalloc*
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void *xmalloc(size_t size)
{
    return malloc(size); /* @at wrapper */
}

int main(void)
{
    void *(*allocate)(size_t) = malloc;
    void *a = xmalloc(20);  /* @at first */
    void *b = xmalloc(30);  /* @at second */
    void *c = allocate(10); /* @at pointer */

    if (!FAULTY) {
        free(a);
        free(b);
        free(c);
    }
    return 0;
}
