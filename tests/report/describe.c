/*
 * dbgmalloc_describe() describes any address, and does not change the exit status.
 *
 * @portable
 * @options[hosted] exitcode=9
 * @expect {allocation}: note: 0x* is at offset 3 of an 11-byte block from malloc [dbgmalloc:description]
 * @expect {allocation}: note: 0x* is just past the end of an 11-byte block from malloc*
 * @expect {allocation}: note: 0x* is 2 bytes before an 11-byte block from malloc*
 * @expect {free}: note: 0x* is at offset 0 of a freed 11-byte block from malloc*
 * @expect {free}: note: freed *
 * @expect {allocation}: note: allocated *
 * @expect dbgmalloc: note: 0x0 is not in the checked heap [dbgmalloc:description]
 * @expect[hosted] dbgmalloc: note: 0x* is on a stack*
 * @expect[bare] dbgmalloc: note: 0x* is *[dbgmalloc:description]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    char *block;

    if (!FAULTY)
        return 0;
    block = malloc(11); /* @at allocation */
    dbgmalloc_describe(block + 3);
    dbgmalloc_describe(block + 11);
    dbgmalloc_describe(block - 2);
    free(block); /* @at free */
    dbgmalloc_describe(block);
    dbgmalloc_describe(NULL);
    dbgmalloc_describe(&block);
    return 0;
}
