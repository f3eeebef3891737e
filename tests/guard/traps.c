/*
 * With guard pages, an overflow or a use after free traps at the faulting instruction, also inside
 * libc. The redzone still covers the alignment padding between the block and the guard page.
 *
 * @needs posix native
 * @options guard=after
 * @case 1
 * @status SEGV
 * @expect {read}: error: *just past the end of a 32-byte block [dbgmalloc:heap-overflow]
 * @expect {allocation}: note: allocated*
 * @case 2
 * @status SEGV
 * @expect[x86_64] {write}: error: write 8 bytes past the end of a 32-byte block [dbgmalloc:heap-overflow]
 * @expect[!x86_64] {write}: error: *8 bytes past the end of a 32-byte block [dbgmalloc:heap-overflow]
 * @case 3
 * @options guard=before
 * @status SEGV
 * @expect {read}: error: *just before a 32-byte block [dbgmalloc:heap-underflow]
 * @case 4
 * @status SEGV
 * @expect {read}: error: *at offset 3 of a freed 32-byte block [dbgmalloc:use-after-free]
 * @expect {free}: note: freed*
 * @expect {allocation}: note: allocated*
 * @case 5
 * @status SEGV
 * @expect *: error: *just past the end of a 32-byte block [dbgmalloc:heap-overflow]
 * @expect {allocation}: note: allocated*
 * @case 6
 * @expect {padding_free}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @case 7
 * @options guard=before
 * @expect {padding_free}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static char load_byte(const volatile char *byte)
{
    return *byte; /* @at read */
}

static void store_byte(volatile char *byte)
{
    *byte = 'x'; /* @at write */
}

int main(void)
{
    char *digits = malloc(32); /* @at allocation */
    char *stale = fault_opaque(digits);
    char *name = malloc(10);

    memset(digits, '0', 32);
    if (FAULTY != 5)
        digits[31] = '\0';
    REQUIRE(strtold(digits, NULL) == 0); /* not a checked call, so only the guard page sees it */
    load_byte(digits + (FAULTY == 1 ? 32 : FAULTY == 3 ? -1 : 31));
    store_byte(digits + (FAULTY == 2 ? 40 : 0));
    free(digits); /* @at free */
    if (FAULTY == 4)
        load_byte(stale + 3);
    store_byte(name + (FAULTY >= 6 ? 10 : 9));
    free(name); /* @at padding_free */
    return 0;
}
