/* Tests dbgmalloc_set_output(). */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "../harness/suite.h"
#include "dbgmalloc.h"

struct capture {
    char text[8192];
    int call_count;
};

static void capture_output(const char *text, size_t length, void *context)
{
    struct capture *capture = context;

    if (strlen(text) == length)
        strncat(capture->text, text, sizeof capture->text - strlen(capture->text) - 1);
    capture->call_count++;
    errno = EIO;
}

static void capture_with_reentrant_calls(const char *text, size_t length, void *context)
{
    char *copy = strdup(text);

    dbgmalloc_describe(copy);
    if (dbgmalloc_configure("verbose=0") == -1)
        capture_output(copy, length, context);
    free(copy);
    dbgmalloc_set_output(NULL, NULL);
}

static void free_twice(void)
{
    void *volatile block = malloc(8);

    free(block);
    free(block);
}

START_TEST(test_report_arrives_in_one_call_and_preserves_errno)
{
    static struct capture capture;

    dbgmalloc_configure("on_error=continue exitcode=0");
    dbgmalloc_set_output(capture_output, &capture);
    errno = EDOM;
    free_twice();
    ck_assert_int_eq(errno, EDOM);
    ck_assert_int_eq(capture.call_count, 1);
    ck_assert_ptr_nonnull(strstr(capture.text, "[dbgmalloc:double-free]\n"));
    ck_assert_ptr_nonnull(strstr(capture.text, ": 8 bytes at "));
}
END_TEST

START_TEST(test_callback_may_reenter_and_unregister_itself)
{
    static struct capture capture;

    dbgmalloc_configure("log=/dev/null");
    dbgmalloc_set_output(capture_with_reentrant_calls, &capture);
    dbgmalloc_configure("first second");
    ck_assert_str_eq(capture.text,
                     "dbgmalloc: unknown option 'first'; the option help lists them\n");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("output callback");
    TCase *tests = tcase_create("output callback");

    tcase_add_test(tests, test_report_arrives_in_one_call_and_preserves_errno);
    tcase_add_test(tests, test_callback_may_reenter_and_unregister_itself);
    suite_add_tcase(suite, tests);
    return suite;
}
