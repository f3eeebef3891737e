/*
 * In access mode, the local variables of a task are checked, whether its stack is a block or static.
 * The frames that a deleted task leaves behind cause no report.
 *
 * @portable
 * @needs access
 * @expect {store}: error: 1 byte written just past the end of the 12-byte local variable 'line', * [dbgmalloc:stack-buffer-overflow]
 * @expect {store}: note: happened here, in task dynamic
 * @case 2
 * @expect {store}: error: 1 byte written just past the end of the 12-byte local variable 'line', * [dbgmalloc:stack-buffer-overflow]
 * @expect {store}: note: happened here, in task static
 */
#include "../support.h"

static StaticTask_t static_task;
static StackType_t static_stack[TASK_STACK_WORD_COUNT];

static void fill_bytes(char *start, int count)
{
    while (count--)
        *start++ = 'x'; /* @at store */
}

static void use_small_frame(int overflow_case)
{
    char line[12];

    fill_bytes(line, sizeof line + (FAULTY == overflow_case));
}

static void run_on_block(void)
{
    use_small_frame(1);
}

static void delete_in_frame(void *unused)
{
    char first[5], second[9];

    fill_bytes(first, sizeof first);
    fill_bytes(second, sizeof second);
    use_small_frame(2);
    vTaskDelete(NULL);
}

static void fill_large_frame(void *unused)
{
    char buffer[400];

    fill_bytes(buffer, sizeof buffer);
    vTaskDelete(NULL);
}

static void run_on_static_stack(TaskFunction_t function)
{
    xTaskCreateStatic(function, "static", TASK_STACK_WORD_COUNT, NULL, TASK_PRIORITY, static_stack,
                      &static_task);
    vTaskDelay(10);
}

int main(void)
{
    run_in_task("dynamic", run_on_block);
    run_on_static_stack(delete_in_frame);
    run_on_static_stack(fill_large_frame);
    fill_bytes((char *)static_stack, sizeof static_stack);
    return 0;
}
