/*
 * Tests the libc functions that allocate, reallocate or free the caller's blocks.
 *
 * @needs gnu glibc
 * @flags -fno-builtin
 */
#define _GNU_SOURCE 1
#include <argz.h>
#include <envz.h>
#include <errno.h>
#include <limits.h>
#include <regex.h>
#include <stdint.h>
#include <unistd.h>

#include "findings.h"

void __libc_free(void *pointer);

static size_t count_live_blocks(void)
{
    struct dbgmalloc_statistics statistics;

    dbgmalloc_get_statistics(&statistics);
    return statistics.live_blocks;
}

static FILE *open_memory_file(const char *text, size_t size)
{
    return fmemopen(opaque(text), size, "r");
}

START_TEST(test_getline_grows_checked_and_libc_blocks)
{
    static const char text[] = "a\nlonger\0line\nlast";
    FILE *file = open_memory_file(text, sizeof text - 1);
    char *first = BLOCK(3);
    char *line = first;
    size_t size = 3;

    SILENT(getline(&line, &size, file) == 2 && line == first && size == 3);
    SILENT(getline(&line, &size, file) == 12 && memcmp(line, "longer\0line\n", 13) == 0);
    SILENT(memset(line, 0, size) && count_live_blocks() == 1);
    FINDS("use-after-free", "strlen", strlen(first));
    size++;
    OVERFLOWS("writes 1 byte", getline(&line, &size, file));
    free(line);

    line = NULL;
    SILENT(getdelim(&line, &size, 's', file) == 3 && strcmp(line, "las") == 0);
    SILENT(count_live_blocks() == 1);
    line = canonicalize_file_name("/");
    size = 2;
    SILENT(getline(&line, &size, file) == 1 && count_live_blocks() == 1);
    free(line);
    line = NULL;
    SILENT(getline(&line, &size, file) == -1 && feof(file) && count_live_blocks() == 2);
}
END_TEST

START_TEST(test_allocated_results_are_checked_blocks)
{
    char directory[PATH_MAX];
    char *text;

    SILENT(asprintf(&text, "%s%c%d", "ab", 0, 1) == 4 && text[3] == '1' &&
           count_live_blocks() == 1);
    OVERFLOWS("5-byte block", memset(text, 0, opaque_size(6)));
    SILENT(getcwd(directory, sizeof directory) && strcmp(getcwd(NULL, 0), directory) == 0 &&
           count_live_blocks() == 2);
    SILENT(strcmp(realpath(".", NULL), directory) == 0 && count_live_blocks() == 3);
    SILENT(memset(getcwd(NULL, PATH_MAX), 0, PATH_MAX) != NULL);
    SILENT(getcwd(NULL, 1) == NULL && errno == ERANGE);
    SILENT(realpath("/no/such/file", NULL) == NULL && errno == ENOENT);
    SILENT(strcmp(realpath("/.", BLOCK(2)), "/") == 0 && !realpath("/no/such/file", BLOCK(2)));
    OVERFLOWS("realpath writes 1 byte", realpath("/.", BLOCK(1)));
    OVERFLOWS("realpath reads", realpath(UNTERMINATED("/"), directory));
    OVERFLOWS("getcwd writes 1 byte", getcwd(BLOCK(100), opaque_size(101)));
}
END_TEST

START_TEST(test_allocation_failure_returns_enomem)
{
    FILE *file = open_memory_file("line\n", 5);
    char *line = NULL;
    size_t size = 0;

    dbgmalloc_configure("limit=1");
    SILENT(getline(&line, &size, file) == -1 && errno == ENOMEM && line == NULL);
    SILENT(asprintf(&line, "text") == -1 && realpath("/", NULL) == NULL && errno == ENOMEM);
}
END_TEST

