/* Tests the address tree against a reference array. */
#include "../harness/suite.h"

#include "internal/base/address_tree.c"

#include <stdlib.h>

enum {
    NODE_COUNT = 4096
};

static u8 addresses[2 * NODE_COUNT + 1];

static int get_depth(struct address_node *current, const struct address_node *node)
{
    int depth = 1;

    for (; current && current != node; depth++)
        current = *get_child_link(current, node);
    return current ? depth : INT_MAX;
}

/* An allocator returns nodes at a constant stride, and often in key order. */
START_TEST(test_depth_is_bounded_for_any_node_stride)
{
    const size_t steps[] = {24, 32, 48, 144, 256, 1024, 2584, 4096};
    size_t step = steps[_i];
    u8 *memory = malloc(NODE_COUNT * step);
    struct address_node *root = NULL;
    int max_depth = 0;

    for (size_t i = 0; i < NODE_COUNT; i++) {
        struct address_node *node = (void *)(memory + i * step);

        node->start = addresses + i;
        address_tree_insert(&root, node);
    }
    for (size_t i = 0; i < NODE_COUNT; i++)
        max_depth = MAX_OF(max_depth, get_depth(root, (void *)(memory + i * step)));
    ck_assert_int_le(max_depth, 60);
    free(memory);
}
END_TEST

static struct address_node nodes[NODE_COUNT];

static struct address_node *find_nearest_node(long from, long step)
{
    while (from >= 0 && from < NODE_COUNT && !nodes[from].start)
        from += step;
    return from >= 0 && from < NODE_COUNT ? &nodes[from] : NULL;
}

START_TEST(test_floor_and_ceiling_after_insert_and_remove)
{
    struct address_node *root = NULL;
    unsigned state = 1;

    for (int round = 0; round < 20000; round++) {
        long index = ((state = state * 1664525 + 1013904223) >> 8) % NODE_COUNT;
        long probe = (state >> 16) % (2 * NODE_COUNT);

        if (root && nodes[index].start) {
            address_tree_remove(&root, &nodes[index]);
            nodes[index].start = NULL;
        } else {
            nodes[index].start = addresses + 2 * index;
            address_tree_insert(&root, &nodes[index]);
        }
        if (address_tree_find_floor(&root, addresses + probe) != find_nearest_node(probe / 2, -1) ||
            address_tree_find_ceiling(&root, addresses + probe) !=
                find_nearest_node((probe + 1) / 2, 1))
            ck_abort_msg("wrong node in round %d", round);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("address tree");
    TCase *tests = tcase_create("address tree");

    tcase_add_loop_test(tests, test_depth_is_bounded_for_any_node_stride, 0, 8);
    tcase_add_test(tests, test_floor_and_ceiling_after_insert_and_remove);
    suite_add_tcase(suite, tests);
    return suite;
}
