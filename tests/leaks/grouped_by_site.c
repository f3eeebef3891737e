/*
 * dbgmalloc_leaks_since() lists the live blocks allocated after a mark, grouped by site, largest
 * total first.
 *
 * @portable
 * @expect {many}: warning: 60 bytes in 3 blocks leaked [dbgmalloc:leak]
 * @expect {large}: warning: 50 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {empty}: warning: 0 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect dbgmalloc: 110 bytes in 5 blocks leaked
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void *blocks[5];

static void free_all(void)
{
    int i;

    for (i = 0; i < 5; i++) {
        free(blocks[i]);
        blocks[i] = NULL;
    }
}

int main(void)
{
    void *earlier = malloc(7);
    unsigned long mark = dbgmalloc_mark();
    void *ignored = malloc(9);
    int i;

    dbgmalloc_ignore(ignored);
    blocks[3] = calloc(0, 1); /* @at empty */
    blocks[4] = malloc(50);   /* @at large */
    for (i = 0; i < 3; i++)
        blocks[i] = malloc(20); /* @at many */
    if (!FAULTY)
        free_all();
    REQUIRE(dbgmalloc_leaks_since(mark) == (FAULTY ? 5 : 0));
    REQUIRE(dbgmalloc_leaks_since(dbgmalloc_mark()) == 0);
    free_all();
    free(earlier);
    return 0;
}
