/*
 * Blocks that a blocked task, a queue or an interrupt handler holds are not leaks. A stale pointer in
 * the unused part of a stack does not hide a leak.
 *
 * @portable
 * @expect {lost}: warning: 33 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {lost}: note: allocated here, in task holder
 * @expect {wrapper}: note:   called from here
 *
 * @case 2
 * @expect {lost}: warning: 33 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {lost}: note: allocated here, in task main
 *
 * @case 3
 * @expect *queue.c:*: warning: * in 2 blocks leaked, 7 bytes in 1 block of them indirectly [dbgmalloc:leak]
 */
#include <stdlib.h>

#include "../support.h"

static QueueHandle_t queue;
static void *interrupt_block;

static void lose_block(void)
{
    fault_opaque(malloc(33)); /* @at lost */
}

/* Leaves no copy of a pointer where the frames of a later call will be. */
static void call_in_deep_frame(void (*function)(void))
{
    fault_opaque(__builtin_alloca(800));
    function(); /* @at wrapper */
}

static void hold_block(void *unused)
{
    void *block = malloc(20);

    if (FAULTY == 1)
        call_in_deep_frame(lose_block);
    vTaskSuspend(NULL);
    free(block);
}

static void enqueue_block(void)
{
    void *block = pvPortMalloc(7);

    queue = xQueueCreate(2, sizeof block);
    xQueueSend(queue, &block, 0);
}

static void replace_interrupt_block(void)
{
    free(interrupt_block);
    interrupt_block = malloc(12);
    REQUIRE(interrupt_block);
}

int main(void)
{
    xTaskCreate(hold_block, "holder", TASK_STACK_WORD_COUNT, NULL, TASK_PRIORITY + 1, NULL);
    run_in_task("producer", enqueue_block);
    tick_function = replace_interrupt_block;
    if (FAULTY == 2)
        call_in_deep_frame(lose_block);
    if (FAULTY == 3)
        queue = NULL;
    return 0;
}
