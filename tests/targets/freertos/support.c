/* Implements fault.h and support.h. The command line is the case number, then any options. */
#include "support.h"

#include <stdlib.h>

#include "../baremetal/machine.h"

int main(void);

int failed_allocation_count;
void (*volatile tick_function)(void);

static int case_number;

int fault_case(void)
{
    return case_number;
}

void fault_print(const char *text)
{
    machine_print(text);
}

void fault_quit(int status)
{
    machine_exit(status);
}

void dbgmalloc_freertos_write(const char *text, size_t length)
{
    machine_write(text, length);
}

void dbgmalloc_freertos_stop(void)
{
    machine_abort();
}

void vApplicationMallocFailedHook(void)
{
    failed_allocation_count++;
}

void vApplicationTickHook(void)
{
    if (tick_function)
        tick_function();
}

#if tskKERNEL_VERSION_MAJOR >= 11
typedef configSTACK_DEPTH_TYPE stack_depth;
#else
typedef uint32_t stack_depth;
#endif

#define DEFINE_TASK_MEMORY(function)                                                               \
    void function(StaticTask_t **task, StackType_t **stack, stack_depth *word_count)               \
    {                                                                                              \
        static StaticTask_t task_memory;                                                           \
        static StackType_t stack_memory[TASK_STACK_WORD_COUNT];                                    \
                                                                                                   \
        *task = &task_memory;                                                                      \
        *stack = stack_memory;                                                                     \
        *word_count = TASK_STACK_WORD_COUNT;                                                       \
    }
DEFINE_TASK_MEMORY(vApplicationGetIdleTaskMemory)
DEFINE_TASK_MEMORY(vApplicationGetTimerTaskMemory)

static void run_function(void *function)
{
    ((void (*)(void))function)();
    vTaskDelete(NULL);
}

void run_in_task(const char *name, void (*function)(void))
{
    UBaseType_t task_count = uxTaskGetNumberOfTasks();

    REQUIRE(xTaskCreate(run_function, name, TASK_STACK_WORD_COUNT, (void *)function, TASK_PRIORITY,
                        NULL) == pdPASS);
    while (uxTaskGetNumberOfTasks() > task_count)
        vTaskDelay(1);
    vTaskDelay(1);
}

static void run_main(void *unused)
{
    int status = main();

    (void)unused;
    dbgmalloc_check();
    dbgmalloc_report_leaks();
    machine_exit(status);
}

int machine_run(void)
{
    static char line[200];
    char *options;
    void *volatile stack_block = malloc(1);

    machine_get_command_line(line, sizeof line);
    case_number = (int)strtol(line, &options, 10);
    REQUIRE(xTaskCreate(run_main, "main", TASK_STACK_WORD_COUNT, NULL, TASK_PRIORITY, NULL) ==
            pdPASS);
    REQUIRE(dbgmalloc_report_leaks() == 0); /* before the scheduler starts */
    free(stack_block);
    REQUIRE(dbgmalloc_configure(options) == 0);
    vTaskStartScheduler();
    return 1;
}
