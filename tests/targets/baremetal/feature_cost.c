/* Prints the instructions and the stack that a free and a malloc take under four callers, and those
   of a leak report that finds 100 reachable blocks and one lost block. */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "board.h"

enum {
    BLOCK_COUNT = 100,
    ROUNDS = 1000,
    CALLER_COUNT = 4
};

static char heap[16 << 10];
static void *blocks[BLOCK_COUNT];

static const char *get_task_name(void)
{
    return "task";
}

static void visit_roots(void (*visit)(const void *, const void *), const void *stack_pointer)
{
    visit(__data_start__, __bss_end__);
    visit(stack_pointer, __StackTop);
}

const struct dbgmalloc_board dbgmalloc_board = {
    BOARD_REGION(heap),       .stop = machine_abort,          .lock = machine_lock,
    .unlock = machine_unlock, .get_task_name = get_task_name, .visit_roots = visit_roots};

/* NOLINTNEXTLINE(misc-no-recursion) */
static __attribute__((noipa)) void replace_blocks(int depth)
{
    if (depth)
        replace_blocks(depth - 1);
    for (int round = 0; !depth && round < ROUNDS; round++) {
        free(blocks[round % BLOCK_COUNT]);
        blocks[round % BLOCK_COUNT] = malloc(32);
    }
}

static void churn(void)
{
    replace_blocks(CALLER_COUNT);
}

static void report_leaks(void)
{
    dbgmalloc_report_leaks();
}

static void print_costs(const char *label, void (*function)(void), unsigned long round_count)
{
    machine_print(label);
    machine_print_number(machine_count_instructions(function) / round_count);
    machine_print(" instructions, stack ");
    machine_print_number(machine_measure_stack(function));
}

int main(void)
{
    churn();
    print_costs("free and malloc ", churn, ROUNDS);
    blocks[0] = malloc(32);
    print_costs("; leak report ", report_leaks, 1);
    return 0;
}