START_TEST(test_hand_over_moves_block_to_libc)
{
    char *block = STRING("for libc");
    char *moved = dbgmalloc_hand_over(block);
    char *aligned = dbgmalloc_hand_over(aligned_alloc(256, 256));

    SILENT(strcmp(moved, "for libc") == 0 && count_live_blocks() == 0 &&
           (uintptr_t)aligned % 256 == 0);
    SILENT(dbgmalloc_hand_over(moved) == moved && dbgmalloc_hand_over(NULL) == NULL);
    __libc_free(moved);
    free(aligned);
    FINDS("double-free", "dbgmalloc_hand_over", dbgmalloc_hand_over(block));
    FINDS("invalid-free", "interior", dbgmalloc_hand_over((char *)BLOCK(8) + 1));
}
END_TEST

static char *vector;
static size_t length;

static void reset_vector(void)
{
    free(vector);
    vector = STRING("a=1\0b=2");
    length = 8;
}

#define ASSERT_VECTOR_AFTER(expected, call)                                                        \
    reset_vector();                                                                                \
    call;                                                                                          \
    SILENT(length == sizeof(expected) && memcmp(vector, expected, length) == 0)

START_TEST(test_argz_and_envz_accept_checked_blocks)
{
    char *before;

    ASSERT_VECTOR_AFTER("a=1\0b=2\0b=2", argz_add(&vector, &length, vector + 4));
    ASSERT_VECTOR_AFTER("a=1\0b=2\0c\0d", argz_add_sep(&vector, &length, "c:d", ':'));
    ASSERT_VECTOR_AFTER("a=1\0b=2\0c", argz_append(&vector, &length, "c", 2));
    ASSERT_VECTOR_AFTER("a=1\0c\0b=2", argz_insert(&vector, &length, vector + 4, "c"));
    ASSERT_VECTOR_AFTER("a=1\0b=three", argz_replace(&vector, &length, "2", "three", NULL));
    ASSERT_VECTOR_AFTER("b=2\0a=3", envz_add(&vector, &length, "a", "3"));
    ASSERT_VECTOR_AFTER("a=1\0b=2\0c=3", envz_merge(&vector, &length, "c=3", 4, 0));
    SILENT(argz_add(&vector, &length, "libc's by now") == 0 && count_live_blocks() == 0);

    ASSERT_VECTOR_AFTER("a=1\0b=2",
                        (before = vector, argz_replace(&vector, &length, "x", "y", NULL)));
    argz_delete(&vector, &length, vector);
    SILENT(vector == before && length == 4);
    envz_remove(&vector, &length, "b");
    SILENT(vector == NULL && length == 0 && count_live_blocks() == 0);
}
END_TEST

START_TEST(test_regex_accepts_checked_blocks)
{
    regex_t pattern = {.buffer = BLOCK(8), .allocated = 8, .fastmap = BLOCK(256)};
    struct re_registers registers;

    SILENT(re_compile_pattern("\\(b\\)c", 6, &pattern) == NULL);
    for (int form = 0; form < 4; form++) {
        re_set_registers(&pattern, &registers, 1, BLOCK(sizeof(regoff_t)), BLOCK(sizeof(regoff_t)));
        SILENT(form != 0 || re_search(&pattern, "abc", 3, 0, 3, &registers) == 1);
        SILENT(form != 1 || re_search_2(&pattern, "a", 1, "bc", 2, 0, 3, &registers, 3) == 1);
        SILENT(form != 2 || re_match(&pattern, "abc", 3, 1, &registers) == 2);
        SILENT(form != 3 || re_match_2(&pattern, "a", 1, "bc", 2, 1, &registers, 3) == 2);
        SILENT(registers.start[1] == 1 && registers.end[1] == 2);
        free(registers.start);
        free(registers.end);
    }
    regfree(&pattern);
    SILENT(regcomp(&pattern, "a", 0) == 0 && count_live_blocks() == 0);
    regfree(&pattern);
    SILENT(1);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *tests[] = {test_getline_grows_checked_and_libc_blocks,
                            test_allocated_results_are_checked_blocks,
                            test_allocation_failure_returns_enomem,
                            test_hand_over_moves_block_to_libc,
                            test_argz_and_envz_accept_checked_blocks,
                            test_regex_accepts_checked_blocks,
                            NULL};

    return findings_suite("foreign blocks", tests);
}
