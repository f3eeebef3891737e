/* Tests the size classes for every size that a slab can hold. */
#include "../harness/suite.h"

#include "internal/heap/size_class.h"

START_TEST(test_slot_holds_the_size_with_bounded_waste)
{
    for (size_t size = 1; size <= MAX_SLOT_SIZE; size++) {
        size_t slot_size = round_up_to_slot_size(size);

        if (slot_size < size || slot_size % SIZE_CLASS_STEP != 0 ||
            slot_size - size >= MAX_OF(SIZE_CLASS_STEP, size / 8 + 1))
            ck_abort_msg("size %zu gets a slot of %zu bytes", size, slot_size);
    }
}
END_TEST

START_TEST(test_classes_are_consecutive_and_match_slot_sizes)
{
    for (size_t size = 2; size <= MAX_SLOT_SIZE; size++) {
        unsigned starts_class = round_up_to_slot_size(size) != round_up_to_slot_size(size - 1);

        if (get_size_class(size) != get_size_class(size - 1) + starts_class)
            ck_abort_msg("size %zu is in class %u", size, get_size_class(size));
    }
    ck_assert_uint_eq(get_size_class(MAX_SLOT_SIZE), SIZE_CLASS_COUNT - 1);
}
END_TEST

/* The allocator's path for small blocks relies on this. */
START_TEST(test_class_index_is_linear_up_to_256_bytes)
{
    for (size_t size = SIZE_CLASS_STEP; size <= 256; size += SIZE_CLASS_STEP)
        ck_assert_uint_eq(get_size_class(size), size / SIZE_CLASS_STEP);
}
END_TEST

/* Aligned allocations rely on this. */
START_TEST(test_each_power_of_two_is_a_slot_size)
{
    for (size_t size = SIZE_CLASS_STEP; size <= MAX_SLOT_SIZE; size *= 2)
        ck_assert_uint_eq(round_up_to_slot_size(size), size);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("size classes");
    TCase *test_case = tcase_create("size classes");

    tcase_add_test(test_case, test_slot_holds_the_size_with_bounded_waste);
    tcase_add_test(test_case, test_classes_are_consecutive_and_match_slot_sizes);
    tcase_add_test(test_case, test_class_index_is_linear_up_to_256_bytes);
    tcase_add_test(test_case, test_each_power_of_two_is_a_slot_size);
    suite_add_tcase(suite, test_case);
    return suite;
}
