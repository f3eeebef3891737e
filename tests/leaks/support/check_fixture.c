/* The manual's Check fixture, which fails each test that leaks, and tests that exercise it. */
#include <check.h>
#include <stdlib.h>

#include "dbgmalloc.h"

static unsigned long mark;

static void setup(void)
{
    mark = dbgmalloc_mark();
}

static void teardown(void)
{
    ck_assert_msg(dbgmalloc_leaks_since(mark) == 0, "the test leaked");
}

static void *volatile block;

START_TEST(leaks)
{
    block = malloc(10);
}
END_TEST

START_TEST(frees)
{
    free(malloc(10));
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("example");
    TCase *tests = tcase_create("example");
    SRunner *runner = srunner_create(suite);
    int failed;

    tcase_add_checked_fixture(tests, setup, teardown);
    tcase_add_test(tests, leaks);
    tcase_add_test(tests, frees);
    tcase_add_test(tests, leaks);
    suite_add_tcase(suite, tests);
    srunner_run_all(runner, CK_VERBOSE);
    failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed;
}
