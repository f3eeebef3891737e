/*
 * Takes the place of dbgmalloc.h in the application's files, but not in the kernel's. It gives
 * pvPortMalloc() and vPortFree() their file and line, and reports a kernel call on a deleted object
 * before the kernel reads that object.
 */
#ifndef DBGMALLOC_FREERTOS_H
#define DBGMALLOC_FREERTOS_H

#include "dbgmalloc.h"

#if !defined DBGMALLOC_DISABLE && !defined __ASSEMBLER__

#pragma GCC system_header

/* The kernel's declarations must precede the macros. */
#include "FreeRTOS.h"

#include "event_groups.h"
#include "queue.h"
#include "task.h"
#include "timers.h"
#if tskKERNEL_VERSION_MAJOR >= 10
#include "stream_buffer.h"
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The application defines this function, which sends `length` bytes of a report to a console. */
void dbgmalloc_freertos_write(const char *text, size_t length);

/* Called after an error. The weak default suspends the scheduler. */
void dbgmalloc_freertos_stop(void);

void *dbgmalloc_freertos_allocate(size_t count, size_t size, int is_zeroed, const char *file,
                                  int line);
void dbgmalloc_freertos_free(void *block, const char *file, int line);

#ifdef __cplusplus
}
#endif

#define pvPortMalloc(size) dbgmalloc_freertos_allocate(1, size, 0, __FILE__, __LINE__)
#define pvPortCalloc(count, size) dbgmalloc_freertos_allocate(count, size, 1, __FILE__, __LINE__)
#define vPortFree(block) dbgmalloc_freertos_free(block, __FILE__, __LINE__)

/* Calls `function` after checking its first argument. The macros such as xQueueSend() and
   xSemaphoreTake() expand to the functions below. A name with #ifndef is itself such a macro in some
   versions or configurations. */
