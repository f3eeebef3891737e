/*
 * A pointer that optimised code holds in a register when it calls exit() is a root.
 *
 * @flags -O2
 * @needs gnu
 *
 * On targets other than x86-64, a stale word in the frames of exit() can hide the leak.
 * @case 1
 * @needs x86_64
 * @expect {first}: warning: 11 bytes in 1 block leaked [dbgmalloc:leak]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void (*volatile call_exit)(int) = exit;
static void *volatile sink;

__attribute__((noinline)) static void leak_block(void)
{
    sink = malloc(11); /* @at first */
    sink = NULL;
}

int main(void)
{
    void *a = malloc(1), *b = malloc(2), *c = malloc(3), *d = malloc(4), *e = malloc(5);

    if (FAULTY)
        leak_block();
    REQUIRE(dbgmalloc_leaks_since(dbgmalloc_mark()) == 0);
    if (!FAULTY)
        REQUIRE(dbgmalloc_report_leaks() == 0);
    call_exit(0);
    sink = a, sink = b, sink = c, sink = d, sink = e;
    return 0;
}
