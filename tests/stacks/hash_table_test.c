/*
 * Tests the insert-only hash table.
 *
 * @flags -std=c23
 * @needs c23
 */
#include "internal/base/hash_table.c"

#include "../harness/suite.h"

#include <pthread.h>
#include <stdlib.h>

constexpr uptr KEY_COUNT = 20'000;

static bool is_out_of_memory;

INTERNAL void *metadata_allocate(size_t size)
{
    return is_out_of_memory ? nullptr : calloc(1, size);
}

static hash64 make_key(uptr number)
{
    return HASH_COMBINE(0, number);
}

START_TEST(test_empty_table_has_no_keys)
{
    struct hash_table table = {};

    ck_assert_uint_eq(hash_table_find(&table, 0), 0);
    ck_assert_uint_eq(hash_table_find(&table, make_key(1)), 0);
}
END_TEST

START_TEST(test_growth_preserves_entries)
{
    struct hash_table table = {};

    for (uptr i = 0; i < KEY_COUNT; i++)
        ck_assert(hash_table_insert(&table, make_key(i), i + 1));
    for (uptr i = 0; i < 2 * KEY_COUNT; i++)
        ck_assert_uint_eq(hash_table_find(&table, make_key(i)), i < KEY_COUNT ? i + 1 : 0);
}
END_TEST

/* All keys start at the last index, whatever the capacity. */
START_TEST(test_colliding_keys_wrap_around)
{
    constexpr hash64 first_key = ~0ULL << HASH_INDEX_SHIFT;
    constexpr uptr count = 3 * HASH_TABLE_MIN_CAPACITY;
    struct hash_table table = {};

    for (uptr i = 0; i < count; i++)
        ck_assert(hash_table_insert(&table, first_key + i, i + 1));
    for (uptr i = 0; i <= count; i++)
        ck_assert_uint_eq(hash_table_find(&table, first_key + i), i < count ? i + 1 : 0);
}
END_TEST

START_TEST(test_failed_growth_leaves_table_usable)
{
    struct hash_table table = {};
    uptr count = 1;

    ck_assert(hash_table_insert(&table, make_key(0), 1));
    is_out_of_memory = true;
    while (hash_table_insert(&table, make_key(count), count + 1))
        count++;
    is_out_of_memory = false;
    ck_assert_uint_lt(count, HASH_TABLE_MIN_CAPACITY);
    ck_assert_uint_eq(hash_table_find(&table, make_key(count)), 0);
    ck_assert(hash_table_insert(&table, make_key(count), count + 1));
    for (uptr i = 0; i <= count; i++)
        ck_assert_uint_eq(hash_table_find(&table, make_key(i)), i + 1);
}
END_TEST

static void *insert_all_keys(void *table)
{
    for (uptr i = 0; i < KEY_COUNT; i++)
        if (!hash_table_insert(table, make_key(i), i + 1))
            abort();
    return nullptr;
}

START_TEST(test_lookup_is_safe_during_insertion)
{
    struct hash_table table = {};
    pthread_t writer;

    ck_assert_int_eq(pthread_create(&writer, nullptr, insert_all_keys, &table), 0);
    for (uptr i = 0; i < KEY_COUNT; i++) {
        uptr value;

        while (!(value = hash_table_find(&table, make_key(i))))
            sched_yield();
        ck_assert_uint_eq(value, i + 1);
        ck_assert_uint_eq(hash_table_find(&table, make_key(i / 2)), i / 2 + 1);
    }
    pthread_join(writer, nullptr);
}
END_TEST

START_TEST(test_string_hash_depends_on_order_and_length)
{
    const char *texts[] = {"", "a", "aa", "ab", "ba", "a\xff", "src/a.c", "src/b.c"};

    for (size_t i = 0; i < COUNT_OF(texts); i++)
        for (size_t j = 0; j < COUNT_OF(texts); j++)
            ck_assert((hash_string(texts[i]) == hash_string(texts[j])) == (i == j));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("hash table");
    TCase *tests = tcase_create("all");

    tcase_add_test(tests, test_empty_table_has_no_keys);
    tcase_add_test(tests, test_growth_preserves_entries);
    tcase_add_test(tests, test_colliding_keys_wrap_around);
    tcase_add_test(tests, test_failed_growth_leaves_table_usable);
    tcase_add_test(tests, test_lookup_is_safe_during_insertion);
    tcase_add_test(tests, test_string_hash_depends_on_order_and_length);
    suite_add_tcase(suite, tests);
    return suite;
}
