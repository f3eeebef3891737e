/*
 * Prints the number of blocks that a region holds, and each block's overhead beyond its size and
 * alignment.
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "board.h"

static char heap[8 << 10];

const struct dbgmalloc_board dbgmalloc_board = {BOARD_REGION(heap), BOARD_HOOKS};

static void *allocate_block(size_t size)
{
    return malloc(size);
}

static void free_block(void *block)
{
    free(block);
}

static size_t find_largest_size(void)
{
    size_t size = sizeof heap;
    void *block;

    while (!(block = allocate_block(size)))
        size -= 8;
    free_block(block);
    return size;
}

static void print_result(const char *name, size_t value)
{
    machine_print(name);
    machine_print_number(value);
    machine_print("\n");
}

int main(void)
{
    size_t count = 0;
    size_t initial_largest;

    free_block(allocate_block(1));
    initial_largest = find_largest_size();
    print_result("largest ", initial_largest);
    for (; count < 10; count++)
        allocate_block(16);
    print_result("overhead ", (initial_largest - find_largest_size()) / count - 16);
    while (allocate_block(16))
        count++;
    print_result("blocks ", count);
    return 0;
}
