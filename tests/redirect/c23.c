/* Site macros accept the argument types that C23 adds. */
#define _GNU_SOURCE 1
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "report_capture.h"

enum size : size_t {
    SMALL = 0b1'0000
};

/* Older C libraries do not declare these. */
void free_sized(void *, size_t);
void free_aligned_sized(void *, size_t, size_t);

static void test_nullptr_arguments()
{
    char text[] = "a b";
    auto block = realloc(nullptr, 3);
    REQUIRE_ALLOCATED_ABOVE(block);

    free(block);
    free(nullptr);
    REQUIRE(snprintf(nullptr, 0, "%d", 12) == 2);
    REQUIRE(strtok(text, " ") == text && strtok(nullptr, " ") == text + 2);
    block = getcwd(nullptr, 0);
    REQUIRE_CHECKED_BLOCK(block);
    free(block);
}

static void test_c23_size_types()
{
    constexpr size_t size = 5;
    enum size small = SMALL;
    typeof(malloc(1)) block = malloc(size);
    REQUIRE_ALLOCATED_ABOVE(block);

    memcpy(block, (const char[size]){}, size);
    block = realloc(block, small);
    REQUIRE_ALLOCATED_ABOVE(block);
    block = realloc(block, 7uwb);
    REQUIRE_CHECKED_BLOCK(block);
    free(block);
}

static void test_sized_free()
{
    void *block = malloc(5);

    free_sized(block, 5);
    REQUIRE_FREED(block);
    block = aligned_alloc(64, 128);
    free_aligned_sized(block, 64, 128);
    REQUIRE_FREED(block);
    free_sized(nullptr, 5);
}

int main()
{
    test_nullptr_arguments();
    test_c23_size_types();
    test_sized_free();
    return 0;
}
