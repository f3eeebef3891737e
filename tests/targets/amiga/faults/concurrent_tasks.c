/*
 * Tasks that preempt one another share the heap, and free one another's blocks.
 *
 * @portable
 */
#include "amiga_fault.h"

#define SLOT_COUNT 16
#define MIN_TASK_SWITCHES 12

static char *slots[SLOT_COUNT];
static struct Task *last_task;
static volatile int switch_count;
static size_t round_count;

static void churn(void)
{
    int round;

    for (round = 0; switch_count < MIN_TASK_SWITCHES; round++) {
        char *new_block = malloc(1 + round % 100);
        char *old_block;

        Forbid();
        round_count++;
        old_block = slots[round % SLOT_COUNT];
        slots[round % SLOT_COUNT] = new_block;
        switch_count += last_task != SysBase->ThisTask;
        last_task = SysBase->ThisTask;
        Permit();
        free(old_block);
    }
}

int main(void)
{
    struct dbgmalloc_statistics statistics;
    int slot;

    task_start(churn);
    task_start(churn);
    churn();
    tasks_wait();
    for (slot = 0; slot < SLOT_COUNT; slot++)
        free(slots[slot]);
    dbgmalloc_get_statistics(&statistics);
    REQUIRE(statistics.total_allocations == round_count && statistics.total_frees == round_count);
    return 0;
}
