/*
 * A kernel call on a deleted object is a use after free, and the report names all three tasks.
 *
 * @portable
 * @expect[!access] {send}: error: xQueueGenericSend reads 1 byte at offset 0 of a freed *-byte block [dbgmalloc:use-after-free]
 * @expect[!access] {send}: note: happened here, in task sender
 * @expect[access] *queue.c:*: error: 4 bytes read at offset * of a freed *-byte block [dbgmalloc:use-after-free]
 * @expect[access] *queue.c:*: note: happened here, in task sender
 * @expect[access] {send}: note:   called from here
 * @expect *queue.c:*: note: freed here, in task closer
 * @expect {delete}: note:   called from here
 * @expect *queue.c:*: note: allocated here, in task main
 * @expect {create}: note:   called from here
 *
 * @case 2
 * @expect *: error: * a freed *-byte block [dbgmalloc:use-after-free]
 * @expect {take}: note: *
 * @case 3
 * @expect *: error: * a freed *-byte block [dbgmalloc:use-after-free]
 * @expect {set_bits}: note: *
 * @case 4
 * @expect *: error: * a freed *-byte block [dbgmalloc:use-after-free]
 * @expect {notify}: note: *
 * @expect *tasks.c:*: note: freed here, in task IDLE
 * @case 5
 * @expect *: error: * a freed *-byte block [dbgmalloc:use-after-free]
 * @expect {timer}: note: *
 * @expect *timers.c:*: note: freed here, in task Tmr Svc
 * @case 6
 * @expect *: error: * a freed *-byte block [dbgmalloc:use-after-free]
 * @expect *: note: happened here, in an interrupt
 */
#include "../support.h"

#include "semphr.h"

static QueueHandle_t queue;
static TaskHandle_t worker;

static void delete_queue(void)
{
    vQueueDelete(queue); /* @at delete */
}

static void send_item(void)
{
    int item = 1;

    REQUIRE(xQueueSend(queue, &item, 0)); /* @at send */
}

static void send_from_interrupt(void)
{
    int item = 2;

    tick_function = NULL;
    xQueueSendFromISR(queue, &item, NULL);
}

static void use_queue(void)
{
    queue = xQueueCreate(4, sizeof(int)); /* @at create */
    if (FAULTY == 1)
        run_in_task("closer", delete_queue);
    run_in_task("sender", send_item);
    if (FAULTY == 6)
        delete_queue();
    tick_function = send_from_interrupt;
    vTaskDelay(2);
    REQUIRE(uxQueueMessagesWaiting(queue) == 2);
    delete_queue();
}

static void use_mutex(void)
{
    SemaphoreHandle_t mutex = xSemaphoreCreateMutex();

    if (FAULTY == 2)
        vSemaphoreDelete(mutex);
    REQUIRE(xSemaphoreTake(mutex, 0)); /* @at take */
    xSemaphoreGive(mutex);
    vSemaphoreDelete(mutex);
}

static void use_event_group(void)
{
    EventGroupHandle_t group = xEventGroupCreate();

    if (FAULTY == 3)
        vEventGroupDelete(group);
    REQUIRE(xEventGroupSetBits(group, 1) == 1); /* @at set_bits */
    vEventGroupDelete(group);
}

static void record_worker(void)
{
    worker = xTaskGetCurrentTaskHandle();
}

static void use_task(void)
{
    record_worker();
    if (FAULTY == 4)
        run_in_task("worker", record_worker);
    xTaskNotifyGive(worker); /* @at notify */
}

static void ignore_timer(TimerHandle_t timer)
{
}

static void use_timer(void)
{
    TimerHandle_t timer = xTimerCreate("timer", 10, pdFALSE, &queue, ignore_timer);

    if (FAULTY == 5)
        xTimerDelete(timer, 0);
    REQUIRE(pvTimerGetTimerID(timer) == &queue); /* @at timer */
    xTimerDelete(timer, 0);
}

int main(void)
{
    use_queue();
    use_mutex();
    use_event_group();
    use_task();
    use_timer();
    return 0;
}
