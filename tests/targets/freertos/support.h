/* What the FreeRTOS fault programs share. support.c runs each program's main() in the task "main",
   and then checks the heap and reports leaks. */
#ifndef SUPPORT_H
#define SUPPORT_H

/* In access mode the kernel's own loads are checked, so the tests must pass without the macros. */
#ifdef WITHOUT_KERNEL_MACROS
#include "dbgmalloc.h"

#include "FreeRTOS.h"

#include "event_groups.h"
#include "queue.h"
#include "task.h"
#include "timers.h"

void *pvPortCalloc(size_t count, size_t size); /* which FreeRTOS 9 does not declare */
#else
#include "dbgmalloc_freertos.h"
#endif

#include "../../harness/fault.h"

#define TASK_STACK_WORD_COUNT 600
#define TASK_PRIORITY 1

/* The number of calls of vApplicationMallocFailedHook(). */
extern int failed_allocation_count;

/* If not NULL, the tick interrupt calls this function. */
extern void (*volatile tick_function)(void);

/* Calls `function` in a new task, and returns when that task has been deleted and freed. */
void run_in_task(const char *name, void (*function)(void));

#endif
