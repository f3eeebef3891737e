/* Variables and attributes may have libc's names, and #undef does not escape the checked heap. */
#include <stdio.h>
#include <stdlib.h>

#include "../report_capture.h"

__attribute__((malloc)) static void *xmalloc(size_t size)
{
    return malloc(size);
}

__attribute__((format(printf, 1, 2))) static int sum_locals(const char *format, ...)
{
    int free = 2;
    int malloc = 3;

    return free + malloc + !format;
}

#undef malloc
#undef free
#define malloc(size) xmalloc(size)

int main(void)
{
    void *direct = (malloc)(3);
    void *wrapped = malloc(3);

    REQUIRE(sum_locals("%d", 1) == 5);
    REQUIRE_CHECKED_BLOCK(direct);
    REQUIRE_CHECKED_BLOCK(wrapped);
    free(direct);
    free(wrapped);
    REQUIRE_FREED(wrapped);
    return 0;
}
