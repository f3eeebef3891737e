/* Prints the library's instruction counts and stack use on the emulated Cortex-M3. */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../targets/baremetal/board.h"

enum {
    MAX_BLOCKS = 10000,
    ROUNDS = 10000,
    BLOCKS_PER_CHECK = 10
};

static char heap[1 << 20];
static void *blocks[MAX_BLOCKS];
static unsigned live_count;

const struct dbgmalloc_board dbgmalloc_board = {BOARD_REGION(heap), BOARD_HOOKS};

static unsigned random_below(unsigned limit)
{
    static unsigned state;

    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

static void replace_block(unsigned index)
{
    free(blocks[index]);
    blocks[index] = malloc(8 + random_below(57));
    if (!blocks[index])
        machine_abort();
}

static void churn(void)
{
    for (int round = 0; round < ROUNDS; round++)
        replace_block(random_below(live_count));
}

static void churn_large_blocks(void)
{
    for (int round = 0; round < 100; round++) {
        void *volatile block = malloc(4096);

        free(block);
    }
}

static void check_some_blocks(void)
{
    dbgmalloc_check_some(BLOCKS_PER_CHECK);
}

static void report_leaks(void)
{
    dbgmalloc_report_leaks();
}

static void print_result(const char *label, unsigned long value)
{
    machine_print(label);
    machine_print_number(value);
    machine_print("\n");
}

static void measure_with_live_blocks(unsigned count)
{
    while (live_count < count)
        replace_block(live_count++);
    churn();
    print_result("live blocks: ", count);
    print_result("  instructions for a free and a malloc: ",
                 machine_count_instructions(churn) / ROUNDS);
    print_result("  instructions for dbgmalloc_check_some(10): ",
                 machine_count_instructions(check_some_blocks));
}

int main(void)
{
    measure_with_live_blocks(10);
    print_result("  instructions for a malloc and a free of 4 KB: ",
                 machine_count_instructions(churn_large_blocks) / 100);
    measure_with_live_blocks(MAX_BLOCKS);
    print_result("bytes of stack for free and malloc: ", machine_measure_stack(churn));
    print_result("bytes of stack for a leak report: ", machine_measure_stack(report_leaks));
    return 0;
}
