/*
 * The quarantine grows into the free part of the region, and leaves the reserve to large blocks.
 *
 * @portable
 * @case 1
 * @expect *: error: 1 byte written at offset 12 of a freed 16-byte block [dbgmalloc:use-after-free]
 * @case 2
 * @expect *: error: 1 byte written at offset 12 of a freed 4000-byte block [dbgmalloc:use-after-free]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../../../harness/fault.h"
#include "../board.h"

static char heap[96 << 10];

const struct dbgmalloc_board dbgmalloc_board = {BOARD_REGION(heap), BOARD_HOOKS};

int main(void)
{
    char *stale = malloc(FAULTY == 2 ? 4000 : 16);
    void *long_lived[40];

    free(stale);
    for (int round = 0; round < 150; round++)
        free(malloc(round % 50 ? 200 : 3000));
    if (FAULTY)
        stale[12] = 1;
    dbgmalloc_check();
    for (int round = 0; round < 4000; round++) {
        free(malloc(round % 250));
        if (round % 100 == 0)
            long_lived[round / 100] = malloc(20);
    }
    stale = malloc(sizeof heap / 6);
    REQUIRE(stale);
    free(stale);
    for (int index = 0; index < 40; index++)
        free(long_lived[index]);
    return 0;
}
