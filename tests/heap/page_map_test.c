/*
 * Tests the span map and the slab table. Neither dereferences an address, so the tests map ranges
 * that have no memory.
 *
 * @needs lp64
 */
#include "internal/heap/page_map.c"

#include "../harness/suite.h"

#include <stdlib.h>

#define GRANULE_SIZE PORT_MAP_GRANULARITY
#define LEAF_SIZE (GRANULES_PER_LEAF * GRANULE_SIZE)

INTERNAL void *metadata_allocate(size_t size)
{
    return calloc(1, size);
}

static struct slab_info insert_slab(uptr start, size_t size)
{
    static struct block_metadata metadata;
    struct slab_info info = {0 - start, size, &metadata, 48, 0};

    ck_assert(page_map_reserve((const u8 *)start, size));
    slab_table_insert(&info);
    return info;
}

/* Returns the offset of `address` in the slab that the table has for it, or DBG_SIZE_MAX. */
static size_t find_slab_offset(uptr address)
{
    const void *pointer = (const void *)address;
    size_t offset;

    return slab_info_contains(slab_table_lookup(pointer), pointer, &offset) ? offset : DBG_SIZE_MAX;
}

START_TEST(test_span_can_cross_a_leaf_boundary)
{
    const u8 *start = (const u8 *)(5 * LEAF_SIZE - GRANULE_SIZE);
    static struct span span;

    ck_assert(page_map_reserve(start, 2 * GRANULE_SIZE));
    ck_assert_ptr_null(span_lookup(start));
    page_map_set(start, 2 * GRANULE_SIZE, &span);
    ck_assert_ptr_null(span_lookup(start - 1));
    ck_assert_ptr_eq(span_lookup(start), &span);
    ck_assert_ptr_eq(span_get(start + 2 * GRANULE_SIZE - 1), &span);
    ck_assert_ptr_null(span_lookup(start + 2 * GRANULE_SIZE));
}
END_TEST

START_TEST(test_address_above_the_map_is_foreign)
{
    const u8 *limit = (const u8 *)(LEAF_COUNT * LEAF_SIZE);

    ck_assert(!page_map_reserve(limit - GRANULE_SIZE, 2 * GRANULE_SIZE));
    ck_assert_ptr_null(span_lookup(limit));
    ck_assert_ptr_null(span_lookup((const void *)DBG_SIZE_MAX));
}
END_TEST

START_TEST(test_slab_table_covers_exactly_the_slab)
{
    uptr start = 7 * LEAF_SIZE + 9 * GRANULE_SIZE;
    struct slab_info info = insert_slab(start, 4 * GRANULE_SIZE);

    ck_assert_uint_eq(find_slab_offset(start - 1), DBG_SIZE_MAX);
    ck_assert_uint_eq(find_slab_offset(start), 0);
    ck_assert_uint_eq(find_slab_offset(start + info.size - 1), info.size - 1);
    ck_assert_uint_eq(find_slab_offset(start + info.size), DBG_SIZE_MAX);
    ck_assert(!slab_table_is_reserved(slab_table_lookup((const void *)(start + info.size))));
    slab_table_remove(&info);
    ck_assert_uint_eq(find_slab_offset(start), DBG_SIZE_MAX);
    ck_assert(slab_table_is_reserved(slab_table_lookup((const void *)start)));
}
END_TEST

START_TEST(test_colliding_slab_does_not_displace_the_first)
{
    uptr start = 9 * LEAF_SIZE + 100 * GRANULE_SIZE;
    uptr colliding_start = start + SLAB_TABLE_SIZE * GRANULE_SIZE;
    struct slab_info colliding;

    insert_slab(start, GRANULE_SIZE);
    colliding = insert_slab(colliding_start, GRANULE_SIZE);
    ck_assert_uint_eq(find_slab_offset(colliding_start), DBG_SIZE_MAX);
    slab_table_remove(&colliding);
    ck_assert_uint_eq(find_slab_offset(start + 1), 1);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("page map");
    TCase *test_case = tcase_create("page map");

    tcase_add_test(test_case, test_span_can_cross_a_leaf_boundary);
    tcase_add_test(test_case, test_address_above_the_map_is_foreign);
    tcase_add_test(test_case, test_slab_table_covers_exactly_the_slab);
    tcase_add_test(test_case, test_colliding_slab_does_not_displace_the_first);
    suite_add_tcase(suite, test_case);
    return suite;
}
