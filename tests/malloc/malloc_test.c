/* Tests the behaviour that C and POSIX specify for the allocation functions. */
#define _GNU_SOURCE 1
#include "../harness/suite.h"

#include <errno.h>
#include <malloc.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#include "dbgmalloc.h"

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static const size_t sizes[] = {1, 15, 16, 17, 100, 4096, 40000, 65536, 300000, 5 << 20};

static volatile size_t impossible_sizes[] = {
    SIZE_MAX,         SIZE_MAX - 15,      SIZE_MAX - 32,    SIZE_MAX - 4096,
    SIZE_MAX - 65536, SIZE_MAX - 1000000, SIZE_MAX / 2 + 1,
};

static int all_bytes_equal(const char *bytes, char value, size_t size)
{
    return bytes[0] == value && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static struct dbgmalloc_statistics get_statistics(void)
{
    struct dbgmalloc_statistics statistics;

    dbgmalloc_get_statistics(&statistics);
    return statistics;
}

static void assert_allocation_failed(void *block, int expected_errno)
{
    ck_assert_int_eq(errno, expected_errno);
    ck_assert_ptr_null(block);
    free(block);
    errno = 0;
}

static void assert_aligned(void *block, size_t alignment)
{
    ck_assert(block && (uintptr_t)block % alignment == 0);
    free(block);
}

START_TEST(test_default_alignment_is_16)
{
    for (size_t size = 0; size < 1000000; size += 1 + size / 8)
        assert_aligned(malloc(size), 16);
}
END_TEST

START_TEST(test_requested_alignment_is_honoured)
{
    for (size_t alignment = sizeof(void *); alignment <= 4 << 20; alignment *= 2) {
        void *block;

        ck_assert_int_eq(posix_memalign(&block, alignment, sizes[_i]), 0);
        assert_aligned(block, alignment);
        assert_aligned(aligned_alloc(alignment, sizes[_i]), alignment);
        assert_aligned(memalign(alignment, sizes[_i]), alignment);
    }
    assert_aligned(valloc(sizes[_i]), (size_t)sysconf(_SC_PAGESIZE));
}
END_TEST

START_TEST(test_invalid_alignment_fails)
{
    static volatile size_t alignments[] = {0, 3, 24, SIZE_MAX};
    void *block = &block;

    for (int i = 0; i < COUNT_OF(alignments); i++) {
        ck_assert_int_eq(posix_memalign(&block, alignments[i], 8), EINVAL);
        assert_allocation_failed(aligned_alloc(alignments[i], 48), EINVAL);
    }
    ck_assert_int_eq(posix_memalign(&block, sizeof(void *) / 2, 8), EINVAL);
    ck_assert_int_eq(posix_memalign(&block, SIZE_MAX / 2 + 1, SIZE_MAX / 2), ENOMEM);
    ck_assert_ptr_eq(block, &block);
}
END_TEST

START_TEST(test_impossible_size_fails_with_enomem)
{
    size_t size = impossible_sizes[_i];
    void *block;

    assert_allocation_failed(malloc(size), ENOMEM);
    assert_allocation_failed(calloc(1, size), ENOMEM);
    assert_allocation_failed(calloc(size, 2), ENOMEM);
    assert_allocation_failed(reallocarray(NULL, 2, size), ENOMEM);
    assert_allocation_failed(memalign(1 << 20, size), ENOMEM);
    assert_allocation_failed(valloc(size), ENOMEM);
    ck_assert_int_eq(posix_memalign(&block, 64, size), ENOMEM);
}
END_TEST

START_TEST(test_failed_realloc_preserves_block)
{
    char *volatile block = memset(malloc(sizes[_i]), 'k', sizes[_i]);

    for (int i = 0; i < COUNT_OF(impossible_sizes); i++) {
        assert_allocation_failed(realloc(block, impossible_sizes[i]), ENOMEM);
        assert_allocation_failed(reallocarray(block, impossible_sizes[i], 2), ENOMEM);
    }
    ck_assert(all_bytes_equal(block, 'k', sizes[_i]));
    free(block);
}
END_TEST

START_TEST(test_realloc_preserves_contents)
{
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        char *block = realloc(memset(malloc(sizes[_i]), 'k', sizes[_i]), sizes[i]);

        ck_assert(all_bytes_equal(block, 'k', sizes[i < _i ? i : _i]));
        ck_assert_uint_eq(malloc_usable_size(block), sizes[i]);
        free(block);
    }
}
END_TEST