#define DBGMALLOC_KERNEL_CALL(type, function, handle, ...)                                         \
    function((type)dbgmalloc_check_handle_at(handle, #function, __FILE__, __LINE__) __VA_OPT__(, ) \
                 __VA_ARGS__)

#define DBGMALLOC_QUEUE_CALL(...) DBGMALLOC_KERNEL_CALL(QueueHandle_t, __VA_ARGS__)
#define xQueueGenericSend(...) DBGMALLOC_QUEUE_CALL(xQueueGenericSend, __VA_ARGS__)
#define xQueueGenericSendFromISR(...) DBGMALLOC_QUEUE_CALL(xQueueGenericSendFromISR, __VA_ARGS__)
#define xQueueGiveFromISR(...) DBGMALLOC_QUEUE_CALL(xQueueGiveFromISR, __VA_ARGS__)
#define xQueueGenericReceive(...) DBGMALLOC_QUEUE_CALL(xQueueGenericReceive, __VA_ARGS__)
#define xQueueReceiveFromISR(...) DBGMALLOC_QUEUE_CALL(xQueueReceiveFromISR, __VA_ARGS__)
#define xQueuePeekFromISR(...) DBGMALLOC_QUEUE_CALL(xQueuePeekFromISR, __VA_ARGS__)
#define xQueueSemaphoreTake(...) DBGMALLOC_QUEUE_CALL(xQueueSemaphoreTake, __VA_ARGS__)
#define xQueueTakeMutexRecursive(...) DBGMALLOC_QUEUE_CALL(xQueueTakeMutexRecursive, __VA_ARGS__)
#define xQueueGiveMutexRecursive(...) DBGMALLOC_QUEUE_CALL(xQueueGiveMutexRecursive, __VA_ARGS__)
#define xQueueGetMutexHolder(...) DBGMALLOC_QUEUE_CALL(xQueueGetMutexHolder, __VA_ARGS__)
#define xQueueGenericReset(...) DBGMALLOC_QUEUE_CALL(xQueueGenericReset, __VA_ARGS__)
#define xQueueSelectFromSet(...) DBGMALLOC_QUEUE_CALL(xQueueSelectFromSet, __VA_ARGS__)
#define xQueueSelectFromSetFromISR(...)                                                            \
    DBGMALLOC_QUEUE_CALL(xQueueSelectFromSetFromISR, __VA_ARGS__)
#define uxQueueMessagesWaiting(...) DBGMALLOC_QUEUE_CALL(uxQueueMessagesWaiting, __VA_ARGS__)
#define uxQueueMessagesWaitingFromISR(...)                                                         \
    DBGMALLOC_QUEUE_CALL(uxQueueMessagesWaitingFromISR, __VA_ARGS__)
#define uxQueueSpacesAvailable(...) DBGMALLOC_QUEUE_CALL(uxQueueSpacesAvailable, __VA_ARGS__)
#define vQueueDelete(...) DBGMALLOC_QUEUE_CALL(vQueueDelete, __VA_ARGS__)
#ifndef xQueueReceive
#define xQueueReceive(...) DBGMALLOC_QUEUE_CALL(xQueueReceive, __VA_ARGS__)
#endif
#ifndef xQueuePeek
#define xQueuePeek(...) DBGMALLOC_QUEUE_CALL(xQueuePeek, __VA_ARGS__)
#endif

#define DBGMALLOC_TASK_CALL(...) DBGMALLOC_KERNEL_CALL(TaskHandle_t, __VA_ARGS__)
#define xTaskGenericNotify(...) DBGMALLOC_TASK_CALL(xTaskGenericNotify, __VA_ARGS__)
#define xTaskGenericNotifyFromISR(...) DBGMALLOC_TASK_CALL(xTaskGenericNotifyFromISR, __VA_ARGS__)
#define vTaskGenericNotifyGiveFromISR(...)                                                         \
    DBGMALLOC_TASK_CALL(vTaskGenericNotifyGiveFromISR, __VA_ARGS__)
#define xTaskAbortDelay(...) DBGMALLOC_TASK_CALL(xTaskAbortDelay, __VA_ARGS__)
#define vTaskSuspend(...) DBGMALLOC_TASK_CALL(vTaskSuspend, __VA_ARGS__)
#define vTaskResume(...) DBGMALLOC_TASK_CALL(vTaskResume, __VA_ARGS__)
#define xTaskResumeFromISR(...) DBGMALLOC_TASK_CALL(xTaskResumeFromISR, __VA_ARGS__)
#define vTaskPrioritySet(...) DBGMALLOC_TASK_CALL(vTaskPrioritySet, __VA_ARGS__)
#define uxTaskPriorityGet(...) DBGMALLOC_TASK_CALL(uxTaskPriorityGet, __VA_ARGS__)
#define vTaskDelete(...) DBGMALLOC_TASK_CALL(vTaskDelete, __VA_ARGS__)
#ifndef vTaskNotifyGiveFromISR
#define vTaskNotifyGiveFromISR(...) DBGMALLOC_TASK_CALL(vTaskNotifyGiveFromISR, __VA_ARGS__)
#endif

#define DBGMALLOC_TIMER_CALL(...) DBGMALLOC_KERNEL_CALL(TimerHandle_t, __VA_ARGS__)
#define xTimerGenericCommandFromTask(...)                                                          \
    DBGMALLOC_TIMER_CALL(xTimerGenericCommandFromTask, __VA_ARGS__)
#define xTimerGenericCommandFromISR(...)                                                           \
    DBGMALLOC_TIMER_CALL(xTimerGenericCommandFromISR, __VA_ARGS__)
#define xTimerIsTimerActive(...) DBGMALLOC_TIMER_CALL(xTimerIsTimerActive, __VA_ARGS__)
#define pvTimerGetTimerID(...) DBGMALLOC_TIMER_CALL(pvTimerGetTimerID, __VA_ARGS__)
#define vTimerSetTimerID(...) DBGMALLOC_TIMER_CALL(vTimerSetTimerID, __VA_ARGS__)
#ifndef xTimerGenericCommand
#define xTimerGenericCommand(...) DBGMALLOC_TIMER_CALL(xTimerGenericCommand, __VA_ARGS__)
#endif

#define DBGMALLOC_EVENT_CALL(...) DBGMALLOC_KERNEL_CALL(EventGroupHandle_t, __VA_ARGS__)
#define xEventGroupWaitBits(...) DBGMALLOC_EVENT_CALL(xEventGroupWaitBits, __VA_ARGS__)
#define xEventGroupSetBits(...) DBGMALLOC_EVENT_CALL(xEventGroupSetBits, __VA_ARGS__)
#define xEventGroupClearBits(...) DBGMALLOC_EVENT_CALL(xEventGroupClearBits, __VA_ARGS__)
#define xEventGroupGetBitsFromISR(...) DBGMALLOC_EVENT_CALL(xEventGroupGetBitsFromISR, __VA_ARGS__)
#define xEventGroupSync(...) DBGMALLOC_EVENT_CALL(xEventGroupSync, __VA_ARGS__)
#define vEventGroupDelete(...) DBGMALLOC_EVENT_CALL(vEventGroupDelete, __VA_ARGS__)
#ifndef xEventGroupSetBitsFromISR
#define xEventGroupSetBitsFromISR(...) DBGMALLOC_EVENT_CALL(xEventGroupSetBitsFromISR, __VA_ARGS__)
#endif
#ifndef xEventGroupClearBitsFromISR
#define xEventGroupClearBitsFromISR(...)                                                           \
    DBGMALLOC_EVENT_CALL(xEventGroupClearBitsFromISR, __VA_ARGS__)
#endif

#define DBGMALLOC_STREAM_CALL(...) DBGMALLOC_KERNEL_CALL(StreamBufferHandle_t, __VA_ARGS__)
#define xStreamBufferSend(...) DBGMALLOC_STREAM_CALL(xStreamBufferSend, __VA_ARGS__)
#define xStreamBufferSendFromISR(...) DBGMALLOC_STREAM_CALL(xStreamBufferSendFromISR, __VA_ARGS__)
#define xStreamBufferReceive(...) DBGMALLOC_STREAM_CALL(xStreamBufferReceive, __VA_ARGS__)
#define xStreamBufferReceiveFromISR(...)                                                           \
    DBGMALLOC_STREAM_CALL(xStreamBufferReceiveFromISR, __VA_ARGS__)
#define xStreamBufferReset(...) DBGMALLOC_STREAM_CALL(xStreamBufferReset, __VA_ARGS__)
#define xStreamBufferBytesAvailable(...)                                                           \
    DBGMALLOC_STREAM_CALL(xStreamBufferBytesAvailable, __VA_ARGS__)
#define xStreamBufferSpacesAvailable(...)                                                          \
    DBGMALLOC_STREAM_CALL(xStreamBufferSpacesAvailable, __VA_ARGS__)
#define vStreamBufferDelete(...) DBGMALLOC_STREAM_CALL(vStreamBufferDelete, __VA_ARGS__)

#endif
#endif
