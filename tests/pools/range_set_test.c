/*
 * Tests the pools' range sets against a reference array, with random metadata allocation failures.
 */
#include "../harness/suite.h"

#include "internal/base/address_tree.c"
#include "internal/pool/range_set.c"

#include <stdlib.h>

enum {
    SET_COUNT = 2,
    RANGE_COUNT = 300,
    ITERATION_COUNT = 30000
};

static struct range_set sets[SET_COUNT];
static struct address_range ranges[SET_COUNT][RANGE_COUNT];
static char is_present[SET_COUNT][RANGE_COUNT];
static unsigned random_state = 1;

static size_t random_below(size_t limit)
{
    random_state = random_state * 1664525 + 1013904223;
    return (random_state >> 8) % limit;
}

INTERNAL void *metadata_allocate(size_t size)
{
    return random_below(3) ? calloc(1, size) : NULL;
}

static struct address_range *find_lowest_overlap(size_t set, uptr first, uptr last)
{
    struct address_range *lowest = NULL;

    for (size_t i = 0; i < RANGE_COUNT; i++) {
        struct address_range *range = &ranges[set][i];

        if (is_present[set][i] && (uptr)range->node.start <= last &&
            RANGE_LAST_ADDRESS(range) >= first &&
            (!lowest || (uptr)range->node.start < (uptr)lowest->node.start))
            lowest = range;
    }
    return lowest;
}

/* Each arena is used at two addresses that map to the same hash buckets. */
static const struct {
    uptr base;
    size_t size;
    size_t max_length;
} arenas[] = {{PORT_MAP_GRANULARITY - 500, 1000, 4},
              {PORT_MAP_GRANULARITY - 9000, 20000, 300},
              {1, 4 << 20, 200000},
              {DBG_SIZE_MAX - RANGE_PAGE_CHAIN_COUNT * PORT_MAP_GRANULARITY - 599, 600, 10}};

static void pick_range(int arena, uptr *first, size_t *length)
{
    size_t offset = random_below(arenas[arena].size);
    size_t random_length = random_below(arenas[arena].max_length);

    *first = arenas[arena].base + random_below(2) * RANGE_PAGE_CHAIN_COUNT * PORT_MAP_GRANULARITY +
             offset;
    *length = MIN_OF(random_length, arenas[arena].size - offset);
}

static void toggle_range(int arena, size_t set, size_t index)
{
    struct address_range *range = &ranges[set][index];
    uptr first;

    if (is_present[set][index]) {
        range_set_remove(&sets[set], range);
        is_present[set][index] = 0;
        return;
    }
    pick_range(arena, &first, &range->length);
    range->node.start = (u8 *)first;
    if (!find_lowest_overlap(set, first, RANGE_LAST_ADDRESS(range)))
        is_present[set][index] = (char)range_set_insert(&sets[set], range);
}

static int matches_reference(int arena, size_t set)
{
    size_t length;
    uptr first;
    uptr last;

    pick_range(arena, &first, &length);
    last = first + (OCCUPIED_SIZE(length) - 1);
    return (range_set_may_overlap((void *)first, OCCUPIED_SIZE(length)) ||
            !find_lowest_overlap(set, first, last)) &&
           range_set_find(&sets[set], (void *)first) == find_lowest_overlap(set, first, first) &&
           range_set_find_first(&sets[set], first, last) == find_lowest_overlap(set, first, last) &&
           range_set_find_next(&sets[set], first - 1, DBG_SIZE_MAX) ==
               find_lowest_overlap(set, first, DBG_SIZE_MAX);
}

START_TEST(test_lookups_match_reference_and_removal_frees_pages)
{
    size_t removed_count = 0;

    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
        size_t set = random_below(SET_COUNT);

        toggle_range(_i, set, random_below(RANGE_COUNT));
        if (!matches_reference(_i, set))
            ck_abort_msg("wrong range in iteration %d", iteration);
    }
    for (size_t set = 0; set < SET_COUNT; set++) {
        for (size_t index = 0; index < RANGE_COUNT; index++) {
            if (is_present[set][index]) {
                toggle_range(_i, set, index);
                removed_count++;
            }
        }
        ck_assert_ptr_null(sets[set].root);
    }
    ck_assert_uint_gt(removed_count, 20);
    for (size_t bucket = 0; bucket < RANGE_PAGE_CHAIN_COUNT; bucket++)
        ck_assert_ptr_null(range_pages.chains[bucket]);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("range set");
    TCase *tests = tcase_create("range set");

    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, test_lookups_match_reference_and_removal_frees_pages, 0,
                        COUNT_OF(arenas));
    suite_add_tcase(suite, tests);
    return suite;
}
