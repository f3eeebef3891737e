/*
 * The board's `get_callers` hook supplies the callers: from a shadow stack in case 1, and in case 2
 * from a trace that starts inside the library.
 *
 * @portable
 * @expect {malloc}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {malloc}: note: allocated here
 * @expect {outer}: note:   called from here
 *
 * @case 2
 * @expect {inner}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {outer}: note:   called from here
 * @reject {malloc}: *
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../../../harness/fault.h"
#include "../board.h"

static char heap[4 << 10];
static void *trace[3];
static size_t trace_length;

static size_t get_callers(void **addresses, size_t capacity)
{
    REQUIRE(capacity >= trace_length);
    for (size_t i = 0; i < trace_length; i++)
        addresses[i] = trace[i];
    return trace_length;
}

const struct dbgmalloc_board dbgmalloc_board = {BOARD_REGION(heap), BOARD_HOOKS,
                                                .get_callers = get_callers};

static void *allocate_in_wrapper(void *outer_address)
{
    trace[trace_length++] = (void *)get_callers;
    trace[trace_length++] = __builtin_return_address(0);
    trace[trace_length++] = outer_address;
    return dbgmalloc_malloc_at(10, DBGMALLOC_CALLER);
}

static void *allocate_block(void)
{
    if (FAULTY == 2)
        return allocate_in_wrapper(__builtin_return_address(0)); /* @at inner */
    trace[trace_length++] = __builtin_return_address(0);
    return malloc(10); /* @at malloc */
}

int main(void)
{
    void *block = allocate_block(); /* @at outer */

    if (!FAULTY)
        free(block);
    return 0;
}