START_TEST(test_realloc_zero_frees_like_glibc)
{
    ck_assert_ptr_null(realloc(malloc(10), 0));
    ck_assert_uint_eq(get_statistics().live_blocks, 0);
    assert_aligned(realloc(NULL, 0), 16);
    assert_aligned(calloc(0, impossible_sizes[0]), 16);
}
END_TEST

START_TEST(test_calloc_zeroes_reused_memory)
{
    dbgmalloc_configure("quarantine=0");
    for (size_t total = 0; total < 20000000; total += sizes[_i] + 20000) {
        char *block = calloc(1, sizes[_i]);

        ck_assert(all_bytes_equal(block, 0, sizes[_i]));
        free(memset(block, 'k', sizes[_i]));
    }
}
END_TEST

START_TEST(test_success_preserves_errno)
{
    int changed = 0;

    dbgmalloc_configure("quarantine=64k");
    for (int i = 0; i < 50; i++) {
        errno = EDOM;
        free(realloc(malloc(sizes[_i]), sizes[_i] + 1));
        free(NULL);
        dbgmalloc_check();
        changed |= errno != EDOM;
    }
    ck_assert(!changed);
}
END_TEST

START_TEST(test_strdup_family_copies_strings)
{
    char *unterminated = memset(malloc(3), 'a', 3);
    char *copies[] = {strdup(""), strndup(unterminated, 3), strndup("ab", SIZE_MAX / 2)};
    wchar_t *wide = wcsdup(L"wide");

    ck_assert_str_eq(copies[0], "");
    ck_assert_str_eq(copies[1], "aaa");
    ck_assert_str_eq(copies[2], "ab");
    ck_assert_int_eq(wcscmp(wide, L"wide"), 0);
    for (int i = 0; i < COUNT_OF(copies); i++)
        free(copies[i]);
    free(wide);
    free(unterminated);
}
END_TEST

START_TEST(test_statistics_count_requested_sizes)
{
    void *live_block = malloc(10);
    struct dbgmalloc_statistics statistics;

    free(calloc(10, 100));
    statistics = get_statistics();
    free(live_block);
    ck_assert_uint_eq(statistics.live_bytes, 10);
    ck_assert_uint_eq(statistics.live_blocks, 1);
    ck_assert_uint_eq(statistics.peak_bytes, 1010);
    ck_assert_uint_eq(statistics.total_bytes, 1010);
    ck_assert_uint_eq(statistics.total_allocations, 2);
    ck_assert_uint_eq(statistics.total_frees, 1);
    ck_assert_uint_eq(malloc_usable_size(NULL), 0);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("malloc");
    TCase *tests = tcase_create("contract");

    tcase_add_test(tests, test_default_alignment_is_16);
    tcase_add_loop_test(tests, test_requested_alignment_is_honoured, 0, COUNT_OF(sizes) - 1);
    tcase_add_test(tests, test_invalid_alignment_fails);
    tcase_add_loop_test(tests, test_impossible_size_fails_with_enomem, 0,
                        COUNT_OF(impossible_sizes));
    tcase_add_loop_test(tests, test_failed_realloc_preserves_block, 0, COUNT_OF(sizes));
    tcase_add_loop_test(tests, test_realloc_preserves_contents, 0, COUNT_OF(sizes));
    tcase_add_test(tests, test_realloc_zero_frees_like_glibc);
    tcase_add_loop_test(tests, test_calloc_zeroes_reused_memory, 0, COUNT_OF(sizes));
    tcase_add_loop_test(tests, test_success_preserves_errno, 0, COUNT_OF(sizes));
    tcase_add_test(tests, test_strdup_family_copies_strings);
    tcase_add_test(tests, test_statistics_count_requested_sizes);
    suite_add_tcase(suite, tests);
    return suite;
}
