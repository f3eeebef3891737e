/*
 * The program that is measured against the size budgets. It uses the allocation checks and their
 * reports.
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "board.h"

static char heap[8 << 10];

const struct dbgmalloc_board dbgmalloc_board = {BOARD_REGION(heap), BOARD_HOOKS};

/*
 * @expect {leak}: warning: 40 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {free}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 */
int main(void)
{
    char *volatile leaked = calloc(4, 10); /* @at leak */
    char *volatile text;

    (void)leaked;
    dbgmalloc_report_leaks();
    text = realloc(malloc(5), 10);
    dbgmalloc_check();
    dbgmalloc_check_some(4);
    text[10] = 'x';
    free(text); /* @at free */
    return 0;
}
