/*
 * pvPortMalloc(), malloc() and task stacks share the checked heap, which behaves as heap_4.c does.
 *
 * @portable
 * @expect[!access] {free}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @expect[!access] {free}: note: detected on free, in task main
 * @expect[!access] {allocate}: note: allocated here, in task producer
 * @expect[access] {store}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 * @expect[access] {allocate}: note: allocated here, in task producer
 *
 * @case 2
 * @expect {second_free}: error: * [dbgmalloc:double-free]
 * @expect {free}: note: freed here, in task main
 *
 * @case 3
 * @expect *: error: * a 2400-byte block [dbgmalloc:heap-underflow]
 * @expect *tasks.c:*: note: allocated here, in task main
 */
#include <stdlib.h>

#include "../support.h"

static char *message;

static void allocate_message(void)
{
    message = pvPortMalloc(10); /* @at allocate */
}

/* Writes the first word below the task's stack, as a frame that is slightly too large does. */
static void overflow_stack(void)
{
    TaskStatus_t status;

    vTaskGetInfo(NULL, &status, pdFALSE, eRunning);
    status.pxStackBase[FAULTY == 3 ? -1 : 0] = 0;
}

static void check_heap_interface(void)
{
    size_t free_size = xPortGetFreeHeapSize();
    char *block = (pvPortMalloc)(5000);

    REQUIRE(xPortGetFreeHeapSize() == free_size - 5000);
    (vPortFree)(block);
    REQUIRE(xPortGetFreeHeapSize() == free_size);
    REQUIRE(xPortGetMinimumEverFreeHeapSize() == free_size - 5000);
    block = pvPortCalloc(3, 5);
    REQUIRE(block[14] == 0);
    vPortFree(block);
    vPortFree(NULL);
    REQUIRE(!pvPortMalloc(0) && !pvPortMalloc(configTOTAL_HEAP_SIZE));
    REQUIRE(failed_allocation_count == 2);
}

int main(void)
{
    run_in_task("producer", allocate_message);
    message[FAULTY == 1 ? 10 : 9] = 'x'; /* @at store */
    vPortFree(message);                  /* @at free */
    if (FAULTY == 2)
        vPortFree(message); /* @at second_free */
    run_in_task("deep", overflow_stack);
    check_heap_interface();
    return 0;
}
