/*
 * Interrupts run during the leak scan. Their handler allocates, frees and moves pointers, and the
 * scan reports none of its blocks.
 *
 * @portable
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../../../harness/fault.h"
#include "../board.h"

enum {
    BLOCK_COUNT = 60
};

static char heap[16 << 10];
static void *blocks[BLOCK_COUNT];
static void *volatile early_root, *volatile late_root;
static volatile unsigned tick_count, ticks_during_scans;
static volatile int is_scanning;
static int pass_count;

/* Moves a pointer to a root that the first pass has already scanned, as a handler can. */
static void visit_roots(void (*visit)(const void *, const void *), const void *stack_pointer)
{
    visit((const void *)&early_root, (const void *)(&early_root + 1));
    if (pass_count++ == 0) {
        early_root = late_root;
        late_root = NULL;
    }
    visit((const void *)&late_root, (const void *)(&late_root + 1));
    visit(blocks, blocks + BLOCK_COUNT);
}

static void begin_scan(void)
{
    is_scanning = 1;
}

static void end_scan(void)
{
    is_scanning = 0;
}

const struct dbgmalloc_board dbgmalloc_board = {
    BOARD_REGION(heap), BOARD_HOOKS, .visit_roots = visit_roots, .suspend_tasks = begin_scan,
    .resume_tasks = end_scan};

static void replace_block(void)
{
    void **block = &blocks[tick_count++ * 7 % BLOCK_COUNT];

    free(*block);
    *block = malloc(8 + tick_count % 40);
    REQUIRE(*block);
    ticks_during_scans += is_scanning;
}

int main(void)
{
    late_root = malloc(10);
    while (tick_count < BLOCK_COUNT)
        replace_block();
    machine_set_timer(251, replace_block);
    for (int round = 0; round < 30; round++)
        REQUIRE(dbgmalloc_report_leaks() == 0);
    machine_set_timer(0, NULL);
    REQUIRE(ticks_during_scans > 100);
    return 0;
}
