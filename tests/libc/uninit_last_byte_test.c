/*
 * A call that is decided by the last initialised byte of its operands gives no warning, whatever
 * the value and the offset of that byte.
 *
 * @needs gnu
 * @flags -fno-builtin
 */
#define _GNU_SOURCE 1
#include <ctype.h>
#include <strings.h>

#include "findings.h"

#define BLOCK_SIZE 32
#define WIDE_COUNT (BLOCK_SIZE / sizeof(wchar_t))

/* Returns a block with `offset` bytes of `prefix`, then `value`, then uninitialised bytes. */
static char *create_operand(int prefix, size_t offset, int value)
{
    char *operand = memset(BLOCK(BLOCK_SIZE), prefix, offset);

    operand[offset] = (char)value;
    return operand;
}

/* Fails the test after a report. Unlike SILENT, it sends no message to Check while it passes. */
static void require_no_report(int is_correct, const char *call, int value)
{
    if (!is_correct || findings_length != 0)
        ck_abort_msg("%s with value %d\n%.900s", call, value, findings);
}

#define REQUIRE_SILENT(expression) require_no_report(expression, #expression, value)

START_TEST(test_comparisons_are_silent)
{
    size_t offset = (size_t)_i;

    for (int value = 0; value < 256; value++) {
        for (int bit = 1; bit < 256; bit *= 2) {
            int other = value ^ bit;
            char *left = create_operand(bit == 1 ? 0 : 'x', offset, value);
            char *right = create_operand(bit == 1 ? 0 : 'x', offset, other);

            REQUIRE_SILENT((memcmp(left, right, BLOCK_SIZE) < 0) == (value < other));
            REQUIRE_SILENT(bcmp(left, right, BLOCK_SIZE) != 0);
            if (bit != 1 && value != 0 && other != 0) {
                REQUIRE_SILENT(strcmp(left, right) != 0 && strncmp(left, right, BLOCK_SIZE) != 0);
                if (tolower(value) != tolower(other))
                    REQUIRE_SILENT(strcasecmp(left, right) != 0 &&
                                   strncasecmp(left, right, BLOCK_SIZE) != 0);
                if ((offset + 1) % sizeof(wchar_t) == 0)
                    REQUIRE_SILENT(wmemcmp(opaque(left), opaque(right), WIDE_COUNT) != 0 &&
                                   wcsncmp(opaque(left), opaque(right), WIDE_COUNT) != 0 &&
                                   wcscmp(opaque(left), opaque(right)) != 0);
            }
            free(left);
            free(right);
        }
    }
}
END_TEST

/* A few uninitialised bytes near zeros give only a weak match, so each value needs a process of its
   own, with an unused budget. */
START_TEST(test_comparisons_with_short_tails_are_silent)
{
    int value = _i;

    for (size_t offset = BLOCK_SIZE - 3; offset >= BLOCK_SIZE - 7; offset--)
        REQUIRE_SILENT(memcmp(create_operand(0, offset, value),
                              create_operand(0, offset, value ^ 1), BLOCK_SIZE) != 0);
}
END_TEST

START_TEST(test_searches_are_silent)
{
    size_t offset = (size_t)_i;

    for (int value = 2; value < 256; value++) {
        const char key[] = {(char)value, '\0'};
        char *text = create_operand(1, offset, value);
        const char *match = text + offset;
        char *cursor = text;

        REQUIRE_SILENT(memchr(text, value, BLOCK_SIZE) == match);
        REQUIRE_SILENT(memmem(text, BLOCK_SIZE, key, 1) == match);
        REQUIRE_SILENT(strchr(text, value) == match && strchrnul(text, value) == match);
        REQUIRE_SILENT(strpbrk(text, key) == match && strcspn(text, key) == offset);
        REQUIRE_SILENT(strstr(text, key) == match && strcasestr(text, key) == match);
        REQUIRE_SILENT(strsep(&cursor, key) == text);
        text[offset] = (char)value;
        REQUIRE_SILENT(offset == 0 || strtok_r(text, key, &cursor) == text);
        free(text);
    }
}
END_TEST

/* The other operand's terminator shows that the first operand lacks one. */
START_TEST(test_missing_terminator_is_reported)
{
    size_t offset = (size_t)_i;

    FINDS("uninit", "strcmp result depends on 1 uninitialised byte",
          strcmp(memset(BLOCK(BLOCK_SIZE), 'x', offset), create_operand('x', offset, '\0')));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("uninit_last_byte");
    TCase *offsets = tcase_create("offsets");

    tcase_add_checked_fixture(offsets, findings_start, NULL);
    tcase_set_timeout(offsets, 120);
    tcase_add_loop_test(offsets, test_comparisons_are_silent, 0, BLOCK_SIZE);
    tcase_add_loop_test(offsets, test_comparisons_with_short_tails_are_silent, 0, 256);
    tcase_add_loop_test(offsets, test_searches_are_silent, 0, BLOCK_SIZE);
    tcase_add_loop_test(offsets, test_missing_terminator_is_reported, 0, BLOCK_SIZE - 7);
    suite_add_tcase(suite, offsets);
    return suite;
}
