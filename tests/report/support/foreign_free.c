/*
 * Usage: foreign_free ALLOCATOR free|realloc. Passes a block to libc as a prebuilt library would,
 * with other blocks on the stack. Then leaks a block, which shows that other sites stay checked.
 */
#define _GNU_SOURCE 1
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "../../libc/libc_allocator.h"
#include "dbgmalloc.h"
#include "../../harness/fault.h"

static void *xmalloc(size_t size)
{
    return malloc(size); /* @at xmalloc */
}

static char *create_block(const char *allocator)
{
    char *block;

    if (strcmp(allocator, "wrapper") == 0)
        return xmalloc(24); /* @at wrapper */
    if (strcmp(allocator, "large") == 0)
        return malloc(1000000); /* @at large */
    if (strcmp(allocator, "calloc") == 0) {
        block = calloc(100, 3); /* @at calloc */
        REQUIRE(block[0] == 0 && block[299] == 0);
    } else if (strcmp(allocator, "aligned") == 0) {
        block = aligned_alloc(256, 256); /* @at aligned */
        REQUIRE((uintptr_t)block % 256 == 0);
    } else {
        block = strdup("text");
        block = realloc(block, 50); /* @at realloc */
        REQUIRE(strcmp(block, "text") == 0);
    }
    return block;
}

static void leak_block(void)
{
    (void)xmalloc(77);
}

int main(int argc, char **argv)
{
    char *earlier_block = xmalloc(24);
    char *block = create_block(argv[1]);
    char *later_block = xmalloc(24);

    REQUIRE(argc == 3);
    if (strcmp(argv[2], "realloc") == 0)
        block = libc_realloc(block, 100);
    libc_free(block);
    free(earlier_block);
    free(later_block);
    leak_block();
    return 0;
}
