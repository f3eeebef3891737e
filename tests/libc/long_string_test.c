/*
 * The vectorised scans of long strings are exact at every alignment and length.
 *
 * @needs gnu
 * @flags -fno-builtin
 */
#define _GNU_SOURCE 1
#include <sys/mman.h>
#include <unistd.h>

#include "findings.h"

#define SIZE 700
#define UNINIT_LENGTH 8

START_TEST(test_terminator_found_at_every_offset)
{
    char *block = memset(BLOCK(SIZE), 'a', SIZE);

    for (size_t start = 0; start < 64; start++) {
        for (size_t end = start; end < SIZE; end++) {
            const char *text = block + start;
            size_t length = end - start;

            block[end] = '\0';
            if (strlen(text) != length || strcspn(text, "bc") != length ||
                strnlen(text, length / 2) != length / 2 || strchr(text, '\0') != block + end)
                ck_abort_msg("from %zu to %zu", start, end);
            block[end] = 'a';
        }
        block[start] = '\0';
    }
    SILENT(1);
}
END_TEST

/* Lets a site be reported again. Setting `suppressions` clears the deduplication table. */
static void reset_deduplication(void)
{
    ck_assert_int_eq(dbgmalloc_configure("suppressions=off max_findings=off"), 0);
}

static size_t call_scan_function(int function_index, const char *text, size_t length)
{
    switch (function_index) {
    case 0:
        return strlen(text);
    case 1:
        return strcspn(text, "bc");
    case 2:
        return (size_t)strrchr(text, 'b');
    default:
        return (size_t)memchr(text, 'b', length);
    }
}

START_TEST(test_uninit_bytes_detected_at_any_offset)
{
    const char *uninit = BLOCK(UNINIT_LENGTH);
    char *block = BLOCK(SIZE);

    for (size_t start = 0; start < 64; start += 21) {
        for (size_t offset = start; offset + UNINIT_LENGTH < SIZE; offset += 7) {
            memset(block, 'a', SIZE - 1);
            block[SIZE - 1] = '\0';
            memcpy(block + offset, uninit, UNINIT_LENGTH);
            reset_deduplication();
            FINDS("uninit", "8 uninitialised bytes",
                  call_scan_function(_i, block + start, SIZE - start));
        }
    }
}
END_TEST

START_TEST(test_terminator_in_redzone_is_overflow)
{
    for (size_t size = 60; size < 200; size++) {
        char *text = memset(BLOCK(size), 'a', size);
        char redzone = text[size];

        text[size] = '\0';
        reset_deduplication();
        OVERFLOWS("has no terminator", call_scan_function(_i, text, size));
        text[size] = redzone;
    }
}
END_TEST

START_TEST(test_page_after_terminator_is_not_read)
{
    size_t page = (size_t)getpagesize();
    char *pages = memset(aligned_alloc(page, 2 * page), 'a', page);

    pages[page - 1] = '\0';
    ck_assert_int_eq(mprotect(pages + page, page, PROT_NONE), 0);
    for (size_t length = 0; length < 300; length++)
        SILENT(strlen(pages + page - 1 - length) == length);
    ck_assert_int_eq(mprotect(pages + page, page, PROT_READ | PROT_WRITE), 0);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *tests[] = {test_terminator_found_at_every_offset,
                            test_page_after_terminator_is_not_read, NULL};
    Suite *suite = findings_suite("long strings", tests);
    TCase *calls = tcase_create("calls");

    tcase_add_checked_fixture(calls, findings_start, NULL);
    tcase_add_loop_test(calls, test_uninit_bytes_detected_at_any_offset, 0, 4);
    tcase_add_loop_test(calls, test_terminator_in_redzone_is_overflow, 0, 3);
    suite_add_tcase(suite, calls);
    return suite;
}
