/* Each allocation function records its call site. */
#define _GNU_SOURCE
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "../report_capture.h"

static void *block;

static void require_and_free(int line)
{
    require_at_line(description_contains(block, line, "note: allocated"), line);
    free(block);
}

#define CHECK_ALLOCATOR(allocation) (block = (allocation), require_and_free(EXPECTED_LINE(0)))

int main(void)
{
    void *aligned = NULL;

    CHECK_ALLOCATOR(malloc(1));
    CHECK_ALLOCATOR(calloc(2, 3));
    CHECK_ALLOCATOR(realloc(0, 4));
    CHECK_ALLOCATOR(realloc(NULL, 4));
    CHECK_ALLOCATOR(reallocarray(NULL, 2, 3));
    CHECK_ALLOCATOR(strdup("text"));
    CHECK_ALLOCATOR(strndup("text", strlen("te")));
    CHECK_ALLOCATOR(wcsdup(L"text"));
    CHECK_ALLOCATOR(aligned_alloc(64, 128));
    CHECK_ALLOCATOR(memalign(64, 5));
    CHECK_ALLOCATOR(valloc(5));
    CHECK_ALLOCATOR(posix_memalign(&aligned, 64, 5) ? NULL : aligned);

    block = malloc(5);
    REQUIRE(malloc_usable_size(block) == 5);
    free(block);
    return 0;
}
