/* memset_explicit sets its range, and the range is checked. */
#include <stdlib.h>
#include <string.h>

/* Older C libraries do not declare this. */
void *memset_explicit(void *, int, size_t);

#include "../report_capture.h"

int main(void)
{
    char *block = make_opaque(calloc(1, 4));

    REQUIRE(memset_explicit(block, 'x', 3) == block && strcmp(block, "xxx") == 0);
    start_capturing_errors();
    memset_explicit(block, 0, 5);
    REQUIRE(report_contains(0, "[dbgmalloc:heap-overflow]"));
    free(block);
    return 0;
}
