/*
 * A wrapper passes its caller's file and line, or its own return address.
 *
 * @portable
 * @expect {free}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @expect {malloc}: note: allocated here
 *
 * @case 2
 * @expect {handle}: error: send reads 1 byte at offset 0 of a freed 12-byte block [dbgmalloc:use-after-free]
 * @expect {realloc}: note: freed here
 * @expect {calloc}: note: allocated here
 * @expect[callers] {main}: note:   called from here
 * @reject {calloc}: note:   called from here
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../../../harness/fault.h"

#define ALLOCATE(size) dbgmalloc_malloc_at(size, __FILE__, __LINE__)
#define RESIZE(block, size) dbgmalloc_realloc_at(block, size, __FILE__, __LINE__)
#define RELEASE(block) dbgmalloc_free_at(block, __FILE__, __LINE__)
#define SEND(handle) dbgmalloc_check_handle_at(handle, "send", __FILE__, __LINE__)

static void *allocate_array(size_t count)
{
    return dbgmalloc_calloc_at(count, 4, DBGMALLOC_CALLER);
}

static char *create_array(void)
{
    return fault_opaque(allocate_array(3)); /* @at calloc */
}

int main(void)
{
    char *text = ALLOCATE(10);           /* @at malloc */
    char *array = create_array();        /* @at main */
    char *new_array = RESIZE(array, 20); /* @at realloc */

    REQUIRE(new_array[11] == 0 && SEND(new_array) == new_array && SEND(NULL) == NULL);
    if (FAULTY == 2)
        SEND(array); /* @at handle */
    text[FAULTY == 1 ? 10 : 9] = 'x';
    RELEASE(text); /* @at free */
    RELEASE(new_array);
    RELEASE(NULL);
    return 0;
}
