/* The baseline for budget.c: the same start-up code, hooks and heap, without the library. */
#include "dbgmalloc.h"
#include "board.h"

static char heap[8 << 10];

const struct dbgmalloc_board dbgmalloc_board = {BOARD_REGION(heap), BOARD_HOOKS};

int main(void)
{
    const struct dbgmalloc_board *volatile board = &dbgmalloc_board;

    return !board;
}
