/* A malloc macro that is defined before dbgmalloc.h stays in effect. */
#include <stdlib.h>

static void *counted_malloc(size_t size);

#undef malloc
#define malloc(size) counted_malloc(size)

#include "../report_capture.h"

static int call_count;

static void *counted_malloc(size_t size)
{
    call_count++;
    return (malloc)(size);
}

int main(void)
{
    void *block = malloc(3);

    REQUIRE_CHECKED_BLOCK(block);
    REQUIRE(call_count == 1);
    free(block);
    return 0;
}
